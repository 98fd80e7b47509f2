import type { Folding } from "../../chance/solver.ts";
import { type Binding, flatten, type Mode, type Routine, routinesFrom } from "../ir/ir.ts";
import { calleesFirst, localRolls } from "./effects.ts";
import { replaceHolders } from "./escape.ts";
import { convertIfs } from "./if-conversion.ts";
import { inline, LARGEST_ROUTINE } from "./inlining.ts";
import { reuseLists } from "./invariants.ts";
import { removeDeadCode } from "./liveness.ts";
import { lump } from "./lumping.ts";
import { type Assumptions, useRanges } from "./ranges.ts";

export interface CompileTarget {
  mode: Mode;
  unfolded: readonly Folding[];
  isScript: boolean;
  /** It is a whole trial on seeded dice, so it can keep their streams, and its lists' buffers, to itself. */
  isSeededTrial: boolean;
  /** For a step function that stops only at choices. */
  rollsItself?: boolean;
}

/** V8 won't optimise such a script, and the passes would spend more time on it than they could save. */
export const isHuge = (main: Routine): boolean => flatten(main.body).length > 10 * LARGEST_ROUTINE;

/** A record inside a record is reached only once the outer one has been taken apart. */
const MOST_NESTING = 3;

/** Runs the passes for one case, and gives what they took for granted of its parameters. `mode` says what is dead code. */
export function optimise(main: Routine, target: CompileTarget, binding: Binding, mode: Mode): Assumptions {
  const [assumed, { isSeededTrial }]: [Assumptions, CompileTarget] = [new Map(), target];
  if (target.mode === "replay") return assumed;
  if (target.mode === "solve" && !target.unfolded.includes("lumps")) lump(main, binding, target.isScript);
  const routines = routinesFrom(main);
  const order = calleesFirst(routines);
  inline(routines, order);
  const neverReentered = new Set(isSeededTrial ? [main, ...order] : []);
  for (const routine of routinesFrom(main)) {
    removeDeadCode(routine, mode);
    if (isSeededTrial) reuseLists(routine);
    for (let i = 0; i < MOST_NESTING && replaceHolders(routine, mode, neverReentered.has(routine)); i++);
    useRanges(routine, binding, assumed);
    if (isSeededTrial && routine === main) convertIfs(main, new Set(localRolls(routinesFrom(main)).flat()));
    removeDeadCode(routine, mode);
  }
  return assumed;
}
