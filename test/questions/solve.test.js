import { describe, expect, test } from "vitest";
import { toCharts } from "../../src/report/charts/charts.ts";
import { toCsv } from "../../src/report/csv.ts";
import { toText } from "../../src/report/terminal.ts";
import { answer, play, problemsOf } from "../support/play.js";

const COURT = { model: "boot-hill/court", derive: { cost: "fee_paid + fine + days + executed * 10000" } };
const FEES = { vary: "lawyer_fee", from: 0, to: 1000, step: 100 };
/** A six turns up within `rolls` tries with the chance 1 − (5/6)^rolls, which passes a half at 4. */
const SIXES = { params: { rolls: 1, sides: 6 }, script: "outcome seen = (rolls)d(sides)cs=1 > 0" };
const TRIES = { vary: "rolls", from: 1, to: 12 };

describe.each([
  ["exact", answer],
  ["sampled", (scenario) => play({ ...scenario, trials: 20_000 })],
])("%s", (method, run) => {
  // Each $100 is a point off the d20, up to five. The chance of acquittal is 30% and 5 more for each.
  test("the best fee", async () => {
    const results = await run({ ...COURT, solve: { ...FEES, minimize: "cost" } });
    expect(results.solve).toMatchObject([{ variant: "base", sweep: {}, value: 500, plausible: [500] }]);
    expect(results.cases.map(({ sweep }) => sweep.lawyer_fee)).toHaveLength(11);
    expect(toText(results)).toContain("The best lawyer_fee is $500");
    expect(toCsv(results)["solve.csv"]).toContain("base,lawyer_fee,500,500,cost,");
    expect(toCharts(results).charts[0].spec.data.values.filter((row) => row.answer)).toMatchObject([{ x: 500 }]);
  });

  test("ties go to the first, and all are plausible", async () => {
    const results = await run({ ...COURT, solve: { ...FEES, maximise: "acquitted" } });
    expect(results.solve[0]).toMatchObject({ value: 500, plausible: [500, 600, 700, 800, 900, 1000] });
    expect(toText(results)).toMatch(/\$600 to \$1,000 do just as well|can't rule out \$600 to \$1,000/);
  });

  test("a target that is met, and one that isn't", async () => {
    const met = await run({ ...COURT, solve: { ...FEES, target: { "sentence.innocent": "50%" } } });
    expect(met.solve[0]).toMatchObject({ value: 400, plausible: [400] });
    expect(met.solve[0].missed).toBeUndefined();
    const missed = await run({ ...COURT, solve: { ...FEES, target: { acquitted: "90%" } } });
    expect(toText(missed)).toContain("No lawyer_fee from $0 to $1,000 brings acquitted near 90%. The nearest is $500");
  });

  test("the first value, for each point of a sweep, or never", async () => {
    const results = await run({ ...SIXES, sweep: { sides: [6, 10, 100] }, solve: { ...TRIES, first: "seen >= 50%" } });
    expect(results.solve.map(({ sweep, value, plausible }) => [sweep, value, plausible])).toEqual([
      [{ sides: 6 }, 4, [4]],
      [{ sides: 10 }, 7, [7]],
      [{ sides: 100 }, null, [null]],
    ]);
    expect(toText(results)).toContain("sides 100: seen >= 50% holds for no rolls from 1 to 12.");
    const [{ mean, low, high }] = results.solve[0].measured;
    expect(Math.abs(mean - (1 - (5 / 6) ** 4))).toBeLessThan(high - low + 1e-12);
    expect(mean === results.cases[3].outcomes.seen.mean).toBe(method === "exact");
  });

  test("where a lawyer stops paying for himself", async () => {
    const scenario = {
      ...COURT,
      sweep: { lawyer_fee: { from: 0, to: 3000, step: 500 } },
      against: { lawyer_fee: 0 },
      report: ["cost"],
    };
    const exact = await answer(scenario);
    const saved = exact.cases[0].outcomes.cost.mean - (exact.cases[1].outcomes.cost.mean - 500);
    const { crossings } = await run(scenario);
    expect(crossings).toMatchObject([{ outcome: "cost", along: "lawyer_fee", becomes: "higher" }]);
    expect([crossings[0].after < saved, saved < crossings[0].by]).toEqual([true, true]);
    expect(Math.abs(crossings[0].about - saved)).toBeLessThan(method === "exact" ? 1e-6 : 100);
  });
});

test("a chance of exactly a half is at least 50%, though a loop leaves a little unresolved", async () => {
  const script = "r = 1\nwhile r == 1 { r = d5 }\noutcome win = r <= n";
  const { solve } = await answer({
    params: { n: 1 },
    script,
    solve: { vary: "n", from: 1, to: 5, first: "win >= 50%" },
  });
  expect(solve[0].value).toBe(3);
});

test("sampled, a value on the very edge leaves its neighbour plausible", async () => {
  const { solve } = await play({ ...SIXES, set: { sides: 2 }, solve: { ...TRIES, first: "seen >= 75%" } });
  expect(solve[0].plausible).toEqual([2, 3]);
});

test("first can read a category's shares, a series and the parameters", async () => {
  const script = 'outcome side = if d10 <= n then "heads" else "tails"\noutcome line[2] = n * d2';
  const ask = async (first) =>
    (await answer({ params: { n: 1, bar: 9 }, script, solve: { vary: "n", from: 1, to: 10, first } })).solve[0].value;
  expect([await ask("side.heads > side.tails"), await ask("line[2] >= bar"), await ask("line[3] > 0")]).toEqual([
    6,
    6,
    null,
  ]);
});

test("the best value at the end of its range says that a better may lie past it", async () => {
  expect(toText(await answer({ ...SIXES, solve: { ...TRIES, maximize: "seen" } }))).toContain(
    "a better value may lie past it",
  );
});

test("at the baseline itself, a change of sign is no news", async () => {
  const { crossings, differences } = await answer({ ...SIXES, sweep: { rolls: [1, 2, 3] }, against: { rolls: 2 } });
  expect([crossings, differences.map(({ verdict }) => verdict)]).toEqual([undefined, ["lower", "higher"]]);
});

test.each([
  [{ ...TRIES }, /just one of target, minimize, maximize or first/],
  [{ ...TRIES, minimize: "seen", first: "seen > 0" }, /just one of/],
  [{ from: 1, to: 2, minimize: "seen" }, /needs a parameter to vary/],
  [{ vary: "rolls", minimize: "seen" }, /needs "from" and "to"/],
  [{ ...TRIES, vary: "rols", minimize: "seen" }, /no parameter "rols"/],
  [{ ...TRIES, by: 2, minimize: "seen" }, /no part of solve "by"/],
  [{ ...TRIES, to: 1e6, minimize: "seen" }, /10,000 at most/],
  [{ ...TRIES, first: "seen" }, /compare it with something: seen >= 50%/],
  [{ ...TRIES, first: "seen > d6" }, /can't roll dice/],
  [{ ...TRIES, first: "sen > 1" }, /Did you mean "seen"/],
  [{ ...TRIES, target: { seen: 50 } }, /write 50%/],
])("solve: %j is refused", (solve, message) => {
  expect(problemsOf({ ...SIXES, solve }).map((problem) => problem.message)).toEqual([expect.stringMatching(message)]);
});

test("a path can't be both swept and solved for", () => {
  const problems = problemsOf({ ...SIXES, sweep: { rolls: [1] }, solve: { ...TRIES, minimize: "seen" } });
  expect(problems[0].message).toMatch(/take it out of sweep/);
});
