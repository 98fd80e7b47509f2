import { describe, expect, test } from "vitest";
import { play, problemsOf, scripted } from "../../support/play.js";

const MODEL = "boot-hill/robbery";
const robbed = (set, rolls) => scripted(MODEL, set, rolls);
/** A bank holds $1,000 on a roll of 1. */
const bank = (haul, set, more) => robbed(set, { haul: [haul - 999], ...more });

describe("hauls", () => {
  test.each([
    ["bank", 1000, 50_000],
    ["train", 1000, 50_000],
    ["citizen", 0, 50],
    ["post-office", 0, 1000],
    ["stage-with-payroll", 100, 1000],
    ["stage-office", 100, 1000],
    ["stage", 5, 500],
    ["business", 50, 500],
  ])("a %s holds $%i to $%i", (target, least, most) => {
    const haul = (roll) => robbed({ target, "targets.stage.valuables": 0 }, { haul: [roll] }).haul;
    expect([haul(1), haul(most - least + 1)]).toEqual([least, most]);
    expect(() => haul(most - least + 2)).toThrow(/can't roll/);
  });

  test("a citizen has a watch or ring, and a stage has several", () => {
    expect(robbed({ target: "citizen" }, { haul: [21] })).toMatchObject({ haul: 20, valuables: 1, takings: 30 });
    expect(robbed({ target: "stage" }, { haul: [1], valuables: [4] })).toMatchObject({ valuables: 4, takings: 45 });
  });

  test("a freight wagon brings its cargo's value, and stock its own if it can be sold", () => {
    expect(robbed({ target: "freight-wagon", cargo_value: 730 }, {}).haul).toBe(730);
    const sold = (buyer) => robbed({ target: "cattle" }, { "stock buyer": [buyer], "other reward": [1] }).haul;
    expect([sold(1), sold(0)]).toEqual([500, 0]);
  });

  test("on a log scale a bank holds over $10,000 at ln 5 / ln 50", async () => {
    const set = { haul_odds: "log-uniform" };
    const { outcomes } = (await play({ model: MODEL, set, derive: { big: "haul > 10000" }, trials: 40_000 })).cases[0];
    expect(Math.abs(outcomes.big.mean - Math.log(5) / Math.log(50))).toBeLessThan((4.5 * 0.5) / 200);
  });

  test("a range that runs backwards is refused", () => {
    expect(problemsOf({ model: MODEL, set: { "targets.bank.most": 5 } })[0].message).toMatch(/more than its most/);
  });
});

describe("rewards", () => {
  test.each([
    [10_001, {}, 1000, 250],
    [9999, {}, 500, 100],
    [10_000, {}, 500, 100],
    [10_000, { exactly_big_haul: "big" }, 1000, 250],
    [9999, { murder: true }, 750, 350],
    [9999, { murder: true, prominent_victim: true, prominent_reward: 400 }, 1150, 750],
  ])("$%i with %j puts $%i on the leader and $%i on a member", (haul, set, leader_reward, member_reward) => {
    expect(bank(haul, set)).toMatchObject({ leader_reward, member_reward });
  });

  test("any other crime adds up to $250", () => {
    const out = bank(2000, { other_crimes: 2 }, { "other reward": [251, 11] });
    expect(out).toMatchObject({ leader_reward: 760, member_reward: 360 });
  });

  test.each([
    [{ brought_in: "convicted" }, 500],
    [{ brought_in: "dead" }, 250],
    [{ brought_in: "dead", dead_or_alive: false }, 0],
    [{ brought_in: "not-convicted" }, 0],
  ])("with %j, $%i of $500 is paid", (set, paid) => {
    expect(bank(2000, set)).toMatchObject({ leader_paid: paid, member_paid: paid / 5 });
  });
});
