// solve: what it varies is the sweep's last paths, so the curve is the scenario's own cases.
import { fold } from "../../words/names.ts";
import { listOut } from "../../words/lists.ts";
import type { Param, RowSetting } from "../../model/params.ts";
import { Draft } from "../../scenario/draft.ts";
import { Problems } from "../../scenario/problems.ts";
import { type Axis, readSweep } from "../../scenario/sweep.ts";
import { type Entry, type Typed, word } from "../../scenario/typed.ts";
import { itemsOf, type NumberRules, readEntries, readKeys, readNumber, readWord } from "../../scenario/words.ts";
import type { Asking } from "../asking.ts";
import { type First, readFirst } from "./read-first.ts";
import { readByTarget, readTarget, type Target } from "../targets.ts";

const AIMS = ["target", "minimize", "maximize", "first"] as const;
const RANGE = new Set(["from", "to", "step"]);
const KEYS = ["vary", "values", "from", "to", "step", ...AIMS] as const;
const EXAMPLE = "{ vary: lawyer_fee, from: 0, to: 1000, step: 100, minimize: cost }";
const SPELLINGS = new Map([
  ["minimise", "minimize"],
  ["maximise", "maximize"],
]);

/** A number, or text such as "50%". */
type Amount = number | string;
type Range = { from: Amount; to: Amount; step?: Amount };

/** `solve` as a program gives it. */
export type SolveData = (
  | ({ vary: string | readonly string[]; values?: readonly unknown[] } & Partial<Range>)
  | { vary: Readonly<Record<string, readonly unknown[] | Range>> }
) &
  ({ target: Readonly<Record<string, Amount>> } | { minimize: string } | { maximize: string } | { first: string });

/** A path that `solve` varies. */
export interface VariedPath {
  path: string;
  /** Its values are a range of numbers, and not a list of options. */
  isRange: boolean;
  /** The least and the most that it can be at all. */
  limits: [number, number];
}

export type SolveQuestion = Aim & { varied: VariedPath[] };

type Aim = { outcomes: string[] } & (
  | { aim: "minimize" | "maximize"; target: Target }
  | { aim: "target"; target: Target; amount: number }
  | First
);

function partsOf(typed: Typed, problems: Problems) {
  const entries = readEntries(typed, "solve", EXAMPLE, problems).map(({ key, value }) => ({
    key: { ...key, text: SPELLINGS.get(fold(key.text)) ?? key.text },
    value,
  }));
  return { entries, parts: readKeys(entries, "part of solve", KEYS, problems) };
}

/** Every value of a parameter that has only a few. */
function optionsOf(param: Param, { settings }: Draft): readonly string[] | undefined {
  if (param.kind === "choice") return param.options;
  if (param.kind === "row") return (settings[param.table] as readonly RowSetting[]).map(({ key }) => key);
  if (param.kind === "flag" || (param.kind === "hook" && param.gives === "flag")) return ["no", "yes"];
  return param.kind === "hook" && typeof param.gives !== "string" ? param.gives : undefined;
}

/** What it varies, written as a sweep. */
function sweepOf(typed: Typed, draft: Draft): Entry[] {
  const { problems } = draft;
  const before = problems.count;
  const { entries, parts } = partsOf(typed, problems);
  const refuse = (blame: Typed | undefined, message: string) => problems.add(blame, message) ?? [];
  const [{ vary, values }, range] = [parts, entries.filter((one) => RANGE.has(fold(one.key.text)))];
  if (!vary || itemsOf(vary).length === 0 || (vary.kind === "mapping" && vary.entries.length === 0))
    return problems.count > before ? [] : refuse(typed, `solve needs a parameter to vary, as in ${EXAMPLE}.`);
  if (vary.kind === "mapping")
    return values || range.length > 0
      ? refuse(
          values ?? range[0]!.key,
          "Each path under vary has its own values, so this would go unused. Take it out.",
        )
      : vary.entries;
  if (values && range.length > 0) return refuse(values, 'Keep either values, or "from" and "to".');
  if (values && (values.kind !== "list" || values.items.length === 0))
    return refuse(values, "values needs a list, as in [colt, rifle].");
  return itemsOf(vary).flatMap((item): Entry | Entry[] => {
    const key = readWord(item, "vary", "a parameter", problems);
    if (!key || values) return key && values ? { key, value: values } : [];
    if (parts.from && parts.to) return { key, value: { ...typed, kind: "mapping", entries: range } };
    const found = draft.lookUp(key);
    const options = found && range.length === 0 && optionsOf(found.param, draft);
    if (options)
      return {
        key,
        value: { kind: "list", items: options.map((option) => word(option, key.place)), place: key.place },
      };
    return found ? refuse(typed, `solve needs "from" and "to", or a list of values, as in ${EXAMPLE}.`) : [];
  });
}

/** What it varies, as the last paths of the sweep. */
export function readVaried(typed: Typed | undefined, draft: Draft, swept: readonly Axis[]): Axis[] {
  if (!typed) return [];
  const { problems } = draft;
  const axes = readSweep({ kind: "mapping", entries: sweepOf(typed, draft) }, draft);
  return axes.filter(({ key, path, length }, i) => {
    if (length === 1)
      problems.add(
        typed,
        `solve would try just one value of ${path}. Widen the range, or give a smaller step or more values.`,
      );
    if (swept.some((other) => other.path === path))
      return problems.add(key, `solve varies ${path}, so take it out of sweep.`);
    return axes.findIndex((other) => other.path === path) === i || problems.add(key, `solve varies ${path} twice.`);
  });
}

function limitsOf(param: Param): VariedPath["limits"] {
  if (param.kind === "hook" && param.gives === "flag") return [0, 1];
  const { min, max, unit } = param.kind === "number" ? param : ({} as NumberRules);
  return [min ?? (unit === "$" ? 0 : -Infinity), max ?? Infinity];
}

/** Reading the sweep has already told of any errors. */
function variedIn(typed: Typed, { model, starts }: Asking): VariedPath[] {
  const { settings, files } = starts[0]!.draft;
  const draft = new Draft(model.params, new Problems(), settings, null, files);
  return sweepOf(typed, draft).flatMap((entry) =>
    readSweep({ kind: "mapping", entries: [entry] }, draft).map(({ path, param }) => ({
      path,
      isRange: entry.value.kind === "mapping",
      limits: limitsOf(param),
    })),
  );
}

export function readSolve(typed: Typed, asking: Asking): SolveQuestion | undefined {
  const [aim, varied] = [readAim(typed, asking), variedIn(typed, asking)];
  if (aim?.aim === "first" && varied.length > 1)
    return asking.problems.add(typed, "first goes along one path. Vary just that one, and put the others under sweep.");
  return aim && { ...aim, varied };
}

function readAim(typed: Typed, asking: Asking): Aim | undefined {
  const { problems } = asking;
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
