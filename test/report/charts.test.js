import { compile } from "vega-lite";
import { describe, expect, test } from "vitest";
import { picturesOf } from "../../src/cli/pictures.ts";
import { odds, toCharts } from "../../src/index.ts";
import { play } from "../support/play.js";

const model = "boot-hill/court";
const fees = (count) => ({ from: 0, to: (count - 1) * 100, step: 100 });
const chartsOf = async (scenario) => toCharts(await play({ model, trials: 500, ...scenario })).charts;
const textsIn = (svg) => [...svg.matchAll(/>([^<]+)<\/t(?:ext|span)>/g)].map(([, text]) => text);

function complaintsAbout(spec) {
  const said = [];
  const note = (...words) => said.push(words.join(" "));
  compile(spec, { logger: { level() {}, warn: note, error: note, info() {}, debug() {} } });
  return said;
}

describe("the automatic charts fit the question, and Vega-Lite takes them without complaint", () => {
  test.each([
    [
      "one case",
      { report: ["sentence", "fine", "acquitted"] },
      ["sentence-distribution", "fine-distribution", "acquitted-distribution"],
    ],
    [
      "variants",
      { variants: { b: { lawyer_fee: 100 } }, report: ["days", "sentence"] },
      ["days-distribution", "days-difference", "sentence-distribution", "sentence-difference"],
    ],
    [
      "one sweep",
      { sweep: { lawyer_fee: fees(5) }, report: ["acquitted", "sentence"] },
      ["acquitted-line", "sentence-heatmap"],
    ],
    ["a sweep of names", { sweep: { crime: ["assault", "arson"] }, report: ["fine"] }, ["fine-line"]],
    [
      "two sweeps",
      { sweep: { lawyer_fee: fees(9), damages: [0, 50] }, against: { lawyer_fee: 0 }, report: ["fine"] },
      ["fine-line", "fine-difference"],
    ],
    ["two long sweeps", { sweep: { lawyer_fee: fees(9), damages: fees(8) }, report: ["fine"] }, ["fine-heatmap"]],
    ["nothing that varies", { set: { justified: true }, report: ["fine", "days"] }, ["fine-distribution"]],
  ])("%s", async (_, scenario, names) => {
    const charts = await chartsOf(scenario);
    expect(charts.map(({ name }) => name)).toEqual(names);
    expect(charts.flatMap(({ spec }) => complaintsAbout(spec))).toEqual([]);
  });
});

test("a line has its band, its units and the reported means", async () => {
  const results = await play({ model, sweep: { lawyer_fee: fees(3) }, report: ["acquitted"] });
  const { spec } = toCharts(results).charts[0];
  expect(spec.layer.map(({ mark }) => mark.type)).toEqual(["area", "line", "point"]);
  expect(spec.data.values.map(({ x, mean }) => [x, mean])).toEqual(
    results.cases.map(({ sweep, outcomes }) => [sweep.lawyer_fee, outcomes.acquitted.mean]),
  );
  expect(textsIn((await picturesOf(spec)).svg)).toEqual(
    expect.arrayContaining(["$200", "30%", "lawyer_fee ($)", "chance of acquitted (%)"]),
  );
});

test("categories keep their table's order", async () => {
  const [{ spec }] = await chartsOf({ report: ["sentence"] });
  const texts = textsIn((await picturesOf(spec)).svg);
  expect(texts.slice(texts.indexOf("innocent")).slice(0, 4)).toEqual([
    "innocent",
    "overnight",
    "run-out-of-town",
    "fine-50",
  ]);
});

test("at-least and at-most add up the distribution", async () => {
  const table = { "1-10": { sentence: "low", fine: 1 }, "11-20": { sentence: "high", fine: 5 } };
  const results = await play({
    model,
    set: { sentences: table },
    charts: ["at-least", "at-most"].map((kind) => ({ kind, outcome: "fine" })),
  });
  const [low, high] = results.cases[0].outcomes.fine.distribution.map(({ p }) => p);
  const points = toCharts(results).charts.map(({ spec }) => spec.data.values.map(({ x, p }) => [x, p]));
  expect(points).toEqual([
    [
      [1, 1],
      [5, high],
    ],
    [
      [1, low],
      [5, 1],
    ],
  ]);
});

test.each(["3d6", "100d6", "d1000000 / 7", "d10 * 0.1", "d[0, 30, 500]", "-d200 * 5"])(
  "the bars of %s hold all of its chance",
  async (formula) => {
    const { spec } = toCharts(await odds(formula)).charts[0];
    expect(spec.data.values.reduce((total, { p }) => total + p, 0)).toBeCloseTo(1, 2);
    expect(spec.data.values.length).toBeLessThanOrEqual(120);
  },
);

test("a chart keeps to 12 series and 24 panels, and says so", async () => {
  const sweep = { lawyer_fee: fees(2), damages: fees(13), purse: fees(25) };
  const [{ spec }] = await chartsOf({
    trials: 20,
    sweep,
    charts: [{ kind: "line", outcome: "fine", x: "lawyer_fee", by: "damages" }],
  });
  expect(["series", "panel"].map((field) => new Set(spec.data.values.map((row) => row[field])).size)).toEqual([12, 24]);
  expect(spec.title.subtitle.join(" ")).toMatch(/Showing 12 of 13 series.*Showing 24 of 25 panels/);
});

test("users' text stays text in an SVG", async () => {
  const name = 'a.b "c" \\ </text><script>';
  const charts = await chartsOf({
    title: name,
    variants: { [name]: { lawyer_fee: 100 } },
    sweep: { damages: [0, 9] },
    report: ["fine"],
  });
  for (const { spec } of charts) {
    const { svg } = await picturesOf(spec);
    expect(svg).not.toContain("<script");
    expect(textsIn(svg)).toContain('a.b "c" \\ &lt;/text&gt;&lt;script&gt;');
  }
});

test("a PNG has its text", async () => {
  // The same letters in another order take the same room, so only the drawn glyphs can differ.
  const png = async (title) =>
    Buffer.from((await picturesOf((await chartsOf({ title, report: ["fine"] }))[0].spec)).png);
  const [ab, again, ba] = [await png("ab"), await png("ab"), await png("ba")];
  expect(ab.subarray(1, 4).toString()).toBe("PNG");
  expect([ab.equals(again), ab.equals(ba)]).toEqual([true, false]);
});

test("sweeps that where pairs off share one line, with no empty panels", async () => {
  const sweep = { lawyer_fee: [0, 100, 200], damages: [0, 10, 20] };
  const charts = [{ kind: "line", outcome: "fine", x: "lawyer_fee" }];
  const [{ spec }] = await chartsOf({ sweep, where: "lawyer_fee == 10 * damages", charts });
  expect(spec.facet).toBeUndefined();
  expect(spec.title.subtitle.join(" ")).toContain("damages changes with lawyer_fee.");
});

test("the axis of a chance has no label past 100%", async () => {
  const [{ spec }] = await chartsOf({
    variants: { plain: {}, sure: { verdict_roll: 1 } },
    sweep: { crime: ["assault", "arson"] },
    report: ["acquitted"],
  });
  const shares = textsIn((await picturesOf(spec)).svg).filter((text) => /^.?\d+%$/.test(text));
  expect(shares).toContain("80%");
  expect(shares.filter((text) => !(parseInt(text, 10) <= 100))).toEqual([]);
});
