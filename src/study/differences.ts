import { sameSettings } from "../model/identity.ts";
import type { Comparison } from "../scenario/against.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { type Measure, valuesOf } from "../statistics/columns.ts";
import {
  differenceInterval,
  tooFewDiffered,
  numberSpread,
  shareSpreads,
  type Spread,
  verdictOn,
} from "../statistics/difference.ts";
import type { PairTally } from "../statistics/pair-tally.ts";
import type { OutcomeSummary } from "../statistics/summary.ts";
import type { CaseResult, Difference } from "./results.ts";

/** One row of the differences, before the means and the number of comparisons are known. */
export interface Contrast {
  comparison: Comparison;
  outcome: string;
  value?: string;
  spread: Spread | undefined;
}

export function contrastsOf(
  { cases }: Scenario,
  comparison: Comparison,
  measure: Measure,
  pair: PairTally,
  declared = measure.name,
): Contrast[] {
  const outcome = measure.name;
  const sides = comparison.map((i) => cases[i]!.outcomes.find(({ name }) => name === declared));
  if (sides.includes(undefined)) return [];
  if (pair.kind === "number") return [{ comparison, outcome, spread: numberSpread(pair) }];
  const spreads = shareSpreads(pair);
  if (measure.kind !== "category") return [{ comparison, outcome, spread: spreads?.[valuesOf(measure).indexOf(true)] }];
  const possible = new Set(sides.flatMap((side) => side!.values!));
  return measure.values.flatMap((value, i) =>
    possible.has(value) ? { comparison, outcome, value, spread: spreads?.[i] } : [],
  );
}

export function meanOf(summary: OutcomeSummary, value: string | undefined): number {
  if (summary.kind !== "category") return summary.mean!;
  return summary.distribution.find((row) => row.value === value)?.p ?? 0;
}

export function isReported({ report }: Scenario, ...names: string[]): boolean {
  return report?.some((name) => names.includes(name)) ?? true;
}

export const NO_FIGURE = { mean: null, low: null, high: null, verdict: "undecided" } as const;

/** What says which difference a row is. */
export function rowOf(
  { comparisons }: Scenario,
  ours: CaseResult,
  theirs: CaseResult,
  outcome: string,
  value?: string,
) {
  const along = comparisons.along.map((path) => [path, theirs.sweep[path]!] as const);
  return {
    variant: ours.variant,
    against: theirs.variant,
    sweep: ours.sweep,
    ...(along.length > 0 && { againstSweep: Object.fromEntries(along) }),
    outcome,
    ...(value !== undefined && { value }),
  };
}

function noteOn(spread: Spread): Difference["note"] {
  if (spread.differed === 0) return "no trial differed";
  return tooFewDiffered(spread) ? "too few trials differed" : undefined;
}

export function differencesOf(
  scenario: Scenario,
  contrasts: readonly Contrast[],
  results: readonly CaseResult[],
): Difference[] {
  const { cases, model, comparisons } = scenario;
  const twins = new Set(
    comparisons.pairs.filter(([a, b]) => sameSettings(model.params, cases[a]!.settings, cases[b]!.settings)),
  );
  const tested = contrasts.filter(({ comparison }) => !twins.has(comparison)).length;

  return contrasts.map(({ comparison, outcome, value, spread }) => {
    const [ours, theirs] = [results[comparison[0]]!, results[comparison[1]]!];
    const row = rowOf(scenario, ours, theirs, outcome, value);
    const unknown = { ...row, ...NO_FIGURE };
    if (!spread) return { ...unknown, note: "no trials to compare" };
    // A zero here would read as "worth nothing", which the model can't know.
    if (spread.differed === 0 && String(ours.unmodelled) !== String(theirs.unmodelled))
      return { ...unknown, note: "no effect modelled" };
    if (twins.has(comparison)) return { ...row, mean: 0, low: 0, high: 0, verdict: "same" };
    const mean = meanOf(ours.outcomes[outcome]!, value) - meanOf(theirs.outcomes[outcome]!, value);
    const verdict = verdictOn(mean, spread, tested);
    const note = verdict === "undecided" ? noteOn(spread) : undefined;
    return {
      ...row,
      mean,
      ...differenceInterval(mean, spread),
      verdict,
      ...(note && { note }),
      ...(spread.steady && { unreliable: true }),
    };
  });
}
