import { declaredAs } from "../scenario/questions/targets.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { tidyMean } from "../statistics/exact-summary.ts";
import type { OutcomeSummary } from "../statistics/summary.ts";
import { isReported, meanOf, NO_FIGURE, rowOf } from "./differences.ts";
import { type CaseResult, type Difference, MOST_UNRESOLVED } from "./results.ts";

/** The share of a figure that is the noise of floating point. */
const NOISE = 2e-12;

/** How far a mean may be from the truth, through rounding and what is unresolved. */
export function doubtOf({ unfinished, kept }: CaseResult, summary: OutcomeSummary, mean: number): number {
  // Trials that never finish are left out on purpose, and are no doubt.
  const unresolved = Math.min(unfinished, MOST_UNRESOLVED) / (kept * summary.present);
  if (summary.kind !== "number") return NOISE * mean + unresolved;
  const range = Math.min(summary.max! - summary.min!, 1000 * summary.sd!);
  return NOISE * summary.sd! + 2 * Number.EPSILON * Math.abs(mean) + unresolved * range;
}

export function exactDifferences(scenario: Scenario, results: readonly CaseResult[]): Difference[] {
  const pairs = scenario.comparisons.pairs.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return pairs.flatMap((comparison) => {
    const sides = comparison.map((i) => results[i]!);
    const [ours, theirs] = sides as [CaseResult, CaseResult];
    const shared = Object.keys(ours.outcomes).filter(
      (name) => Object.hasOwn(theirs.outcomes, name) && isReported(scenario, name, name.replace(/\[.*/, "")),
    );
    const inOrder = shared.toSorted((a, b) => +a.endsWith("]") - +b.endsWith("]"));
    return inOrder.flatMap((outcome) => {
      const summaries = sides.map(({ outcomes }) => outcomes[outcome]!);
      const possible = new Set(
        comparison.flatMap((i) => declaredAs({ outcome }, scenario.cases[i]!.outcomes).values ?? []),
      );
      const values = declaredAs({ outcome }, scenario.outcomes).values?.filter((value) => possible.has(value)) ?? [
        undefined,
      ];
      return values.map((value): Difference => {
        const row = rowOf(scenario, ours, theirs, outcome, value);
        if (summaries.some(({ present }) => present === 0))
          return { ...row, ...NO_FIGURE, note: "no trials to compare" };
        const [a, b] = summaries.map((summary) => meanOf(summary, value)) as [number, number];
        const doubt = doubtOf(ours, summaries[0]!, a) + doubtOf(theirs, summaries[1]!, b);
        const mean = Math.abs(a - b) <= doubt ? 0 : tidyMean(a - b, doubt / NOISE / 4);
        // A zero here would read as "worth nothing", which the model can't know.
        if (mean === 0 && String(ours.unmodelled) !== String(theirs.unmodelled))
          return { ...row, ...NO_FIGURE, note: "no effect modelled" };
        const figure = { ...row, mean, low: mean, high: mean };
        if (summaries.some(({ unreliable }) => unreliable))
          return { ...figure, verdict: "undecided", note: "not settled", unreliable: true };
        return { ...figure, verdict: mean === 0 ? "same" : mean > 0 ? "higher" : "lower" };
      });
    });
  });
}
