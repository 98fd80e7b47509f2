// The chance of each value of each outcome, as a case's endings come in.
import { Chances, TooLarge } from "../../chance/odds.ts";
import type { Series } from "../../language/runtime.ts";
import type { NamedOutcome } from "../../model/ready-case.ts";
import { tidy } from "../outcome-error.ts";
import { type Index, isPastLimit } from "../points.ts";
import type { Remainder } from "./enumerate.ts";

/** Half of what may be left unresolved: the other half is for rolls that were cut short. */
export const ENOUGH = 4.9e-13;
/** A condition or an outcome that is rarer than this is no longer chased. */
export const LEAST_GOAL = 1e-30;
/** A tail is heavy where its last values, so many times as likely as what is unresolved, hold this share of the variance. */
const HEAVY = { times: 1000, share: 1e-6 };

/** A flag is 1 or 0. */
export type Weighed = Chances<number | string>;

export interface Solved extends Remainder {
  /** The chance of finishing and meeting `given`, and of finishing and not. */
  counted: number;
  uncounted: number;
  /** By name. A series has one for each index. */
  outcomes: Map<string, Weighed>;
  series: Map<string, Map<Index, Weighed>>;
}

/** Whether what is unresolved may still show in the mean or sd, as with damage that doubles on every six. */
export function hasHeavyTail(weighed: Weighed, lost: number): boolean {
  let [set, total] = [0, 0];
  for (const [value, chance] of weighed) [set, total] = [set + chance, total + Number(value) * chance];
  let [variance, last, left] = [0, 0, HEAVY.times * lost];
  const rare: { square: number; chance: number }[] = [];
  for (const [value, chance] of weighed) {
    const square = (Number(value) - total / set) ** 2;
    variance += square * chance;
    if (chance <= left) rare.push({ square, chance });
  }
  for (const { square, chance } of rare.toSorted((a, b) => b.square - a.square)) {
    if ((left -= chance) < 0) break;
    last += square * chance;
  }
  return last > HEAVY.share * variance;
}

export class Weights {
  private uncounted = 0;
  private counted = 0;
  private readonly declared: readonly NamedOutcome[];
  private readonly outcomes: Weighed[];
  /** The chance that each outcome is set. */
  private readonly set: number[];
  private readonly series: Solved["series"];
  private points = 0;

  constructor(declared: readonly NamedOutcome[]) {
    this.declared = declared;
    this.outcomes = declared.map(() => new Chances());
    this.set = declared.map(() => 0);
    this.series = new Map(declared.filter(({ along }) => along).map(({ name }) => [name, new Map()]));
  }

  /** A trial's outcomes, so that those which a report can't tell apart are one ending. */
  tidied(values: readonly unknown[]): unknown[] {
    return values.map((value, i) => {
      if (value instanceof Map) return new Map([...(value as Series)].filter(([, held]) => held !== undefined));
      return value === undefined || typeof value === "string" ? value : tidy(Number(value), this.declared[i]!.name);
    });
  }

  /** `values` is null where the trial didn't meet `given`. */
  addEnding(values: readonly (Series | number | string | undefined)[] | null, chance: number): void {
    if (values) this.counted += chance;
    else this.uncounted += chance;
    for (const [i, value] of values?.entries() ?? []) {
      if (value === undefined) continue;
      if (typeof value === "object") {
        for (const [index, held] of value) this.addPoint(this.declared[i]!.name, index, held, chance);
        continue;
      }
      this.outcomes[i]!.add(value, chance);
      this.set[i]! += chance;
    }
  }

  addPoint(name: string, index: Index, value: unknown, chance: number): void {
    const series = this.series.get(name)!;
    if (!series.has(index)) {
      series.set(index, new Chances());
      if (isPastLimit(series.size, ++this.points))
        throw new TooLarge("its series can have more values than results hold");
    }
    series.get(index)!.add(typeof value === "string" ? value : tidy(value as number, name), chance);
  }

  /** Figures are shares of what counts, so where little does, still less may be left unresolved. */
  goal(): number {
    const rarest = Math.min(this.counted, ...this.set.filter((chance) => chance > 0).map((chance) => 100 * chance));
    return Math.max(LEAST_GOAL, ENOUGH * Math.min(1, rarest));
  }

  solved({ lost, stuck }: Remainder): Solved {
    const { counted, uncounted, series } = this;
    const outcomes = new Map(this.declared.map(({ name }, i) => [name, this.outcomes[i]!]));
    return { lost, stuck, counted, uncounted, outcomes, series };
  }
}
