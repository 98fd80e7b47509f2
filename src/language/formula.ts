import type { DiceBox } from "../chance/dice.ts";
import type { Code, Emitter } from "./emitter.ts";
import type { Locals } from "./expressions.ts";
import { readable } from "./lookups.ts";
import { Memo } from "./memo.ts";
import { fold, listOut, match, nearest } from "./names.ts";
import { asOutcome } from "./outcome-code.ts";
import { parse } from "./parse.ts";
import type { Scope } from "./scope.ts";
import { Program, type Remarks } from "./script/program.ts";
import type { Expression, Span } from "./syntax.ts";
import { ANY, FLAG, inWords, NUMBER, textOf, type Type } from "./types.ts";

/** What a formula has to give: a kind of value, one of some words, or anything that can be an outcome. */
export type Wanted = "number" | "whole" | "flag" | "outcome" | readonly string[];

export interface Formula extends Remarks {
  type: Type;
  /** The places that roll dice, or change a deck. */
  rolls: Span[];
  /** The scope's inputs that it reads, by position. */
  reads: number[];
  /** The scope's constants that it reads, itself or through hooks. */
  constants: ReadonlySet<string>;
  /** The formula as a function of the scope's inputs, with dice of its own for each `roller`. */
  bind(box: DiceBox, roller: string): (...inputs: unknown[]) => unknown;
}

function localsOf({ inputs, inputsAreOutcomes }: Scope, words: readonly string[], reads: Set<number>): Locals {
  const place = (name: string, series: boolean) =>
    inputs.findIndex((input) => input.name === name && !input.series !== series);
  return {
    names: () => inputs.map(({ name }) => name),
    read(out, { name, span }, only) {
      const i = place(fold(name), false);
      if (i < 0) return undefined;
      reads.add(i);
      const { type } = inputs[i]!;
      if (inputsAreOutcomes) return readable(out, span, { js: `(a${i} ?? ${out.call("unset")})`, type });
      const seen =
        type.kind === "record" ? out.call("project", `a${i}`, out.constant([...type.fields.keys()])) : `a${i}`;
      out.reads.push(seen);
      return readable(out, span, { js: only === undefined ? seen : `a${i}`, type });
    },
    hasSeries: (name) => place(name, true) >= 0,
    point(out, name, { index }) {
      const i = place(name, true);
      reads.add(i);
      return { js: `(a${i}?.get(${out.whole(index)}) ?? ${out.call("unset")})`, type: inputs[i]!.type };
    },
    explain(name) {
      if (place(fold(name), true) >= 0) return `It is a series, so it needs an index: ${name}[1]`;
      const texts = [...words, ...inputs.flatMap(({ type }) => (type.kind === "text" ? type.values : []))];
      return match(name, texts) === undefined ? undefined : `Text goes in quotes: "${name}".`;
    },
  };
}

type Compiled = Omit<Formula, "bind"> & { program: Program; inputs: string };

/** By a hook's inputs. Every case and every job readies the same hooks again, mostly unchanged. */
const known = new WeakMap<Scope["inputs"], Memo<{ last?: Compiled }>>();

/** Checks a formula and readies it to be rolled. `path` says whose it is, for errors in a trial. */
export function compile(text: string, path: string, scope: Scope, wanted: Wanted): Formula {
  const { constants } = scope;
  if (!known.has(scope.inputs)) known.set(scope.inputs, new Memo());
  const kept = known.get(scope.inputs)!.get(`${path}\n${String(wanted)}\n${text}`, () => ({}));
  if (!kept.last || kept.last.faults.length > 0 || !kept.last.program.fits(constants))
    kept.last = compileAfresh(text, path, scope, wanted);
  const { program, inputs, ...formula } = kept.last;
  return Object.assign(formula, {
    bind: (box: DiceBox, roller: string) => program.build(inputs, box, roller, constants),
  });
}

function compileAfresh(text: string, path: string, scope: Scope, wanted: Wanted): Compiled {
  const program = new Program({ path, formula: text }, scope.constants);
  const { tree, fault } = parse(text);
  const read = new Set<number>();
  let type = ANY;
  const locals = localsOf(scope, typeof wanted === "string" ? [] : wanted, read);
  const unit = program.main.unitWith(locals, { start: 0, end: text.length }, (out) => {
    const code = tree ? convert(out, tree, wanted) : out.fault(fault.span, fault.message);
    ({ type } = code);
    return code.js;
  });
  program.main.render = () => `return ${unit.js};`;
  const { faults, hints, doubts } = program.finish(false);
  const reads = [...read];
  const inputs = (scope.inputsAreOutcomes ? reads : [...scope.inputs.keys()]).map((i) => `a${i}`).join(", ");
  return {
    type,
    faults,
    hints,
    doubts,
    rolls: unit.out.acts,
    reads,
    constants: new Set(program.named.keys()),
    program,
    inputs,
  };
}

function convert(out: Emitter, tree: Expression, wanted: Wanted): Code {
  if (wanted === "number") return { js: out.number(tree), type: NUMBER };
  if (wanted === "whole") return { js: out.whole(tree), type: NUMBER };
  if (wanted === "flag") return { js: `${out.condition(tree)} !== 0`, type: FLAG };
  const code = out.code(tree);
  if (wanted === "outcome") return asOutcome(out, tree.span, code);
  const { js, type } = code;
  if (type.kind === "any") return code;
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
  return { js: out.call("spelt", out.site(tree.span), out.constant(spellings), js), type: textOf(wanted) };
}
