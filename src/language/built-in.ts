import type { Code, Emitter } from "./emitter.ts";
import type { Expression, Node } from "./syntax.ts";
import { NUMBER } from "./types.ts";

/** One of the language's own functions. */
export interface BuiltIn {
  /** The inputs by name, as an error shows them. A last "…" allows more, and "?" marks an optional one. */
  takes: string[];
  code(out: Emitter, call: Node<"call">, ...inputs: Expression[]): Code;
}

export const number = (js: string): Code => ({ js, type: NUMBER });
