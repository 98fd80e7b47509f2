// Faro, monte and the house's games, and what holds at every table.
import * as fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { SeededBox } from "../../../src/chance/seeded-box.ts";
import { Seat } from "../../../src/rulesets/boot-hill/gambling/seats.ts";
import { enumerate, meanOf } from "../../support/dice.js";
import { prepared, problemsOf, read, scripted } from "../../support/play.js";

const [FARO, MONTE, HOUSE] = ["faro", "monte", "house-game"].map((name) => `boot-hill/${name}`);
const oneHand = (model, set, outcome) =>
  meanOf(enumerate(prepared(model, { hands: 1, ...set })), (out) => out[outcome]);
const warnings = (model, set) => read({ model, set }).warnings.map(({ message }) => message);

describe("faro", () => {
  const hand = (player, dealer, set, more) =>
    scripted(FARO, { hands: 1, ...set }, { "player hand die": [player], "dealer hand die": [dealer], ...more });

  test("the player wins a wager by beating the dealer, and the house takes ties", () => {
    expect([11, 10, 9].map((roll) => hand(roll, 10).net)).toEqual([5, -5, -5]);
  });

  test("skill 15 and a roll of 8 make 12, for either side", () => {
    expect([11, 12].map((dealer) => hand(8, dealer, { "player.skill": 15 }).net)).toEqual([5, -5]);
    expect([12, 13].map((player) => hand(player, 8, { "dealer.skill": 15 }).net)).toEqual([-5, 5]);
  });

  test("the house's edge is the 20 ties in 400, and skill 15 wins 246 of them", () => {
    expect(oneHand(FARO, {}, "net")).toBeCloseTo((-5 * 20) / 400, 12);
    expect(oneHand(FARO, { "player.skill": 15 }, "hands_won")).toBeCloseTo(246 / 400, 12);
  });

  test("a dealer who is caught cheating repays the player", () => {
    const rolls = { "dealer second hand die": [19], "dealer sleight": [13], "player eyes": [10] };
    const out = hand(15, 14, { hands: 9, dealer: { skill: 12, cheat: true } }, rolls);
    expect(out).toMatchObject({ other_caught: true, hands_won: 0, hands_played: 1, net: 0, house_net: 0 });
  });

  const others = { "other player 1 hand die": [18], "other player 2 hand die": [3] };

  test("further players each settle with the house", () => {
    expect(hand(12, 10, { other_players: { count: 2 } }, others)).toMatchObject({ net: 5, house_net: -5 });
  });

  test("where the house stakes one wager, the best hand takes them all", () => {
    const set = { other_players: { count: 2 }, house_stakes: "one-wager" };
    expect(hand(19, 10, set, others)).toMatchObject({ net: 15, house_net: -5 });
    expect(hand(18, 10, set, others)).toMatchObject({ net: 5, house_net: -5 });
    expect(hand(18, 18, set, others)).toMatchObject({ net: -5, house_net: 15 });
  });

  test("winners share what a broken bank has, and the night ends", () => {
    const set = { hands: 9, other_players: {}, "dealer.bankroll": 6 };
    const out = hand(12, 10, set, { "other player 1 hand die": [18] });
    expect(out).toMatchObject({ net: 3, house_net: -6, hands_played: 1 });
  });
});

describe("monte", () => {
  test("the player wins a wager from each opponent, and checks at +3", () => {
    const out = scripted(MONTE, { hands: 2, opponents: { count: 3 } }, { "player sleight": [13, 13] });
    expect(out).toMatchObject({ net: 30, caught: false });
  });

  test("a failure gives opponents and onlookers their checks, and a catch costs him his winnings", () => {
    const rolls = { "player sleight": [14, 14], "opponent 1 eyes": [11, 11], "onlooker 1 eyes": [11, 10] };
    expect(scripted(MONTE, { onlookers: {} }, rolls)).toMatchObject({ caught: true, hands_played: 2, net: 0 });
  });

  test("on the other reading, a failure exposes him at once", () => {
    expect(scripted(MONTE, { failed_check: "exposed" }, { "player sleight": [14] }).caught).toBe(true);
  });

  test("at skill 12 he is caught in one round of eight", () => {
    expect(oneHand(MONTE, { "player.skill": 12 }, "caught")).toBeCloseTo((5 / 20) * (10 / 20), 12);
  });

  test("needs an opponent", () => {
    expect(problemsOf({ model: MONTE, set: { opponents: [] } })[0].message).toMatch(/at least one opponent/);
  });
});

