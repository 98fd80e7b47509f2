import { expect, test } from "vitest";
import { enumerate, meanOf } from "../../support/dice.js";
import { prepared, read, scripted } from "../../support/play.js";

const MODEL = "boot-hill/vigilantes";
const judged = (roll, set) => scripted(MODEL, set, { "mob belief": [1], "mob fate": [roll] });
const believed = (set) => meanOf(enumerate(prepared(MODEL, set)), (out) => !out.released);

test.each([
  [[1, 4], "banished"],
  [[5, 8], "dispossessed"],
  [[9, 15], "beaten"],
  [[16, 20], "killed"],
])("rolls of %j are %s", (rolls, fate) => {
  const expected = { fate, killed: fate === "killed", loses_property: fate === "dispossessed", released: false };
  expect(rolls.map((roll) => judged(roll))).toEqual([expected, expected]);
});

test("a mob that doesn't think him guilty lets him go, with no roll", () => {
  expect(scripted(MODEL, {}, { "mob belief": [0] })).toMatchObject({ fate: "released", killed: false });
});

test("the judge's modifier moves the roll, and the ends of the table hold", () => {
  expect(judged(13, { judge_modifier: 3 }).fate).toBe("killed");
  expect(judged(20, { judge_modifier: 3 }).fate).toBe("killed");
  expect(judged(1, { judge_modifier: -3 }).fate).toBe("banished");
});

test.each([
  [0, "points", 0.8],
  [3, "points", 0.5],
  [8, "points", 0],
  [9, "points", 0],
  [3, "share", 0.5832],
])("with %i advocates who each take %s, the mob believes at %f", (advocates, advocates_take, odds) => {
  expect(believed({ advocates, advocates_take })).toBeCloseTo(odds, 12);
});

test("an accusation has no effect, and says so unless a formula reads it", () => {
  const set = { accusation: "arson" };
  expect(read({ model: MODEL, set }).warnings[0].message).toMatch(/no effect/i);
  const fate_roll = 'd20 + 5 * (accusation == "arson")';
  expect(read({ model: MODEL, set: { ...set, fate_roll } }).warnings).toEqual([]);
});
