import type { DiceBox } from "../chance/dice.ts";
import { BROKEN, type Code, type Emitter } from "./emitter.ts";
import { type Scope, Translator } from "./expressions.ts";
import { listOut, match, nearest } from "./names.ts";
import { parse } from "./parse.ts";
import type { Expression, Remark, Span } from "./syntax.ts";
import { FLAG, inWords, NUMBER, textOf, type Type } from "./types.ts";

export type { Scope } from "./expressions.ts";

/** What a formula has to give: a kind of value, one of some words, or anything that can be an outcome. */
export type Wanted = "number" | "whole" | "flag" | "outcome" | readonly string[];

export interface Formula {
  type: Type;
  /** While there are any, the formula can't be used. */
  faults: Remark[];
  hints: Remark[];
  doubts: Remark[];
  /** The places that roll dice. */
  rolls: Span[];
  /** The scope's inputs that it reads, by position. */
  reads: number[];
  /** The scope's constants that it reads. */
  constants: ReadonlySet<string>;
  /** The formula as a function of the scope's inputs, with dice of its own for each `roller`. */
  bind(box: DiceBox, roller: string): (...inputs: unknown[]) => unknown;
}

/** Checks a formula and readies it to be rolled. `path` says whose it is, for errors in a trial. */
export function compile(text: string, path: string, scope: Scope, wanted: Wanted): Formula {
  const translator = new Translator(path, text, scope, typeof wanted === "string" ? [] : wanted);
  const { out } = translator;
  const { tree, fault } = parse(text);
  const { js, type } = tree ? convert(translator, tree, wanted) : out.fault(fault.span, fault.message);
  const reads = [...translator.reads];
  const inputs = scope.inputsAreOutcomes ? reads : [...scope.inputs.keys()];
  return {
    type,
    faults: out.faults,
    hints: out.hints,
    doubts: out.doubts,
    rolls: out.rolls,
    reads,
    constants: translator.constants,
    bind: (box, roller) => out.build(js, inputs, box, roller),
  };
}

/** Any number but 0 is true, so `30%` or `d20` alone would mean "always". */
function remarkOnBareNumber(out: Emitter, tree: Expression): void {
  const { span } = tree;
  if (tree.kind === "number" && tree.value > 0 && tree.value < 1) {
    out.fault(span, `A yes or no is needed here. For yes that often, write chance(${out.typed(span)}).`);
  } else if (tree.kind === "dice" && !tree.counting && tree.die.kind === "number") {
    out.hints.push({
      span,
      message: `Any roll but 0 counts as yes. Compare it with something: ${out.typed(span)} >= 4`,
    });
  }
}

function convert({ out }: Translator, tree: Expression, wanted: Wanted): Code {
  if (wanted === "number") return { js: out.number(tree), type: NUMBER };
  if (wanted === "whole") return { js: out.whole(tree), type: NUMBER };
  if (wanted === "flag") {
    remarkOnBareNumber(out, tree);
    return { js: `${out.condition(tree)} !== 0`, type: FLAG };
  }
  const { js, type } = out.code(tree);
  if (wanted === "outcome") {
    if (type.kind === "number") return { js: out.call("finite", out.site(tree.span), js), type };
    if (type.kind !== "list" && type.kind !== "record") return { js, type };
    const fix = type.kind === "list" ? "Try sum(), count(), max() or one item, such as [1]." : "Choose one field.";
    return out.fault(tree.span, `An outcome is a number, a yes or no, or text, and this is ${inWords(type)}. ${fix}`);
  }
  if (type.kind === "any") return BROKEN;
  const choices = listOut(
    wanted.map((word) => `"${word}"`),
    "or",
  );
  if (type.kind !== "text") return out.fault(tree.span, `This must give ${choices}, and it gives ${inWords(type)}.`);
  const stray = type.values.find((value) => match(value, wanted) === undefined);
  if (stray !== undefined) {
    const guess = nearest(stray, wanted);
    return out.fault(
      tree.span,
      `This must give ${choices}, not "${stray}".${guess ? ` Did you mean "${guess}"?` : ""}`,
    );
  }
  const spellings = new Map(type.values.map((value) => [value, match(value, wanted)]));
  return { js: `${out.constant(spellings)}.get(${js})`, type: textOf(wanted) };
}
