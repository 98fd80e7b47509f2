// sensitivity: the scenario's cases again, with one parameter changed at a time.
import { fold } from "../../words/names.ts";
import { sameSettings } from "../../model/identity.ts";
import type { Case } from "../../scenario/scenario.ts";
import { inline, isEmpty, type Typed, word, type Word } from "../../scenario/typed.ts";
import { itemsOf, readKeys, readNumber, readWord } from "../../scenario/words.ts";
import type { Asking } from "../asking.ts";
import { type Single, singleOf } from "./read-dials.ts";
import { type NotTried, Plan, type Planned, type Varied } from "./read-plan.ts";
import { readTarget, type Target } from "../targets.ts";

type Ranges = Record<string, readonly unknown[]>;

/** As a program writes it: an outcome, several, `"assumptions"`, or the long form. */
export type SensitivityData =
  | string
  | readonly string[]
  | {
      outcome?: string | readonly string[];
      vary?: string | Ranges | readonly (string | Ranges)[];
      by?: number | string;
    };

/** One parameter at one other value. */
export interface Variation {
  varied: Varied;
  to: Single;
  /** The scenario's cases that it can affect, by place. */
  inPlay: ReadonlySet<number>;
  /** What it makes of those, and of the cases that they are compared with. One that was refused is missing. */
  cases: ReadonlyMap<number, Case>;
}

export interface SensitivityQuestion {
  /** The outcomes that it is about. */
  outcomes: string[];
  /** None stands for all that are reported. */
  targets: Target[];
  of: "parameters" | "assumptions";
  /** It tests the verdicts of the scenario's comparisons, and draws no tornado. */
  testsVerdicts: boolean;
  /** The share that numbers were moved by, if any was. */
  by: number | undefined;
  variations: Variation[];
  notTried: NotTried[];
}

const ASSUMPTIONS = "assumptions";
const DEFAULT_SHARE = 0.2;
const EXAMPLE = "{ outcome: win, vary: [hp, armor], by: 20% }";

const NAMES = { anyOf: [{ type: "string" }, { type: "array", items: { type: "string" } }] };

export const SENSITIVITY_SCHEMA = {
  description:
    "Changes one parameter at a time, to find which moves an outcome most, or whether a verdict rests on an assumption",
  anyOf: [
    ...NAMES.anyOf,
    {
      type: "object",
      additionalProperties: false,
      properties: {
        outcome: { description: "One or several. A category's value is written sentence.hanged", ...NAMES },
        vary: {
          description: "Paths, paths with the values to try, or assumptions. The default is everything in play",
          type: ["string", "array", "object"],
        },
        by: { description: "How far numbers move each way", default: "20%", type: ["number", "string"] },
      },
    },
  ],
};

const isAssumptions = (typed: Typed) => typed.kind === "word" && fold(typed.text) === ASSUMPTIONS;

/** `a, b` is one piece of text to YAML. */
function listed(typed: Typed): Typed[] {
  if (typed.kind !== "word" || isEmpty(typed)) return itemsOf(typed);
  return typed.text.split(",").map((part) => word(part.trim(), typed.place));
}

function readShare(typed: Typed, { problems }: Asking): number | undefined {
  const by = readNumber(typed, "by", { max: 1, unit: "%" }, problems);
  if (by === undefined || by > 0) return by;
  return problems.add(typed, "by must be more than 0, as in by: 20%. Each number is moved both down and up.");
}

/** Says whether `assumptions` is among them. */
function readVary(typed: Typed, plan: Plan, { problems }: Asking): boolean {
  const items = listed(typed).flatMap((item): { key: Word; value?: Typed }[] => {
    if (item.kind === "mapping") return item.entries;
    const key = readWord(item, "vary", "a parameter", problems);
    return key ? [{ key }] : [];
  });
  if (items.length === 0)
    problems.add(typed, "vary needs parameters, as in [hp, armor] or { hp: [15, 25] }. Leave it out to vary them all.");
  const named = items.filter(({ key, value }) => value !== undefined || !isAssumptions(key));
  for (const { key, value } of named) plan.addNamed(key, value);
  return named.length < items.length;
}

/** A variation is laid on both sides of any comparison that it can affect. */
function placesOf({ inPlay }: Planned, { comparisons }: Asking, testsVerdicts: boolean): number[] {
  if (!testsVerdicts) return inPlay;
  const live = new Set(inPlay);
  return [...new Set(comparisons.pairs.filter((pair) => pair.some((place) => live.has(place))).flat())];
}

