// The charts that fit a question, where the scenario names none.
import { listOut } from "../../language/names.ts";
import type { ChartRequest } from "../../scenario/charts.ts";
import type { OutcomeInfo } from "../../study/results.ts";
import { figureIn, type View } from "../view.ts";
import { marksOf } from "./marks.ts";

const MOST_OUTCOMES = 6;
/** With more values than this in a category, or on both of two sweeps, lines tangle. */
const MOST_LINES = 6;

/** An outcome that is the same in every trial of every case has nothing to show. */
function varies(view: View, outcome: OutcomeInfo): boolean {
  const seen = view.results.cases.flatMap(({ outcomes: { [outcome.name]: summary } }): unknown[] => {
    if (summary?.kind === "number") return summary.min === null ? [] : [summary.min, summary.max];
    return summary?.distribution.filter(({ p }) => p > 0).map(({ value }) => value) ?? [];
  });
  return new Set(seen).size > 1;
}

export function chooseCharts(view: View): { requests: ChartRequest[]; notes: string[] } {
  const isMarked = (outcome: OutcomeInfo) => marksOf(view.results, outcome).notes.length > 0;
  const lively = view.reported
    .filter((outcome) => varies(view, outcome) || isMarked(outcome))
    .toSorted((a, b) => +isMarked(b) - +isMarked(a));
  const measured = view.reported.filter((outcome) =>
    view.tracks(outcome).some((track) => view.results.cases.some((one) => figureIn(one, track))),
  );
  const outcomes = lively.length > 0 ? lively : measured.slice(0, 1);
  const crowded = view.along === undefined && view.sweeps.filter(({ values }) => values.length > MOST_LINES).length > 1;

  const requests = outcomes.slice(0, MOST_OUTCOMES).flatMap(({ name: outcome, kind }): ChartRequest[] => {
    const tangled = kind === "category" ? view.tracks(view.outcome(outcome)).length > MOST_LINES : crowded;
    const levels = view.sweeps.length === 0 ? "distribution" : tangled ? "heatmap" : "line";
    const compared = view.differences.some((one) => one.outcome === outcome && one.mean !== null);
    // A goal or a range is about the mean, which a number's distribution doesn't show.
    const means = levels === "distribution" && kind === "number" && isMarked(view.outcome(outcome));
    return [
      ...(means ? [{ kind: "line", outcome } as const] : []),
      { kind: levels, outcome },
      ...(compared ? [{ kind: "difference", outcome } as const] : []),
    ];
  });
  const left = outcomes.slice(MOST_OUTCOMES).map(({ name }) => name);
  return {
    requests,
    notes: left.length > 0 ? [`Not charted: ${listOut(left)}. Name them in report or charts to see them.`] : [],
  };
}
