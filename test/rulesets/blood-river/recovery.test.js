import { expect, test } from "vitest";
import { enumerate, meanOf } from "../../support/dice.js";
import { prepared, scripted } from "../../support/play.js";

const MODEL = "blood-river/recovery";

test.each([
  [{}, 20, 7.5],
  [{ wounds: 7 }, 14, 5],
  [{ tended: true }, 10, 5],
  [{ tended: true, tending_adds: true }, 7, 2.5],
  [{ wounds: 0 }, 0, 0],
])("with %j he is whole in %i days, for $%f", (set, days, cost) => {
  expect(scripted(MODEL, set, {})).toMatchObject({ days, cost });
});

test("a tonic that works heals d4, and each costs $2 whether it does or not", () => {
  const out = scripted(MODEL, { tonics: 3 }, { tonic: [0, 1, 0], healing: [3] });
  expect(out).toMatchObject({ tonic_hp: 3, days: 14, cost: 6 + 5 });
});

test("tonics heal no more than his wounds", () => {
  expect(scripted(MODEL, { wounds: 2, tonics: 2 }, { tonic: [1], healing: [4] })).toMatchObject({
    tonic_hp: 2,
    days: 0,
    cost: 4,
  });
});

test("a tonic works one time in five, so it saves a day on average", () => {
  expect(meanOf(enumerate(prepared(MODEL, { tonics: 2 })), (out) => out.days)).toBeCloseTo(20 - 2, 12);
});

test("a job loses a day's pay for each day", () => {
  expect(scripted(MODEL, { job: "fireman" }, {}).lost_pay).toBe(26.6);
});
