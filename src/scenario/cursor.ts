import { type Param, pathTo, type Setting } from "../model/params.ts";
import type { Typed, Word } from "./typed.ts";

/** Where a walk through the settings has got to. */
export interface Cursor {
  /** The exact path, with a list's item numbered. */
  path: string;
  /** The path as it was asked for, in its proper spelling. */
  asked: string;
  /** It passed through every item of a list. */
  broad?: boolean;
  /** The key that is being followed, and the value that it is to get. */
  key: Word;
  value?: Typed;
}

/** What to do on reaching the end of a path. */
export type Arrival = (param: Param, current: Setting | undefined, at: Cursor) => Setting | undefined;

export function into({ path, asked, broad, key, value }: Cursor, step: string | number): Cursor {
  return { path: pathTo(path, step), asked: pathTo(asked, step), broad, key, value };
}
