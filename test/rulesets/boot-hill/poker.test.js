import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SeededBox } from "../../../src/chance/seeded-box.ts";
import { repay } from "../../../src/rulesets/boot-hill/gambling/restitution.ts";
import { play, prepared, read, scripted } from "../../support/play.js";

const MODEL = "boot-hill/poker";

/** One hand against one opponent, unless `set` says otherwise. In a script, P and O1 stand for the seats. */
function night(set, script) {
  const name = (short) =>
    short
      .replace(/^P/, "player")
      .replace(/^O(\d)/, "opponent $1")
      .replace(/(hand|tie-break)$/, "$1 die");
  const rolls = Object.fromEntries(Object.entries(script).map(([short, faces]) => [name(short), faces]));
  return scripted(MODEL, { hands: 1, opponents: [{}], ...set }, rolls);
}

const CHEAT = { player: { skill: 15, cheat: true } };

test("skill 15 and a roll of 8 make 12", () => {
  const against = (roll) => night({ "player.skill": 15 }, { "P hand": [8], "O1 hand": [roll] }).net;
  expect([against(11), against(13)]).toEqual([5, -5]);
});

test("a roll above the skill stands", () => {
  expect(night({ "player.skill": 15 }, { "P hand": [18], "O1 hand": [17] })).toMatchObject({
    net: 5,
    ahead: true,
    pots_won: 1,
  });
});

test("each full three drinks take 1 from skill", () => {
  // Skill 14 makes the 8 an 11, which loses. Skill 15 would have made 12, and a tie.
  const script = { "P hand": [8], "O1 hand": [12] };
  expect(night({ player: { skill: 15, drinks: 5 } }, script).net).toBe(-5);
});

describe("a tie", () => {
  const three = { opponents: [{}, {}] };
  const tied = { "P hand": [9], "O1 hand": [9], "O2 hand": [3] };

  test("doubles the tied seats' stakes, as often as it takes", () => {
    expect(night(three, { ...tied, "P tie-break": [4, 7], "O1 tie-break": [4, 6] }).net).toBe(20 + 5);
    expect(night(three, { ...tied, "P tie-break": [4, 5], "O1 tie-break": [4, 6] }).net).toBe(-20);
  });

  test("lets everyone roll again under the other reading", () => {
    const script = { ...tied, "P tie-break": [4], "O1 tie-break": [4], "O2 tie-break": [20] };
    expect(night({ ...three, tie_rollers: "everyone" }, script).net).toBe(-10);
  });

  test("leaves a short seat in for what it has, with no side pot", () => {
    const script = (roll) => ({ "P hand": [9], "O1 hand": [9], "P tie-break": [roll], "O1 tie-break": [10] });
    expect(night({ "player.bankroll": 7 }, script(11)).net).toBe(10);
    expect(night({ "player.bankroll": 7 }, script(9))).toMatchObject({ net: -7, busted: true });
  });

  test("is broken honestly, unless cheat_on_ties, which needs a new check", () => {
    const script = { "P hand": [16], "P second hand": [1], "O1 hand": [16], "P tie-break": [16], "O1 tie-break": [17] };
    expect(night(CHEAT, { ...script, "P sleight": [1] }).net).toBe(-10);
    const cheating = { ...script, "P second hand": [1, 18], "P sleight": [1, 1] };
    expect(night({ ...CHEAT, cheat_on_ties: true }, cheating).net).toBe(10);
  });
});

