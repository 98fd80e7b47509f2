// Gathers finished heats into the results object.
import type { CaseTally, Played } from "../engines/job.ts";
import { counted } from "../language/names.ts";
import { spareRows } from "../scenario/outcomes.ts";
import { problemText } from "../scenario/problems.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { Measure } from "../statistics/columns.ts";
import { type OutcomeSummary, summarise } from "../statistics/summary.ts";
import { type Contrast, contrastsOf, differencesOf } from "./differences.ts";
import type { PlannedHeat } from "./heats.ts";
import { type CaseResult, FORMAT, type Results, VERSION } from "./results.ts";

export class Assembly {
  private readonly scenario: Scenario;
  private readonly cases: CaseResult[] = [];
  private readonly contrasts: Contrast[] = [];
  private readonly stuckOn = new Set<string>();
  /** Flags and categories come first, as their rows are their figures. Numbers share what is left. */
  private rowsLeft: number;
  private omitted = 0;

  constructor(scenario: Scenario) {
    this.scenario = scenario;
    this.rowsLeft = spareRows(scenario.cases.map(({ outcomes }) => outcomes));
  }

  add({ heat, members, comparisons }: PlannedHeat, played: Played): void {
    for (const [i, member] of members.entries()) {
      if (heat.cases[i]!.tallied) this.cases[member] = this.caseResult(member, heat.measures, played.cases[i]!);
    }
    for (const [i, comparison] of comparisons.entries()) {
      for (const [j, measure] of heat.compared.entries()) {
        this.contrasts.push(...contrastsOf(this.scenario, comparison, heat.measures[measure]!, played.pairs[i]![j]!));
      }
    }
  }

  results(): Results {
    const { scenario, cases } = this;
    const { title, model, seed, additions, charts } = scenario;
    const derived = new Set(additions.derive.map(({ name }) => name));
    const contrasts = this.contrasts.toSorted(({ comparison: a }, { comparison: b }) => a[0] - b[0] || a[1] - b[1]);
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
      outcomes: scenario.outcomes.map(({ name, kind, about, unit }) => ({
        name,
        kind,
        about,
        ...(unit && { unit }),
        ...(derived.has(name) && { derived: true }),
      })),
      report: [...(scenario.report ?? this.everythingTelling(derived))],
      ...(charts && { charts: [...charts] }),
      cases,
      differences: differencesOf(scenario, contrasts, cases),
      assumptions: [...scenario.assumptions],
      notes: [...scenario.notes, ...this.notes()],
      warnings: [
        ...scenario.warnings.map((warning) => problemText({ ...warning, excerpt: undefined })),
        ...this.warnings(),
      ],
    };
  }

  private caseResult(index: number, measures: readonly Measure[], tally: CaseTally): CaseResult {
    const { trials } = this.scenario;
    const { variant, sweep, outcomes, unmodelled } = this.scenario.cases[index]!;
    if (tally.stuckOn !== undefined) this.stuckOn.add(tally.stuckOn);
    const summaries = outcomes.map(({ name, values }) => {
      const place = measures.findIndex((measure) => measure.name === name);
      return [
        name,
        this.withinBudget(summarise(measures[place]!, tally.outcomes[place]!, tally.counted, values)),
      ] as const;
    });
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