describe("the house's games", () => {
  const CROOKED = { house: { skill: 20, cheat: true } };

  test("a double-zero wheel keeps 2 wagers in 38, and 3 on the top line", () => {
    for (const bet of ["red", "dozen", "six-line", "corner", "street", "split", "single-number"]) {
      expect(oneHand(HOUSE, { bet, wager: 38 }, "net")).toBeCloseTo(-2, 9);
    }
    expect(oneHand(HOUSE, { bet: "top-line", wager: 38 }, "net")).toBeCloseTo(-3, 9);
  });

  test("a cheating house plays each bet twice, and keeps what suits it", () => {
    expect(oneHand(HOUSE, CROOKED, "hands_won")).toBeCloseTo((18 / 38) ** 2, 12);
  });

  test("a caught house repays the player", () => {
    const rolls = { "honest spin": [1], "rigged spin": [38], "house sleight": [11], "player eyes": [1] };
    expect(scripted(HOUSE, { house: { skill: 10, cheat: true } }, rolls)).toMatchObject({ caught: true, net: 0 });
  });

  test("keno draws without replacement", () => {
    // Of the 1,581,580 ways to mark 4 of 80, these hold 2, 3 and 4 of the 20 that are drawn.
    const returned = (190 * 1770 + 4 * 1140 * 60 + 120 * 4845) / 1_581_580;
    expect(oneHand(HOUSE, { game: "keno", wager: 1 }, "net")).toBeCloseTo(returned - 1, 12);
  });

  test("only the house may cheat", () => {
    const player = { skill: 15, cheat: true };
    expect(oneHand(HOUSE, { player }, "hands_won")).toBeCloseTo(18 / 38, 12);
    expect(warnings(HOUSE, { player })[0]).toMatch(/Only the house can cheat/);
  });

  test.each([
    [{ pockets: 10 }, /covers 18 pockets/],
    [{ game: "keno", keno_drawn: 81 }, /more than the 80 keno_balls/],
  ])("%j is refused", (set, why) => {
    expect(problemsOf({ model: HOUSE, set })[0].message).toMatch(why);
  });
});

describe("drink", () => {
  const drunk = (set, roll = 1) => scripted("boot-hill/drink", set, { check: [roll] });

  test("each full 3 drinks take 1 from a skill, Coordination and Observation, never below 0", () => {
    for (const ability of ["skill", "coordination", "observation"]) {
      expect([2, 3, 8, 60].map((drinks) => drunk({ ability, drinks }).drunk_score)).toEqual([10, 9, 8, 0]);
    }
  });

  test("each full 6 add 1 to Strength, 2 at most", () => {
    expect([5, 6, 12, 30].map((drinks) => drunk({ ability: "strength", drinks }).drunk_score)).toEqual([
      10, 11, 12, 12,
    ]);
  });

  test("a bonus changes the score that is checked", () => {
    expect([11, 12].map((roll) => drunk({ drinks: 6, bonus: 3 }, roll).passed)).toEqual([true, false]);
  });
});

describe("money at a table is conserved, and nobody loses more than he brought", () => {
  const seat = fc.record({
    skill: fc.integer({ min: 0, max: 20 }),
    drinks: fc.integer({ min: 0, max: 12 }),
    bankroll: fc.constantFrom(3, 7.5, 20, 1000),
    cheat: fc.constantFrom(false, true, "net < 0"),
  });
  const seats = fc.array(seat, { minLength: 1, maxLength: 4 });
  const night = {
    player: seat,
    wager: fc.constantFrom(0.1, 2, 5),
    restitution: fc.constantFrom("losses", "winnings", "none"),
  };

  test.each([
    [
      "boot-hill/poker",
      { opponents: seats, tie_rollers: fc.constantFrom("tied", "everyone"), cheat_on_ties: fc.boolean() },
    ],
    [FARO, { dealer: seat, other_players: seats, house_stakes: fc.constantFrom("each-player", "one-wager") }],
    [MONTE, { opponents: seats }],
    [HOUSE, { house: seat, game: fc.constantFrom("roulette", "keno"), bet: fc.constantFrom("red", "street") }],
  ])("%s", (model, more) => {
    const sitDown = vi.spyOn(Seat.prototype, "sitDown");
    const property = fc.property(fc.record({ ...night, ...more }), fc.nat(), (set, trial) => {
      const box = new SeededBox("money");
      sitDown.mockClear();
      box.startTrial(trial);
      prepared(model, set)(box)();
      const table = sitDown.mock.contexts;
      expect(table.length).toBeGreaterThan(1);
      expect(table.reduce((sum, { net }) => sum + net, 0)).toBeCloseTo(0, 6);
      expect(Math.min(...table.map(({ money }) => money))).toBeGreaterThan(-1e-6);
    });
    fc.assert(property, { seed: 3, numRuns: 200 });
    sitDown.mockRestore();
  });
});
