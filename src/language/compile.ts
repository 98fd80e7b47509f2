// From a checked program to the code that one engine plays: lowering, the passes, and an emitter.
import { SeededBox } from "../chance/seeded-box.ts";
import { type StepFunction, UNFOLDED } from "../chance/solver.ts";
import type { Program } from "./check/program.ts";
import { JavaScriptEmitter, type Linked } from "./emit/javascript.ts";
import { SeededEmitter } from "./emit/seeded.ts";
import { stepFunction } from "./emit/steps.ts";
import { type Binding, type Mode, type Routine, routinesFrom } from "./ir/ir.ts";
import { rolling } from "./passes/effects.ts";
import { isHuge, optimise, type CompileTarget } from "./passes/index.ts";
import { type Assumptions, isSmall } from "./passes/ranges.ts";

type Play = (...inputs: unknown[]) => unknown;

/** A function that plays it or, where it rolls and is being solved, a step function. */
export type Code = Play | StepFunction;

/** Cases that differ only in their numbers nearly always share their code. */
const MOST_KEPT = 16;

export class Compiler {
  private readonly program: Program;
  private readonly isScript: boolean;
  /** One code then serves every kind of dice, as writing it takes long. */
  private isHuge = false;
  private readonly kept: (CompileTarget & { assumed: Assumptions; linked: Linked<Code> })[] = [];

  constructor(program: Program, isScript: boolean) {
    this.program = program;
    this.isScript = isScript;
  }

  /** The optimised IR for a case. */
  ir(binding: Binding, target = this.targetOf(binding)): { main: Routine; assumed: Assumptions } {
    const main = this.program.lower(target.mode, target.unfolded);
    this.isHuge ||= target.mode === "sample" && isHuge(main);
    const skipsPasses = this.isHuge && target.mode === "sample";
    return { main, assumed: skipsPasses ? new Map() : optimise(main, target, binding, this.deadCodeOf(target)) };
  }

  bind(binding: Binding, target = this.targetOf(binding)): Code {
    const known = this.kept.find(
      ({ mode, isSeededTrial, rollsItself, unfolded, assumed }) =>
        mode === target.mode &&
        rollsItself === target.rollsItself &&
        unfolded.join() === target.unfolded.join() &&
        isSeededTrial === target.isSeededTrial &&
        [...assumed].every(([parameter, small]) => isSmall(parameter.make(binding)) === small),
    );
    if (known) return known.linked(binding);
    const { main, assumed } = this.ir(binding, target);
    const suited = { ...target, isSeededTrial: target.isSeededTrial && !this.isHuge };
    const linked = this.emit(routinesFrom(main), suited);
    if (this.kept.unshift({ ...suited, assumed, linked }) > MOST_KEPT) this.kept.pop();
    return linked(binding);
  }

  /** The step function that is solved for best play, but on the box's own dice. */
  betweenChoices(binding: Binding): StepFunction {
    return this.bind(binding, {
      mode: "solve",
      unfolded: UNFOLDED,
      isScript: true,
      isSeededTrial: false,
      rollsItself: true,
    }) as never;
  }

  /** A sampled trial follows a solved policy by rolling the same dice in its step function, so no roll may be dropped there. */
  private deadCodeOf({ mode }: CompileTarget): Mode {
    return this.program.leavesChoices ? "sample" : mode;
  }

  private targetOf({ box }: Binding): CompileTarget {
    const mode = box.solver ? "solve" : box.witness ? "replay" : "sample";
    return {
      mode,
      // A folded pool is rolled where it is read, which may be after a choice that should have known it.
      unfolded: this.program.leavesChoices ? UNFOLDED : [...(box.solver?.unfolded ?? [])],
      isScript: this.isScript,
      isSeededTrial: this.isScript && !this.isHuge && box.constructor === SeededBox,
    };
  }

  private emit(routines: readonly Routine[], target: CompileTarget): Linked<Code> {
    const { mode, isSeededTrial, rollsItself = false } = target;
    if (mode === "solve" && (this.program.leavesChoices || rolling(routines).size > 0))
      return stepFunction(routines, { mode: this.deadCodeOf(target), rollsItself });
    const emitter = isSeededTrial ? new SeededEmitter(routines) : new JavaScriptEmitter();
    const [main, ...others] = routines;
    return emitter.link(others, emitter.entry(main!, this.isScript, others.length > 0));
  }
}
