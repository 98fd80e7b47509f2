import { describe, expect, test } from "vitest";
import { enumerate, meanOf } from "../../support/dice.js";
import { prepared, scripted } from "../../support/play.js";

const MODEL = "boot-hill/outlaw";
/** Each job is worth $400 a head, and 4 riders always catch up. */
const SCENE = { haul_roll: 1600, first_riders: 4, quarry_horse: "poor", posse_horse: "excellent", jobs: 3 };
const career = (set, rolls) => scripted(MODEL, { ...SCENE, ...set }, rolls);
const TAKEN_THIRD = { fight: [0, 0, 1], shot: [0] };
const inCourt = (set, verdict, more) => career(set, { ...TAKEN_THIRD, "mob comes": [0], verdict: [verdict], ...more });
const byMob = (fate) => career({}, { ...TAKEN_THIRD, "mob comes": [1], "mob belief": [1], "mob fate": [fate] });

test("he retires with his share of each job, and the rewards add up", () => {
  expect(career({}, { fight: [0, 0, 0] })).toMatchObject({
    ending: "retired",
    jobs_done: 3,
    money_kept: 500 + 1200,
    reward: 1500,
    captors_paid: 0,
  });
  expect(career({ role: "member", retires: "loot >= 800" }, { fight: [0, 0] })).toMatchObject({
    jobs_done: 2,
    reward: 200,
  });
});

test("shot dead, he keeps nothing, and earns his captors half", () => {
  const out = career({}, { fight: [0, 1], shot: [1] });
  expect(out).toMatchObject({ ending: "shot", died: true, jobs_done: 2, money_kept: 0, captors_paid: 500 });
});

describe("in court", () => {
  test("a conviction earns the whole reward, and an acquittal none", () => {
    expect(inCourt({}, 10)).toMatchObject({ ending: "sentenced", captors_paid: 1500, money_kept: 500 + 400 - 200 });
    expect(inCourt({}, 6)).toMatchObject({ ending: "acquitted", captors_paid: 0, money_kept: 900 });
  });

  test("only clean money pays the lawyer", () => {
    const set = { clean_money: 100, lawyer_fee: 500 };
    expect(inCourt(set, 11)).toMatchObject({ fee_paid: 100, sentence: "fine-200" });
    expect(inCourt({ ...set, lawyer_takes_stolen: true }, 11)).toMatchObject({ fee_paid: 500, ending: "acquitted" });
  });

  test("robbery can't hang him, but a murder on any job can", () => {
    expect(inCourt({}, 19, { days: [1] })).toMatchObject({ sentence: "prison-long", days: 730, penitentiary: true });
    const out = inCourt({ murder: "chance(10%)" }, 19, { murder: [1, 0, 0] });
    expect(out).toMatchObject({ ending: "executed", reward: 1750, money_kept: 0 });
  });
});

test.each([
  [1, { ending: "punished-by-mob", money_kept: 900, captors_paid: 0 }],
  [5, { ending: "punished-by-mob", money_kept: 0, captors_paid: 0 }],
  [16, { ending: "killed-by-mob", money_kept: 0, captors_paid: 750, died: true }],
])("a mob that rolls %i leaves %j", (fate, expected) => {
  expect(byMob(fate)).toMatchObject(expected);
});

test("his chance of dying is the product of the parts' chances", () => {
  // Taken in one of three even fights; then shot, or else met by a mob that believes and kills.
  const died = (1 - 0.5 ** 3) * (0.25 + 0.75 * 0.2 * 0.8 * 0.25);
  expect(meanOf(enumerate(prepared(MODEL, SCENE)), (out) => out.died)).toBeCloseTo(died, 12);
});
