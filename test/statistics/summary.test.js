import * as fc from "fast-check";
import { mean, sampleStandardDeviation } from "simple-statistics";
import { expect, test } from "vitest";
import { BATCH } from "../../src/statistics/columns.ts";
import { studentCutoff, wilson } from "../../src/statistics/intervals.ts";
import { summarise } from "../../src/statistics/summary.ts";
import { emptyTally, mergeTally, tallyBatch } from "../../src/statistics/tally.ts";

const NUMBER = { name: "x", kind: "number" };

function summaryOf(values, batchesAJob = 1) {
  const total = emptyTally(NUMBER);
  for (let job = 0; job < values.length; job += BATCH * batchesAJob) {
    const part = emptyTally(NUMBER);
    for (let at = job; at < Math.min(values.length, job + BATCH * batchesAJob); at += BATCH) {
      const column = Float64Array.from(values.slice(at, at + BATCH));
      tallyBatch(part, column, column.length);
    }
    mergeTally(total, part);
  }
  return summarise(NUMBER, total, values.length);
}

const upTo = (length, make) => Array.from({ length }, (_, i) => make(i));

// From Newcombe, "Two-sided confidence intervals for the single proportion" (1998), table I.
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("Wilson's interval for %i of %i", (hits, count, low, high) => {
  expect(wilson(hits, count).low).toBeCloseTo(low, 4);
  expect(wilson(hits, count).high).toBeCloseTo(high, 4);
});

test.each([
  [0.05, 1, 12.706],
  [0.05, 2, 4.303],
  [0.05, 9, 2.262],
  [0.05, 30, 2.042],
  [0.001, 10, 4.587],
  [0.01, 120, 2.617],
  [0.05, 1000, 1.962],
])("Student's t at %d with %i degrees of freedom is the tables' %d", (alpha, freedom, cutoff) => {
  expect(studentCutoff(alpha, freedom)).toBeCloseTo(cutoff, 3);
});

test("a small sample, by hand", () => {
  const summary = summaryOf([2, 4, 4, 4, 5, 5, 7, 9, NaN, NaN]);
  expect(summary).toMatchObject({ present: 0.8, mean: 5, min: 2, max: 9, unreliable: true });
  expect(summary.sd).toBeCloseTo(Math.sqrt(32 / 7), 12);
  expect(summary.high - 5).toBeCloseTo((2.3646 * Math.sqrt(32 / 7)) / Math.sqrt(8), 4);
  expect(summary.quantiles).toEqual({ p5: 2, p25: 4, p50: 4, p75: 5, p95: 9 });
  expect(summary.distribution.map(({ value, p }) => [value, p * 8])).toEqual([
    [2, 1],
    [4, 3],
    [5, 2],
    [7, 1],
    [9, 1],
  ]);
});

test("an outcome that no trial set has null figures", () => {
  expect(summaryOf([NaN, NaN])).toMatchObject({
    present: 0,
    mean: null,
    low: null,
    sd: null,
    quantiles: { p50: null },
    distribution: [],
  });
});

test("the spread of 1e9 + d6 isn't lost in its size", () => {
  const summary = summaryOf(upTo(60_000, (i) => 1e9 + 1 + (i % 6)));
  expect(summary.mean).toBeCloseTo(1e9 + 3.5, 5);
  expect(summary.sd).toBeCloseTo(Math.sqrt((35 / 12) * (60_000 / 59_999)), 6);
});

test("a number is marked until it has left its commonest value 30 times", () => {
  expect(summaryOf(upTo(5000, (i) => +(i < 29))).unreliable).toBe(true);
  expect(summaryOf(upTo(5000, (i) => +(i < 30))).unreliable).toBeUndefined();
});

test.each([
  ["4,096 values", upTo(4096, (i) => i), undefined],
  ["4,097 values", upTo(4097, (i) => i), 2],
  ["values either side of 0", upTo(20_000, (i) => i - 10_000), 8],
  ["fractions", upTo(10_000, (i) => i / 10_000), 2 ** -12],
  ["one far from the rest", [...upTo(5000, (i) => i), 1e15], 2],
])("%s are binned at the smallest power of two that fits", (_, values, width) => {
  const summary = summaryOf(values);
  expect(summary.binned).toBe(width);
  expect(summary.distribution.length).toBeLessThanOrEqual(4096);
  expect(summary.distribution.filter(({ from, to }) => width && (from % width !== 0 || to !== from + width))).toEqual(
    [],
  );
  expect([summary.min, summary.max]).toEqual([values[0], values.at(-1)]);
  expect(summary.mean / mean(values)).toBeCloseTo(1, 10);
});

test("the figures match a plain calculation, and are the same however jobs are cut", () => {
  const property = fc.property(
    fc.integer({ min: 2, max: 15_000 }),
    fc.integer({ min: 2, max: 9000 }),
    (length, distinct) => {
      const values = upTo(length, (i) => ((i * i * 31 + i) % distinct) / 3 - 50);
      const summary = summaryOf(values);
      expect(summary.mean).toBeCloseTo(mean(values), 8);
      expect(summary.sd).toBeCloseTo(sampleStandardDeviation(values), 8);
      expect(summaryOf(values, 3)).toEqual(summary);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 40 });
});
