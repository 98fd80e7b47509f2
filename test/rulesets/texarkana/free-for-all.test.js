import { describe, expect, test } from "vitest";
import { enumerate, meanOf } from "../../support/dice.js";
import { prepared } from "../../support/play.js";
import { dealt, FREE_FOR_ALL, going, sampled, SHOOTOUT } from "./table.js";

const after = (letters, set = {}, rolls = {}) => dealt(FREE_FOR_ALL, { luck: 0, ...set }, going(letters), rolls);
const oneHit = { luck: 0, grit: 1, foe_grit: 1 };

test("exchanges go on until the foe is out, and an ordinary hit does plain damage and is no Injury", () => {
  expect(after("WLWLW")).toMatchObject({ result: "win", exchanges: 5, grit_lost: 4, injuries: 0, foe_down: true });
});

test("reaching 0 Grit puts her out, and is an Injury", () => {
  expect(after("LWLL")).toMatchObject({ result: "lose", grit_lost: 5, injuries: 1, player_down: true });
});

test("any weapon may be used", () => {
  expect(after("LWW", { weapon: "rifle", foe_weapon: "knife" })).toMatchObject({ result: "win", grit_lost: 1 });
});

test.each([
  ["TTT", {}, "win", 0],
  ["TTT", { ties: "dealer" }, "lose", 5],
  ["TTT", { ties: "both-shot" }, "both-shot", 5],
  ["WTT", { ties: "both-shot" }, "win", 4],
  ["LTT", { ties: "both-shot" }, "lose", 5],
  ["TWTWW", { ties: "both-miss" }, "win", 0],
  ["TWTWW", { ties: "again" }, "win", 0],
])("%s with %j is %s, for %i Grit", (letters, set, result, grit_lost) => {
  expect(after(letters, set)).toMatchObject({ result, grit_lost });
});

test.each([
  [{ weapon: "rifle" }, "2 pistols", "K clubs", "win"],
  [{ weapon: "rifle" }, "2 clubs", "K hearts", "lose"],
  [{ weapon: "axe" }, "2 clubs", "K pistols", "win"],
  [{ weapon: "axe" }, "2 pistols", "K hearts", "lose"],
  [{ weapon: "axe" }, "K hearts", "2 clubs", "lose"],
  [{ weapon: "axe" }, "K hearts", "2 skulls", "lose"],
  [{ weapon: "axe", foe_weapon: "revolver" }, "K hearts", "2 clubs", "win"],
  [{ weapon: "axe", foe_weapon: "revolver" }, "K hearts", "2 pistols", "lose"],
])("trumps go by weapon: with %j the %s against the %s is %s", (set, hers, dealers, result) => {
  expect(dealt(FREE_FOR_ALL, { ...oneHit, ...set }, [[hers, dealers]]).result).toBe(result);
});

test("she keeps the rest of her hand, and replaces the card that she plays", () => {
  const exchanges = [
    ["K hearts", "9 hearts", "Q tomes"],
    ["2 hearts", "8 tomes"],
    ["7 skulls", "6 tomes"],
  ];
  expect(dealt(FREE_FOR_ALL, {}, exchanges)).toMatchObject({ result: "win", luck_spent: 0, woe_gained: 1 });
});

test("Woe spent holds for the whole fight", () => {
  expect(after("TTT", { woe: 1 }).result).toBe("lose");
});

describe("Luck", () => {
  test("avoids a hit for each point", () => {
    expect(after("LLWWW", { luck: 2 })).toMatchObject({ player_shot: false, grit_lost: 0, luck_spent: 2 });
    expect(after("LLLLL", { luck: 2 })).toMatchObject({ result: "lose", injuries: 1, luck_spent: 2 });
  });

  test("is spent only while she has its whole cost", () => {
    expect(after("LLWWW", { luck: 3, luck_cost: 2 })).toMatchObject({ grit_lost: 2, luck_spent: 2 });
  });

  test("can be kept for the hit that would put her out", () => {
    const set = { luck: 2, spend_luck: "damage >= grit_left and luck_left > 0" };
    expect(after("LLLWWW", set)).toMatchObject({ result: "win", grit_lost: 4, luck_spent: 1 });
  });

  test("isn't spent on a hit that does nothing", () => {
    expect(after("LWWW", { luck: 2, foe_weapon: "fists", "weapons.fists.damage": 0 }).luck_spent).toBe(0);
  });

  test("on the other reading avoids Injuries, a point each, and saves no Grit", () => {
    const set = { luck: 2, luck_avoids: "injury" };
    expect(after("LLL", set)).toMatchObject({ result: "lose", grit_lost: 5, injuries: 0, luck_spent: 1 });
    expect(after("L", { ...set, grit: 1, extra_injuries: 2 })).toMatchObject({ injuries: 1, luck_spent: 2 });
  });
});

test("each ally adds to her total, on dice of their own", () => {
  const against = (set, flip, rolls) => dealt(FREE_FOR_ALL, { ...oneHit, ...set }, [["5 hearts", flip]], rolls).result;
  expect(["7 tomes", "8 tomes"].map((flip) => against({ allies: 2 }, flip))).toEqual(["win", "lose"]);
  expect(against({ allies: 2, allies_help: false }, "6 tomes")).toBe("lose");
  expect(against({ allies: 2, ally_bonus: "d4" }, "Q tomes", { "ally 1": [3], "ally 2": [4] })).toBe("win");
});

test("on a deck of two cards, the odds are those of tossing a coin", () => {
  const lists = ["player_trumps", "dealer_trumps", "player_melee_trumps", "dealer_melee_trumps", "woe_suits"];
  const set = { will: 1, ranks: 2, suits: { hearts: 1 }, luck: 1, ...Object.fromEntries(lists.map((of) => [of, []])) };
  // Three wins before four losses: at least three heads in six tosses.
  expect(meanOf(enumerate(prepared(FREE_FOR_ALL, set)), (out) => out.player_wins)).toBeCloseTo(42 / 64, 12);
});

test("with a shootout's special rules switched on, it is a shootout, trial for trial", () => {
  const scene = { allies: 2, woe: 1, grit: 4 };
  const special = { ties: "both-shot", damage_times: 2, extra_injuries: 1 };
  const barred = { luck_allowed: false, allies_help: false, fight_on: false };
  expect(sampled(SHOOTOUT, scene, 500)).toMatchObject(sampled(FREE_FOR_ALL, { ...scene, ...special, ...barred }, 500));
});
