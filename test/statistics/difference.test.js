import * as fc from "fast-check";
import { mean } from "simple-statistics";
import { expect, test } from "vitest";
import { numberSpread, shareSpreads, verdictOn } from "../../src/statistics/difference.ts";
import { emptyPair, mergePair, pairBatch } from "../../src/statistics/pair-tally.ts";

function paired(kind, ours, theirs) {
  const Column = kind === "number" ? Float64Array : Uint16Array;
  const [total, part] = [emptyPair({ kind }), emptyPair({ kind })];
  for (let at = 0; at < ours.length; at += 7) {
    const [x, y] = [ours, theirs].map((side) => Column.from(side.slice(at, at + 7)));
    pairBatch(part, x, y, x.length);
  }
  mergePair(total, part);
  return total;
}

/** The delta method from its definition: the sum of each trial's squared pull on the difference. */
function deltaVariance(ours, theirs) {
  const pulls = (side) => {
    const set = side.filter((value) => !Number.isNaN(value));
    return side.map((value) => (Number.isNaN(value) ? 0 : (value - mean(set)) / set.length));
  };
  const [a, b] = [pulls(ours), pulls(theirs)];
  return a.reduce((sum, pull, i) => sum + (pull - b[i]) ** 2, 0);
}

const trialsOf = (value) => fc.array(fc.tuple(value, value), { maxLength: 60 });
const columnsOf = (trials) => [0, 1].map((side) => trials.map((trial) => trial[side]));
const countSet = (side) => side.filter((value) => !Number.isNaN(value)).length;

test("with every trial counted, it is the paired standard error", () => {
  // The gaps are 1, 1, 3 and -1: their variance is 8/3.
  const spread = numberSpread(paired("number", [5, 7, 13, 0], [4, 6, 10, 1]));
  expect(spread.error).toBeCloseTo(Math.sqrt(8 / 3 / 4), 12);
});

test("a small gap between large numbers isn't lost", () => {
  const theirs = Array.from({ length: 100 }, (_, i) => i * 1e9);
  const spread = numberSpread(
    paired(
      "number",
      theirs.map((value, i) => value + (i % 2)),
      theirs,
    ),
  );
  expect(spread.error).toBeCloseTo(Math.sqrt(0.25 / 99), 9);
});

test("numbers with unset trials follow the delta method", () => {
  const property = fc.property(
    trialsOf(fc.option(fc.integer({ min: -50, max: 50 }), { nil: NaN, freq: 3 })),
    (trials) => {
      const [ours, theirs] = columnsOf([[1, 2], [4, 3], ...trials]);
      const count = Math.min(countSet(ours), countSet(theirs));
      const expected = (deltaVariance(ours, theirs) * count) / (count - 1);
      expect(numberSpread(paired("number", ours, theirs)).error ** 2).toBeCloseTo(expected, 8);
    },
  );
  fc.assert(property, { seed: 4 });
});

test("shares with unset trials follow it too, with Wilson's imagined trials added", () => {
  const property = fc.property(trialsOf(fc.nat(2)), (trials) => {
    const codes = columnsOf([[1, 2], ...trials]);
    const [ours, theirs] = codes.map((side) => side.map((code) => (code === 0 ? NaN : code - 1)));
    const imagined = (1.959964 ** 2 / 2) * (countSet(ours) ** -2 + countSet(theirs) ** -2);
    expect(shareSpreads(paired("flag", ...codes))[1].error ** 2).toBeCloseTo(deltaVariance(ours, theirs) + imagined, 5);
  });
  fc.assert(property, { seed: 5 });
});

test("a verdict needs more evidence the more comparisons there are", () => {
  const spread = { of: "share", error: 1, count: 1000, differed: 500 };
  // The cut-offs are 1.96 for one comparison, and 2.81 for ten.
  expect([1.9, 2, -2].map((gap) => verdictOn(gap, spread, 0.05))).toEqual(["undecided", "higher", "lower"]);
  expect([2.8, 2.82].map((gap) => verdictOn(gap, spread, 0.05 / 10))).toEqual(["undecided", "higher"]);
});

test("a number that differed in under 30 trials gets no verdict", () => {
  expect(verdictOn(9, { of: "number", error: 1, count: 1000, differed: 29 }, 0.05)).toBe("undecided");
});
