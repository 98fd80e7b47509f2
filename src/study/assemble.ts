// Gathers the figures of a scenario's cases into the results object, however they were had.
import { counted } from "../words/lists.ts";
import { caveatsOf } from "../model/assumptions.ts";
import { hasOwnOutcome, sharedAim } from "../scenario/labels.ts";
import { spareRows } from "../scenario/outcomes.ts";
import { InputError, problemText } from "../scenario/problems.ts";
import { outcomesAskedOf } from "../questions/registry.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { OutcomeSummary } from "../statistics/summary.ts";
import { pointInfos } from "./points.ts";
import { crossingsOf } from "../questions/crossings/answer.ts";
import { goalsOf, type Judged } from "../questions/goal/answer.ts";
import { type CaseResult, FORMAT, type OutcomeInfo, type Results, VERSION } from "./results.ts";

const MOST_POINTS = 200_000;

export class Assembly {
  readonly cases: CaseResult[] = [];
  private readonly scenario: Scenario;
  /** Flags and categories come first, as their rows are their figures. Numbers share what is left. */
  private rowsLeft: number;
  private omitted = 0;
  private points = 0;

  constructor(scenario: Scenario) {
    this.scenario = scenario;
    this.rowsLeft = spareRows(scenario.cases.map(({ outcomes }) => outcomes));
  }

  add(
    index: number,
    shares: Pick<CaseResult, "trials" | "unfinished" | "kept">,
    summaries: readonly (readonly [string, OutcomeSummary])[],
  ): void {
    const { variant, sweep, unmodelled } = this.scenario.cases[index]!;
    this.points += summaries.filter(([name]) => name.endsWith("]")).length;
    if (this.points > MOST_POINTS)
      throw new InputError("Results hold 200,000 values of series at most. Play fewer cases.");
    this.cases[index] = {
      variant,
      sweep,
      ...shares,
      ...(unmodelled.length > 0 && { unmodelled: [...unmodelled] }),
      outcomes: Object.fromEntries(summaries.map(([name, summary]) => [name, this.withinBudget(summary)])),
    };
  }

  results(method: Results["method"], judged: readonly Judged[], warnings: readonly string[]): Results {
    const { scenario, cases } = this;
    const { title, model, seed, additions, charts } = scenario;
    const { labels, better } = scenario.wording;
    const derived = new Set(additions.derive.map(({ name }) => name));
    const aims = new Set(
      scenario.cases.flatMap(({ players }) => players.filter(hasOwnOutcome).map(({ outcome }) => outcome!.name)),
    );
    const outcomes = scenario.outcomes.flatMap((outcome): OutcomeInfo[] => {
      const { name, kind, about, unit, along } = outcome;
      if (along) return pointInfos(outcome, cases);
      return [
        { name, kind, about, ...(unit && { unit }), ...((derived.has(name) || aims.has(name)) && { derived: true }) },
      ];
    });
    const meant = (wanted: string) => outcomes.filter(({ name, series }) => name === wanted || series?.name === wanted);
    const report = (scenario.report ?? this.everythingTelling(derived)).flatMap(meant).map(({ name }) => name);
    const unset = (scenario.report ?? scenario.outcomes.map(({ name }) => name)).filter(
      (name) => meant(name).length === 0,
    );
    const differences = judged.map(({ difference }) => difference);
    const { goal } = scenario.questions;
    const crossings = crossingsOf(scenario.comparisons.along, differences);
    const caveat = caveatsOf(model, scenario.assumptions).join(" ");
    const unmatched = cases.filter(({ kept }) => kept === 0).length;
    return {
      format: FORMAT,
      version: VERSION,
      title,
      model: model.id,
      source: model.source,
      ...(caveat && { caveat }),
      seed,
      method,
      ...(additions.given !== undefined && { given: additions.given }),
      swept: scenario.axes.map(({ path, unit }) => ({ path, ...(unit && { unit }) })),
      outcomes,
      ...(Object.keys(labels).length > 0 && { labels }),
      ...(Object.keys(better).length > 0 && { better }),
      report: [...new Set(report)],
      ...(charts && { charts: [...charts] }),
      cases,
      differences,
      ...(crossings.length > 0 && { crossings }),
      ...(goal && { goals: goalsOf(goal, judged) }),
      assumptions: [...scenario.assumptions],
      notes: [...scenario.notes, ...this.notes(method), ...unset.map((name) => `No trial set ${name}.`)],
      warnings: [
        ...scenario.warnings.map((warning) => problemText({ ...warning, excerpt: undefined })),
        ...warnings,
        ...(unmatched > 0
          ? [`No trial met given in ${counted(unmatched, "case")}, so there are no figures there.`]
          : []),
      ],
    };
  }

  private withinBudget(summary: OutcomeSummary): OutcomeSummary {
    const extra = summary.kind === "number" ? summary.distribution.length - 2 : 0;
    if (extra <= this.rowsLeft) {
      this.rowsLeft -= Math.max(0, extra);
      return summary;
    }
    this.omitted++;
    return { ...summary, distribution: [], omitted: true };
  }

  /** With no `report`: what the scenario asks about, derives or aims at, and then the model's own. */
  private everythingTelling(derived: Set<string>): string[] {
    const everSeen = (name: string) =>
      this.cases.some(({ outcomes: { [name]: one } }) => one?.kind === "number" && (one.min !== 0 || one.max !== 0));
    const own = this.scenario.outcomes.filter(({ name, minor }) => !derived.has(name) && (!minor || everSeen(name)));
    // One value of a series isn't put before the rest of it.
    const shared = sharedAim(this.scenario.cases);
    const aim = this.scenario.outcomes.find(({ name }) => name === shared);
    return [
      ...outcomesAskedOf(this.scenario.questions),
      ...derived,
      ...(aim ? [aim.name] : []),
      ...own.map(({ name }) => name),
    ];
  }

  private notes(method: Results["method"]): string[] {
    const binned = this.scenario.outcomes.filter(({ name }) =>
      this.cases.some(({ outcomes: { [name]: one } }) => one?.kind === "number" && one.binned),
    );
    const notes = binned.map(
      ({ name }) =>
        `${name} has over 4,096 values, so its distribution ${method === "exact" ? "is" : "and quantiles are"} binned.`,
    );
    const left = `Results hold a million distribution rows at most, so they leave out ${counted(this.omitted, "distribution")}.`;
    return this.omitted > 0 ? [...notes, left] : notes;
  }
}
