import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SeededBox } from "../../../src/chance/seeded-box.ts";
import { enumerate, meanOf } from "../../support/dice.js";
import { prepared, scripted } from "../../support/play.js";

const MODEL = "city-watch/case";
const chanceOf = (set, fate) => meanOf(enumerate(prepared(MODEL, set)), (out) => out.fate === fate);

function trials(model, set, count) {
  const box = new SeededBox("case");
  const trial = prepared(model, set)(box);
  return Array.from({ length: count }, (_, i) => (box.startTrial(i), trial()));
}

test("one who goes quietly gets the very trial that the court would give him", () => {
  const set = { "defense.barrister_fee": 400, bribe: 100, morals: "evil", reprieve_chances: "d2", debt_charge: 0.5 };
  expect(trials(MODEL, { ...set, tactic: "submit" }, 200)).toMatchObject(trials("city-watch/court", set, 200));
});

test("a patrol that can't return plays the very arrest", () => {
  expect(trials(MODEL, { most_returns: 0 }, 200)).toMatchObject(trials("city-watch/arrest", {}, 200));
});

test.each(
  ["lawful", "neutral", "chaotic"].flatMap((order) => ["good", "neutral", "evil"].map((morals) => [order, morals])),
)("a quiet petty thief in a %s %s city is punished as often as the parts say", (order, morals) => {
  // A chaotic watch comes at 60%, or else a mob at 50%, and then 30% are let go.
  const held = order === "chaotic" ? (0.6 + 0.4 * 0.5) * 0.7 : 1;
  const convicted = { good: 0.8, neutral: 0.9, evil: 0.95 }[morals];
  expect(chanceOf({ order, morals, crime: "petty-theft", tactic: "submit" }, "punished")).toBeCloseTo(
    held * convicted,
    12,
  );
});

describe("in a chaotic city", () => {
  const QUIET = { order: "chaotic", tactic: "submit", obvious_verdict: "innocent" };

  test("a mob may lynch a felon", () => {
    expect(chanceOf(QUIET, "lynched")).toBeCloseTo(0.4 * 0.5 * 0.25, 12);
  });

  test("friends in the watch get him let go", () => {
    expect(chanceOf({ ...QUIET, friends_in_watch: true }, "released")).toBeCloseTo((0.6 + 0.4 * 0.5 * 0.75) * 0.8, 12);
  });
});

describe("resisting", () => {
  /** He strikes the weakest of four once, is never hit, and then submits. */
  const BRAWL = {
    crime: "brawling",
    patrol: { count: 4, hp: 5 },
    tactic: 'if round == 1 then "fight" else "submit"',
    initiative_roll: 1,
    attack_roll: "if is_suspect then 99 else -99",
    suspects_strike: "weakest",
    obvious_verdict: "innocent",
    felony_wait: 1,
    petty_wait: 1,
  };
  const striking = (weapon, damage, set) => ({
    ...BRAWL,
    suspects: { weapon },
    [`weapons.${weapon}.damage`]: damage,
    ...set,
  });

  test.each([
    [striking("fist", 1), "evading-justice"],
    [striking("dagger", 1), "assault"],
    [striking("dagger", 15, { morale_roll: 1 }), "murder"],
    [striking("fist", 1, { crime: "theft" }), "theft"],
    [striking("fist", 1, { "charge_for.resisting": "none" }), "brawling"],
  ])("he is tried on the gravest charge: %#", (set, charge) => {
    expect(scripted(MODEL, set, {}).charge).toBe(charge);
  });

  test("a patrol that withdraws comes back stronger, unless he has slipped away", () => {
    const set = striking("dagger", 5, { morale_roll: 70, tactic: 'if foes == 4 then "fight" else "submit"' });
    expect(scripted(MODEL, set, { "slip away": [0] })).toMatchObject({
      patrols: 2,
      fate: "acquitted",
      patrol_losses: 1,
    });
    expect(scripted(MODEL, set, { "slip away": [1] })).toMatchObject({ patrols: 1, fate: "escaped" });
  });
});

test("every suspect is accounted for, and a fine makes and loses no gold", () => {
  const scenes = fc.record({
    suspects: fc.record({ count: fc.integer({ min: 1, max: 5 }), level: fc.integer({ min: 1, max: 8 }) }),
    tactic: fc.constantFrom("fight", "run", "submit"),
    order: fc.constantFrom("lawful", "neutral", "chaotic"),
    morals: fc.constantFrom("good", "neutral", "evil"),
    crime: fc.constantFrom("smuggling", "theft", "brawling"),
    assets: fc.nat(400),
    family_funds: fc.nat(100),
  });
  const property = fc.property(scenes, (set) => {
    for (const out of trials(MODEL, set, 10)) {
      expect(out.suspects_arrested + out.suspects_free + out.suspects_killed).toBe(set.suspects.count);
      expect(out.assets_left + out.fine_paid - out.family_paid).toBeCloseTo(set.assets, 9);
      expect(out.fine_paid).toBeLessThanOrEqual(out.fine);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 60 });
});
