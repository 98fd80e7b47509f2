// Gathers finished heats into the results object.
import type { CaseTally, Heat, Played } from "../engines/job.ts";
import { counted } from "../language/names.ts";
import { spareRows } from "../scenario/outcomes.ts";
import { InputError, problemText } from "../scenario/problems.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { type OutcomeSummary, summarise } from "../statistics/summary.ts";
import { type Contrast, contrastsOf, differencesOf } from "./differences.ts";
import type { PlannedHeat } from "./heats.ts";
import { pointInfos, pointsOf, talliesOf } from "./points.ts";
import { type CaseResult, FORMAT, type OutcomeInfo, type Results, VERSION } from "./results.ts";

const MOST_POINTS = 200_000;

export class Assembly {
  private readonly scenario: Scenario;
  private readonly cases: CaseResult[] = [];
  private readonly contrasts: Contrast[] = [];
  private readonly stuckOn = new Set<string>();
  /** Flags and categories come first, as their rows are their figures. Numbers share what is left. */
  private rowsLeft: number;
  private omitted = 0;
  private points = 0;

  constructor(scenario: Scenario) {
    this.scenario = scenario;
    this.rowsLeft = spareRows(scenario.cases.map(({ outcomes }) => outcomes));
  }

  add({ heat, members, comparisons }: PlannedHeat, played: Played): void {
    for (const [i, member] of members.entries()) {
      if (heat.cases[i]!.tallied) this.cases[member] = this.caseResult(member, heat, played.cases[i]!);
    }
    for (const [i, comparison] of comparisons.entries()) {
      for (const [j, measure] of heat.compared.entries()) {
        this.contrasts.push(...contrastsOf(this.scenario, comparison, heat.measures[measure]!, played.pairs[i]![j]!));
      }
      for (const { name } of heat.series) {
        for (const { measure, held } of pointsOf(played.pairedPoints[i]!, heat, name)) {
          if (!this.isReported(name, measure.name)) continue;
          this.contrasts.push(
            ...contrastsOf(this.scenario, comparison, measure, held, name).filter(({ spread }) => spread),
          );
        }
      }
    }
  }

  results(): Results {
    const { scenario, cases } = this;
    const { title, model, seed, additions, charts } = scenario;
    const derived = new Set(additions.derive.map(({ name }) => name));
    const contrasts = this.contrasts.toSorted(({ comparison: a }, { comparison: b }) => a[0] - b[0] || a[1] - b[1]);
    const outcomes = scenario.outcomes.flatMap((outcome): OutcomeInfo[] => {
      const { name, kind, about, unit, along } = outcome;
      if (along) return pointInfos(outcome, cases);
      return [{ name, kind, about, ...(unit && { unit }), ...(derived.has(name) && { derived: true }) }];
    });
    const meant = (wanted: string) => outcomes.filter(({ name, series }) => name === wanted || series?.name === wanted);
    const report = (scenario.report ?? this.everythingTelling(derived)).flatMap(meant).map(({ name }) => name);
    const unset = (scenario.report ?? scenario.outcomes.map(({ name }) => name)).filter(
      (name) => meant(name).length === 0,
    );
    return {
      format: FORMAT,
      version: VERSION,
      title,
      model: model.id,
      source: model.source,
      ...(model.caveat && { caveat: model.caveat }),
      seed,
      method: "sample",
      ...(additions.given !== undefined && { given: additions.given }),
      swept: scenario.axes.map(({ path, unit }) => ({ path, ...(unit && { unit }) })),
      outcomes,
      report: [...new Set(report)],
      ...(charts && { charts: [...charts] }),
      cases,
      differences: differencesOf(scenario, contrasts, cases),
      assumptions: [...scenario.assumptions],
      notes: [...scenario.notes, ...this.notes(), ...unset.map((name) => `No trial set ${name}.`)],
      warnings: [
        ...scenario.warnings.map((warning) => problemText({ ...warning, excerpt: undefined })),
        ...this.warnings(),
      ],
    };
  }

  private isReported(...names: string[]): boolean {
    return this.scenario.report?.some((name) => names.includes(name)) ?? true;
  }

  private caseResult(index: number, heat: Heat, tally: CaseTally): CaseResult {
    const { trials } = this.scenario;
    const { variant, sweep, outcomes, unmodelled } = this.scenario.cases[index]!;
    if (tally.stuckOn !== undefined) this.stuckOn.add(tally.stuckOn);
    this.points += tally.points.size;
    if (this.points > MOST_POINTS)
      throw new InputError("Results hold 200,000 values of series at most. Play fewer cases.");
    const summaries = outcomes.flatMap((outcome) =>
      talliesOf(outcome, heat, tally).map(
        ({ measure, held }) =>
          [measure.name, this.withinBudget(summarise(measure, held, tally.counted, outcome.values))] as const,
      ),
    );
    const kept = tally.counted / (trials - tally.unfinished);
    return {
      variant,
      sweep,
      trials,
      unfinished: tally.unfinished / trials,
      kept,
      ...(unmodelled.length > 0 && { unmodelled: [...unmodelled] }),
      outcomes: Object.fromEntries(summaries),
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

  /** With no `report`: what the scenario derived, which is likely its question, and then the model's own. */
  private everythingTelling(derived: Set<string>): string[] {
    const everSeen = (name: string) =>
      this.cases.some(({ outcomes: { [name]: one } }) => one?.kind === "number" && (one.min !== 0 || one.max !== 0));
    const own = this.scenario.outcomes.filter(({ name, minor }) => !derived.has(name) && (!minor || everSeen(name)));
    return [...derived, ...own.map(({ name }) => name)];
  }

  private notes(): string[] {
    const binned = this.scenario.outcomes.filter(({ name }) =>
      this.cases.some(({ outcomes: { [name]: one } }) => one?.kind === "number" && one.binned),
    );
    const notes = binned.map(
      ({ name }) => `${name} has over 4,096 values, so its distribution and quantiles are binned.`,
    );
    const left = `Results hold a million distribution rows at most, so they leave out ${counted(this.omitted, "distribution")}.`;
    return this.omitted > 0 ? [...notes, left] : notes;
  }

  private warnings(): string[] {
    const unmatched = this.cases.filter(({ kept }) => kept === 0).length;
    return [
      ...[...this.stuckOn].map((doing) => `Some trials were still ${doing} after 1,000,000 steps. They are left out.`),
      ...(unmatched > 0 ? [`No trial met given in ${counted(unmatched, "case")}, so there are no figures there.`] : []),
    ];
  }
}