describe("a cheat", () => {
  const wins = { "P hand": [2], "P second hand": [19], "O1 hand": [18] };

  test("keeps the better of two hands, and is safe if his check succeeds", () => {
    expect(night(CHEAT, { ...wins, "P sleight": [15] })).toMatchObject({ net: 5, caught: false });
  });

  test("who slips is caught by one Observation check, which ends the night", () => {
    expect(night(CHEAT, { ...wins, "P sleight": [16], "O1 eyes": [11] }).caught).toBe(false);
    const caught = night({ ...CHEAT, hands: 9 }, { ...wins, "P sleight": [16], "O1 eyes": [10] });
    expect(caught).toMatchObject({ caught: true, other_caught: false, hands_played: 1, pots_won: 1, net: 0 });
  });

  test("can be caught by an onlooker's Gambling", () => {
    const script = {
      ...wins,
      "P sleight": [16],
      "O1 eyes": [20],
      "onlooker 1 eyes": [20],
      "onlooker 1 card sense": [4],
    };
    expect(night({ ...CHEAT, onlookers: { skill: 4 }, restitution: "none" }, script)).toMatchObject({
      caught: true,
      net: 5,
    });
  });

  test("decides from his net before the wager", () => {
    const set = { hands: 2, player: { skill: 1, cheat: "net < 0 and hand == hands" } };
    const script = { "P hand": [1, 1], "O1 hand": [2, 2], "P second hand": [3], "P sleight": [1] };
    expect(night(set, script).net).toBe(0);
  });

  test("in another seat repays the player", () => {
    const script = { "P hand": [2], "O1 hand": [16], "O1 second hand": [1], "O1 sleight": [20], "P eyes": [1] };
    expect(night({ opponents: CHEAT.player }, script)).toMatchObject({ other_caught: true, caught: false, net: 0 });
  });

  test("needs skill, and is warned without it", () => {
    expect(night({ "player.cheat": true }, { "P hand": [2], "O1 hand": [3] }).net).toBe(-5);
    expect(read({ model: MODEL, set: { "player.cheat": true } }).warnings[0].message).toMatch(/Only a seat with skill/);
  });
});

describe("restitution", () => {
  const settled = (way, seats) => {
    const table = seats.map(([net, caught, money = Infinity]) => ({ net, caught, money }));
    repay(table, way);
    return table.map(({ net }) => net);
  };

  test.each([
    ["losses", [[10, true], [-30], [-10], [30]], [-30, 0, 0, 30]],
    ["losses", [[50, true], [-10, true], [-40]], [30, -30, 0]],
    ["losses", [[10, true, 20], [-30], [-10], [30]], [-10, -15, -5, 30]],
    ["winnings", [[20, true], [-30], [-10], [20]], [0, -15, -5, 20]],
    ["winnings", [[-5, true], [-5], [10]], [-5, -5, 10]],
    ["none", [[20, true], [-20]], [20, -20]],
  ])("%s: %j", (way, seats, nets) => {
    expect(settled(way, seats)).toEqual(nets);
  });

  test("makes and loses no money", () => {
    const seats = fc.array(fc.tuple(fc.integer({ min: -99, max: 99 }), fc.boolean()), { minLength: 1 });
    const total = (nets) => nets.reduce((sum, net) => sum + net, 0);
    const property = fc.property(seats, fc.constantFrom("losses", "winnings"), (table, way) => {
      expect(total(settled(way, table))).toBeCloseTo(total(table.map(([net]) => net)), 9);
    });
    fc.assert(property, { seed: 6 });
  });
});

test("the night ends when the player, or his last opponent, can't cover the wager", () => {
  const script = (roll) => ({ "P hand": [roll, roll], "O1 hand": [10, 10] });
  expect(night({ hands: 9, "player.bankroll": 14 }, script(1))).toMatchObject({
    hands_played: 2,
    busted: true,
    net: -10,
  });
  expect(night({ hands: 9, opponents: { bankroll: 10 } }, script(20))).toMatchObject({
    hands_played: 2,
    busted: false,
    net: 10,
  });
});

test("nobody loses more than he brought", () => {
  const box = new SeededBox("bankroll");
  const trial = prepared(MODEL, {
    player: { skill: 8, cheat: true, bankroll: 0.35 },
    wager: 0.1,
    "opponents.bankroll": 0.5,
  })(box);
  const nets = Array.from({ length: 5000 }, (_, i) => (box.startTrial(i), trial().net));
  expect(Math.min(...nets)).toBe(-0.35);
  expect(Math.max(...nets)).toBeLessThanOrEqual(1.5);
});

test("equal seats each take their share of pots, however they are counted", async () => {
  const { outcomes } = (await play({ model: MODEL, trials: 20_000, set: { opponents: { count: 4 } } })).cases[0];
  expect(Math.abs(outcomes.pots_won.mean - 20 / 5)).toBeLessThan((4.5 * Math.sqrt(20 * 0.2 * 0.8)) / Math.sqrt(20_000));
});
