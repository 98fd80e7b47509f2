import { FormulaError } from "../language/runtime.ts";
import { ModelError } from "../model/guard.ts";
import type { Failure } from "./job.ts";
import { OutcomeError } from "./outcome-error.ts";

/** What a trial threw, as something to tell the user. Anything else is our own fault, and is thrown on. */
export function failureOf(error: unknown): Omit<Failure, "trial" | "case"> {
  if (error instanceof OutcomeError) return { message: error.message };
  if (error instanceof ModelError) return { message: error.message, replayable: true };
  if (!(error instanceof FormulaError)) throw error;
  const { path, formula, span } = error.site;
  return { message: error.message, path, formula, span, replayable: true };
}
