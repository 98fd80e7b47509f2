// solve: the parameter that it varies is the sweep's last path, so the curve is the scenario's own cases.
import { SeededBox } from "../../chance/seeded-box.ts";
import { compile } from "../../language/formula.ts";
import { fold, listOut } from "../../language/names.ts";
import { slot } from "../../language/runtime.ts";
import type { Input } from "../../language/scope.ts";
import { NUMBER, recordOf } from "../../language/types.ts";
import { constantsOf } from "../../model/constants.ts";
import { Findings } from "../../model/findings.ts";
import { type NamedOutcome, read } from "../../model/ready-case.ts";
import type { Draft } from "../draft.ts";
import { InputError, problemAt, Problems } from "../problems.ts";
import type { Case } from "../scenario.ts";
import { type Axis, readSweep } from "../sweep.ts";
import { type Mapping, placeWithin, type Typed, type Word } from "../typed.ts";
import { readEntries, readKeys, readNumber, readWord } from "../words.ts";
import type { Asking } from "./asking.ts";
import { readByTarget, readTarget, type Target } from "./targets.ts";

const AIMS = ["target", "minimize", "maximize", "first"] as const;
const RANGE = new Set(["from", "to", "step"]);
const KEYS = ["vary", "from", "to", "step", ...AIMS] as const;
const EXAMPLE = "{ vary: lawyer_fee, from: 0, to: 1000, step: 100, minimize: cost }";
const NO_DICE = "first is about the outcomes' means, so it can't roll dice.";
const SPELLINGS = new Map([
  ["minimise", "minimize"],
  ["maximise", "maximize"],
]);

/** Whether a formula over means holds in a case. `meanOf` gives nothing for an outcome that no trial set. */
export type Test = (one: Case, meanOf: (target: Target) => number | undefined) => boolean;

export type SolveQuestion = { outcomes: string[] } & (
  | { aim: "minimize" | "maximize"; target: Target }
  | { aim: "target"; target: Target; amount: number }
  | { aim: "first"; formula: string; holds: Test }
);

function partsOf(typed: Typed, problems: Problems) {
  const entries = readEntries(typed, "solve", EXAMPLE, problems).map(({ key, value }) => ({
    key: { ...key, text: SPELLINGS.get(fold(key.text)) ?? key.text },
    value,
  }));
  return { entries, parts: readKeys(entries, "part of solve", KEYS, problems) };
}

/** What it varies, as one more path of the sweep. */
export function readVaried(typed: Typed | undefined, draft: Draft, swept: readonly Axis[]): Axis[] {
  if (!typed) return [];
  const { problems } = draft;
  const before = problems.count;
  const { entries, parts } = partsOf(typed, problems);
  const key = parts.vary && readWord(parts.vary, "vary", "a parameter", problems);
  if (!parts.vary && problems.count === before)
    problems.add(typed, `solve needs a parameter to vary, as in ${EXAMPLE}.`);
  if (!key) return [];
  const range: Mapping = {
    ...typed,
    kind: "mapping",
    entries: entries.filter((one) => RANGE.has(fold(one.key.text))),
  };
  if (!parts.from || !parts.to) return problems.add(typed, `solve needs "from" and "to", as in ${EXAMPLE}.`) ?? [];
  const axes = readSweep({ kind: "mapping", entries: [{ key, value: range }] }, draft);
  if (!swept.some(({ path }) => path === axes[0]?.path)) return axes;
  return problems.add(key, `solve varies ${axes[0]!.path}, so take it out of sweep.`) ?? [];
}

/** A mean is a number, a category's means are a record, and a series' are looked up by index. */
function meansOf({ name, along, values }: NamedOutcome, meanOf: Parameters<Test>[1]): unknown {
  const one = (outcome: string) =>
    values
      ? Object.defineProperties(
          {},
          Object.fromEntries(values.map((value) => [slot(value), { get: () => meanOf({ outcome, value }) }])),
        )
      : meanOf({ outcome });
  return along ? { get: (index: number) => one(`${name}[${index}]`) } : one(name);
}

function readFirst(typed: Word, { outcomes, model, starts, problems }: Asking): SolveQuestion | undefined {
  const inputs = outcomes.map(({ name, along, values }): Input => {
    const type = values ? recordOf(values.map((value) => [fold(value), NUMBER])) : NUMBER;
    return { name: fold(name), type, series: !!along };
  });
  const formulaIn = ({ settings }: Case) =>
    compile(
      typed.text,
      "first",
      { inputs, inputsAreOutcomes: true, constants: constantsOf(model.params, settings) },
      "flag",
    );
  const placed = ({ span }: Findings["all"][number]) => (span ? placeWithin(typed, span) : typed.place);

  const [findings, formula] = [new Findings(), formulaIn(starts[0]!.played)];
  const usable = findings.accept("first", typed.text, formula, NO_DICE);
  for (const finding of findings.all)
    (finding.level === "warning" ? problems.warnings : problems).add({ place: placed(finding) }, finding.message);
  if (!usable) return undefined;
  if (formula.reads.length === 0)
    return problems.add(typed, "first needs a formula over outcomes, as in caught >= 50%.");
  if (formula.type.kind === "flag" && /^[\p{L}\d_]+$/u.test(typed.text.trim()))
    return problems.add(typed, `This is a mean, so compare it with something: ${typed.text.trim()} >= 50%`);

  const holds: Test = (one, meanOf) => {
    const found = new Findings();
    const test = formulaIn(one).bind(new SeededBox(""), "first");
    const means = outcomes.map((outcome, i) => formula.reads.includes(i) && meansOf(outcome, meanOf));
    const result = found.attempt("first", () => read({ reads: formula.reads, read: test }, means));
    if (found.errors > 0) throw new InputError([problemAt(placed(found.all[0]!), found.all[0]!.message)]);
    return !!result;
  };
  return { aim: "first", formula: typed.text.trim(), holds, outcomes: formula.reads.map((i) => outcomes[i]!.name) };
}

export function readSolve(typed: Typed, asking: Asking): SolveQuestion | undefined {
  const { problems } = asking;
  // Reading what it varies has already told of any stray keys.
  const { parts } = partsOf(typed, new Problems());
  const [aim, other] = AIMS.filter((one) => parts[one]);
  if (!aim || other)
    return problems.add(other ? parts[other] : typed, `solve needs just one of ${listOut(AIMS, "or")}.`);
  const given = parts[aim]!;
  if (aim === "first") {
    const formula = readWord(given, "first", "a formula", problems);
    return formula && readFirst(formula, asking);
  }
  if (aim !== "target") {
    const target = readTarget(given, asking);
    return target && { aim, target, outcomes: [target.outcome] };
  }
  const [wanted, more] = readByTarget(given, ["target", "{ win: 50% }"], asking, (value, name, rules) => {
    const amount = readNumber(value, name, rules, problems);
    return amount === undefined ? undefined : { amount };
  });
  if (more) return problems.add(given, "solve can aim at one outcome. For several, derive one that combines them.");
  if (!wanted) return undefined;
  const { amount, ...target } = wanted;
  return { aim, target, amount, outcomes: [target.outcome] };
}