function variationsOf(planned: Planned, places: readonly number[], asking: Asking, notTried: NotTried[]): Variation[] {
  const { varied, key, values, isWritten } = planned;
  const { starts, problems, model } = asking;
  const before = problems.count;
  const variations = new Map<Single, Variation>();
  for (const value of values) {
    const cases = new Map<number, Case>();
    let to: Single = value.kind === "word" ? (value.number ?? value.text) : inline(value);
    let refusal: string | undefined;
    for (const place of places) {
      const from = starts[place]!;
      const name = `${from.played.variant} with ${varied.path} ${inline(value)}`;
      const made = asking[isWritten ? "make" : "attempt"](from, name, [{ key, value }]);
      if (typeof made === "string") refusal ??= made;
      else if (!sameSettings(model.params, made.played.settings, from.played.settings)) {
        const found = made.draft.lookUp(key);
        to = (found && singleOf(found.param, found.setting)) ?? to;
        cases.set(place, made.played);
      }
    }
    if (refusal) notTried.push(refused(varied, to, refusal));
    if (cases.size > 0) variations.set(to, { varied, to, inPlay: new Set(planned.inPlay), cases });
  }
  if (isWritten && variations.size === 0 && problems.count === before)
    problems.add(values[0], `${varied.path} is at that already. Give it another value to try.`);
  return [...variations.values()];
}

export function refused({ path, basis, unit }: Varied, to: Single, why: string): NotTried {
  return { path, basis, to, ...(unit && { unit }), why };
}

/**
 * A report lists the assumptions of the cases that were made. One that a variation brings into play belongs under
 * a tornado, but at the scenario's own values. A test of the assumptions is about those that the scenario uses.
 */
function keepAssumptions({ made, starts }: Asking, before: number, question: SensitivityQuestion): void {
  made.length = before;
  if (question.of === ASSUMPTIONS) return;
  for (const { cases } of question.variations)
    for (const [place, one] of cases) made.push({ ...one, settings: starts[place]!.played.settings });
}

export function readSensitivity(typed: Typed, asking: Asking): SensitivityQuestion | undefined {
  const { problems } = asking;
  const [before, madeBefore] = [problems.count, asking.made.length];
  const parts: Partial<Record<"outcome" | "vary" | "by", Typed>> =
    typed.kind === "mapping"
      ? readKeys(typed.entries, "part of sensitivity", ["outcome", "vary", "by"], problems)
      : { [isAssumptions(typed) ? "vary" : "outcome"]: typed };
  const by = (parts.by && readShare(parts.by, asking)) ?? DEFAULT_SHARE;
  const plan = new Plan(asking, by);
  const ofAssumptions = parts.vary !== undefined && readVary(parts.vary, plan, asking);
  if (ofAssumptions) plan.addAssumptions();
  else if (!parts.vary) plan.addEverything();

  const named = parts.outcome ? listed(parts.outcome) : [];
  const targets = named.flatMap((item) => {
    if (!isAssumptions(item) || asking.outcomes.some(({ name }) => fold(name) === ASSUMPTIONS))
      return readTarget(item, asking, ofAssumptions) ?? [];
    return problems.add(item, "assumptions isn't an outcome. Write { outcome: win, vary: assumptions }.") ?? [];
  });
  if (named.length === 0 && (parts.outcome || (!ofAssumptions && problems.count === before)))
    problems.add(parts.outcome ?? typed, `sensitivity needs an outcome, or assumptions, or a form such as ${EXAMPLE}.`);
  if (problems.count === before && !ofAssumptions && plan.planned.size === 0)
    problems.add(
      typed,
      "There is no number, flag or choice to vary, but for what variants or the sweep set. Declare one under params, or give values to try: vary: { damage: [d6, d10] }",
    );
  else if (problems.count === before && parts.by && !plan.usesShare)
    problems.add(parts.by, "by would change nothing, as no number here is moved by a share. Remove it.");
  // Every slip in the scenario's own cases would come again as a refusal of each variation.
  if (before > 0) return undefined;

  const testsVerdicts = ofAssumptions && asking.comparisons.pairs.length > 0;
  const all = [...plan.planned.values()].map((one) => [one, placesOf(one, asking, testsVerdicts)] as const);
  const count = all.reduce((sum, [{ values }, places]) => sum + values.length * places.length, 0);
  asking.reserve(count, typed, "Each case is played again for each variation. Name fewer under vary, or sweep less.");
  const question: SensitivityQuestion = {
    outcomes: [...new Set(targets.map(({ outcome }) => outcome))],
    targets: [...new Map(targets.map((target) => [JSON.stringify(target), target])).values()],
    of: ofAssumptions ? ASSUMPTIONS : "parameters",
    testsVerdicts,
    by: plan.usesShare ? by : undefined,
    variations: all.flatMap(([one, places]) => variationsOf(one, places, asking, plan.notTried)),
    notTried: plan.notTried,
  };
  keepAssumptions(asking, madeBefore, question);
  return question;
}
