// What is kept of one outcome in one case. A job fills a part, and parts are merged in the order of their trials.
import { BATCH, type CodeColumn, type Column, type Measure, type NumberColumn, valuesOf } from "./columns.ts";
import { addValue, emptyHistogram, fit, type Histogram, mergeHistogram } from "./histogram.ts";
import { absorb, type Moments, MOMENTS_LENGTH, noMoments, Sums } from "./moments.ts";

export interface CodeTally {
  kind: "codes";
  /** By code, so the first is the trials that left it unset. */
  counts: Float64Array;
}

export interface NumberTally {
  kind: "number";
  histogram: Histogram;
  min: number;
  max: number;
  /** Of the parts merged so far. */
  moments: Moments;
  /** A part keeps each batch's moments apart, so that the total doesn't depend on where jobs end. */
  batches: number[];
}

export type Tally = CodeTally | NumberTally;

export function emptyTally(measure: Measure): Tally {
  if (measure.kind !== "number") return { kind: "codes", counts: new Float64Array(valuesOf(measure).length + 1) };
  return {
    kind: "number",
    histogram: emptyHistogram(),
    min: Infinity,
    max: -Infinity,
    moments: noMoments(),
    batches: [],
  };
}

export function tallyBatch(tally: Tally, column: Column, trials: number): void {
  if (tally.kind === "number") tallyNumbers(tally, column as NumberColumn, trials);
  else if (tally.counts.length === 3) tallyTwoCodes(tally, column as CodeColumn, trials);
  else tallyCodes(tally, column as CodeColumn, trials);
}

function tallyCodes({ counts }: CodeTally, column: CodeColumn, trials: number): void {
  for (let i = 0; i < trials; i++) counts[column[i]!]!++;
}

/** Counts in registers, so that each step needn't wait on the last one's write to the same two cells of memory. */
function tallyTwoCodes({ counts }: CodeTally, column: CodeColumn, trials: number): void {
  let ones = 0;
  let twos = 0;
  for (let i = 0; i < trials; i++) {
    const code = column[i]!;
    ones += code & 1;
    twos += code >> 1;
  }
  counts[0]! += trials - ones - twos;
  counts[1]! += ones;
  counts[2]! += twos;
}

// An open-addressed table of one batch's distinct values, reused. It keeps a Map out of the loop over trials.
const SLOT_BITS = Math.ceil(Math.log2(BATCH)) + 1;
const LAST_SLOT = 2 ** SLOT_BITS - 1;
const slotValues = new Float64Array(LAST_SLOT + 1).fill(NaN);
const slotCounts = new Int32Array(LAST_SLOT + 1);
const usedSlots = new Int32Array(BATCH);
const sums = new Sums();

/** Fills the table, and gives how many slots it used. */
function countDistinct(column: NumberColumn, trials: number): number {
  const words = new Int32Array(column.buffer, column.byteOffset, trials * 2);
  const [values, counts, shift, last] = [slotValues, slotCounts, 32 - SLOT_BITS, LAST_SLOT];
  let used = 0;
  // An outcome that never varies is common, and counting it cell by cell is the slowest case of all.
  let run = 1;
  while (run < trials && column[run] === column[0]) run++;
  for (let i = run - 1; i < trials; i++) {
    const value = column[i]!;
    let slot = Math.imul(words[2 * i]! ^ words[2 * i + 1]!, 0x9e3779b1) >>> shift;
    if (values[slot] !== value) {
      if (Number.isNaN(value)) continue;
      while (counts[slot] !== 0 && values[slot] !== value) slot = (slot + 1) & last;
      if (counts[slot] === 0) {
        values[slot] = value;
        usedSlots[used++] = slot;
      }
    }
    counts[slot]!++;
  }
  if (run > 1) counts[usedSlots[0]!]! += run - 1;
  return used;
}

function tallyNumbers(tally: NumberTally, column: NumberColumn, trials: number): void {
  const used = countDistinct(column, trials);
  for (let i = 0; i < used; i++) {
    const slot = usedSlots[i]!;
    const value = slotValues[slot]!;
    const count = slotCounts[slot]!;
    slotValues[slot] = NaN;
    slotCounts[slot] = 0;
    sums.add(value, count);
    addValue(tally.histogram, value, count);
    if (value < tally.min) tally.min = value;
    if (value > tally.max) tally.max = value;
  }
  fit(tally.histogram);
  sums.flush(tally.batches);
}

export function addCounts(total: Float64Array, part: Float64Array): void {
  for (let i = 0; i < part.length; i++) total[i]! += part[i]!;
}

export function mergeTally(total: Tally, part: Tally): void {
  if (total.kind === "codes" && part.kind === "codes") addCounts(total.counts, part.counts);
  if (total.kind !== "number" || part.kind !== "number") return;
  mergeHistogram(total.histogram, part.histogram);
  total.min = Math.min(total.min, part.min);
  total.max = Math.max(total.max, part.max);
  for (let at = 0; at < part.batches.length; at += MOMENTS_LENGTH) absorb(total.moments, part.batches, at);
}
