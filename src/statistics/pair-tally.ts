// What is kept of one outcome in two cases that played the same trials: ours, and the baseline's.
import { type CodeColumn, type Column, type Measure, type NumberColumn, valuesOf } from "./columns.ts";
import { absorb, type Moments, MOMENTS_LENGTH, noMoments, Sums } from "./moments.ts";
import { ENOUGH_EVENTS, timesAway } from "./summary.ts";
import { addCounts } from "./tally.ts";

/** Trials by how the two cases stood. "Alone" is where the other case didn't set or count it. */
const CODE_PARTS = ["agreed", "ours", "theirs", "oursAlone", "theirsAlone"] as const;
const NUMBER_PARTS = ["gap", "ours", "theirs", "oursAlone", "theirsAlone"] as const;

/** Each is counts by code. `ours` and `theirs` are from trials where both had a value, and not the same one. */
export type CodePair = { kind: "codes" } & Record<(typeof CODE_PARTS)[number], Float64Array>;

/** `gap`, `ours` and `theirs` are from trials where both had a value. */
export type NumberPair = {
  kind: "number";
  differed: number;
  /** How often each gap came up, until they have varied enough to be trusted. */
  steadyGaps: Map<number, number> | undefined;
  batches: number[];
} & Record<(typeof NUMBER_PARTS)[number], Moments>;

export type PairTally = CodePair | NumberPair;

function each<Part extends string, Value>(parts: readonly Part[], make: () => Value): Record<Part, Value> {
  return Object.fromEntries(parts.map((part) => [part, make()])) as Record<Part, Value>;
}

export function emptyPair(measure: Measure): PairTally {
  if (measure.kind === "number")
    return { kind: "number", differed: 0, steadyGaps: new Map(), batches: [], ...each(NUMBER_PARTS, noMoments) };
  return { kind: "codes", ...each(CODE_PARTS, () => new Float64Array(valuesOf(measure).length + 1)) };
}

export function pairBatch(pair: PairTally, ours: Column, theirs: Column, trials: number): void {
  if (pair.kind === "codes") pairCodes(pair, ours as CodeColumn, theirs as CodeColumn, trials);
  else pairNumbers(pair, ours as NumberColumn, theirs as NumberColumn, trials);
}

function pairCodes(pair: CodePair, ours: CodeColumn, theirs: CodeColumn, trials: number): void {
  for (let i = 0; i < trials; i++) {
    const x = ours[i]!;
    const y = theirs[i]!;
    if (x === y) pair.agreed[x]!++;
    else if (y === 0) pair.oursAlone[x]!++;
    else if (x === 0) pair.theirsAlone[y]!++;
    else {
      pair.ours[x]!++;
      pair.theirs[y]!++;
    }
  }
}

const sums = each(NUMBER_PARTS, () => new Sums());

function pairNumbers(pair: NumberPair, ours: NumberColumn, theirs: NumberColumn, trials: number): void {
  const { gap, ours: both, theirs: theirBoth, oursAlone, theirsAlone } = sums;
  let differed = 0;
  for (let i = 0; i < trials; i++) {
    const x = ours[i]!;
    const y = theirs[i]!;
    if (!Number.isNaN(x - y)) {
      gap.add(x - y, 1);
      both.add(x, 1);
      theirBoth.add(y, 1);
    } else if (!Number.isNaN(x)) oursAlone.add(x, 1);
    else if (!Number.isNaN(y)) theirsAlone.add(y, 1);
    else continue;
    differed += +(x !== y);
  }
  pair.differed += differed;
  countGaps(pair, ours, theirs, trials);
  for (const part of NUMBER_PARTS) sums[part].flush(pair.batches);
}

function addGap(pair: NumberPair, gap: number, times: number): void {
  const gaps = pair.steadyGaps;
  if (!gaps || Number.isNaN(gap)) return;
  gaps.set(gap, (gaps.get(gap) ?? 0) + times);
  if (timesAway([...gaps.values()]) >= ENOUGH_EVENTS) pair.steadyGaps = undefined;
}

function countGaps(pair: NumberPair, ours: NumberColumn, theirs: NumberColumn, trials: number): void {
  // Fewer digits, so that rounding doesn't make one gap look like several.
  const gapAt = (i: number) => Math.fround(ours[i]! - theirs[i]!);
  for (let from = 0, to = 1; from < trials && pair.steadyGaps; from = to++) {
    const gap = gapAt(from);
    while (to < trials && gapAt(to) === gap) to++;
    addGap(pair, gap, to - from);
  }
}

export function mergePair(total: PairTally, part: PairTally): void {
  if (total.kind === "codes" && part.kind === "codes")
    for (const name of CODE_PARTS) addCounts(total[name], part[name]);
  if (total.kind !== "number" || part.kind !== "number") return;
  total.differed += part.differed;
  if (!part.steadyGaps) total.steadyGaps = undefined;
  for (const [gap, times] of part.steadyGaps ?? []) addGap(total, gap, times);
  for (let i = 0; i * MOMENTS_LENGTH < part.batches.length; i++) {
    absorb(total[NUMBER_PARTS[i % NUMBER_PARTS.length]!], part.batches, i * MOMENTS_LENGTH);
  }
}
