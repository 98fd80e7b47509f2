import { afterEach, expect, test, vi } from "vitest";
import { builtIns } from "../../src/rulesets/index.ts";
import { inlineExecutor } from "../../src/study/executor.ts";
import { sharpening } from "../../src/study/sharpen.ts";
import { answer, read } from "../support/play.js";

const court = { model: "boot-hill/court", variants: { lawyer: { lawyer_fee: 300 } }, report: ["acquitted"] };

/** On a clock that only trials move, by `msATrial` each. */
async function watched(scenario, msATrial) {
  const [inline, early] = [inlineExecutor(builtIns), []];
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  const play = (job, signal) => ((now += (job.to - job.from) * msATrial), inline.play(job, signal));
  const last = await sharpening(read(scenario), { ...inline, play }, {}, (results) => early.push(results));
  vi.restoreAllMocks();
  return { last, trials: early.map(({ cases }) => cases[0].trials) };
}

afterEach(() => vi.restoreAllMocks());

test("a slow run shows ever longer ones first, and ends as a plain run does", async () => {
  const scenario = { ...court, method: "sample", trials: 10_000 };
  const { last, trials } = await watched(scenario, 10);
  expect(trials).toEqual([40, 160, 640]);
  expect(last).toEqual(await answer(scenario));
});

test("a quick run, or an exact one, has no early figures", async () => {
  expect((await watched({ ...court, method: "sample" }, 0.001)).trials).toEqual([]);
  expect(await watched(court, 10)).toEqual({ last: await answer(court), trials: [] });
});

test("a condition that too few early trials meet doesn't fail the run", async () => {
  const scenario = { script: "outcome roll = d500", given: "roll == 1", method: "sample", trials: 50_000 };
  expect((await watched(scenario, 10)).last).toEqual(await answer(scenario));
});

test.each([
  ["a script", { script: "a = 40; b = 40\nwhile a > 0 and b > 0 { a -= d4; b -= 2d2 }\noutcome win = a > 0" }],
  ["a model", { model: "boot-hill/court", sweep: { lawyer_fee: { from: 0, to: 500, step: 50 } } }],
])("a slow solve of %s has sampled figures meanwhile, which leave it as it would be", async (_kind, scenario) => {
  const [wanted, early, soon] = [await answer(scenario), [], setTimeout];
  // Every step seems long, and every wait is over at once.
  let now = Date.now() * 1e3;
  vi.spyOn(performance, "now").mockImplementation(() => (now += 100));
  vi.spyOn(globalThis, "setTimeout").mockImplementation((then, _ms, value) => soon(then, 0, value));
  const last = await sharpening(read(scenario), inlineExecutor(builtIns), {}, ({ method }) => early.push(method));
  expect([early, last]).toEqual([["sample"], wanted]);
  expect(last.method).toBe("exact");
});
