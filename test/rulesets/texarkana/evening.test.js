import { describe, expect, test } from "vitest";
import { dealt, EVENING, going, sampled, SHOOTOUT } from "./table.js";

const after = (letters, set = {}, rolls = {}) => dealt(EVENING, { spend_woe: 0, ...set }, going(letters), rolls);

describe("Woe", () => {
  test.each([
    [{}, 6],
    [{ evening_number: 3, players: 5 }, 9],
    [{ evening_number: 1, players: 1 }, 3],
  ])("starts with %j at %i", (set, woe_left) => {
    expect(after("WWW", set).woe_left).toBe(woe_left);
  });

  test("is spent evenly by default, and raises the difficulty of that shootout alone", () => {
    const exchanges = [
      ["9 hearts", "6 tomes"],
      ["9 masks", "7 tomes"],
      ["10 hearts", "7 spades"],
    ];
    // Seven chips go 2, 2 and 3: a win by 1, and two ties.
    const out = dealt(EVENING, { players: 5, grit: 10 }, exchanges);
    expect(out).toMatchObject({ wins: 1, grit_lost: 8, foes_down: 0, woe_spent: 7, woe_left: 0 });
  });

  test("gained from Skulls can be spent on the next shootout", () => {
    const exchanges = [
      ["K skulls", "2 skulls"],
      ["9 hearts", "7 tomes"],
    ];
    const out = dealt(EVENING, { shootouts: 2, starting_woe: 0, spend_woe: "woe_pool", grit: 10 }, exchanges);
    expect(out).toMatchObject({ wins: 0, woe_gained: 2, woe_spent: 2, woe_left: 0 });
  });

  test("can't be overspent, or spent below 0", () => {
    expect(after("TWW", { spend_woe: 50 })).toMatchObject({ woe_spent: 6, woe_left: 0, wins: 2 });
    expect(after("WWW", { spend_woe: "-shootout" })).toMatchObject({ woe_spent: 0, woe_left: 6 });
    expect(after("WWW", { starting_woe: "d2 - 5" }, { "starting woe": [1] }).woe_left).toBe(0);
  });
});

test("Grit and Injuries are carried through, and at 0 Grit her evening ends", () => {
  expect(after("LWW")).toMatchObject({ wins: 2, wins_all: false, wins_last: true, grit_lost: 4, injuries: 1 });
  expect(after("LT")).toMatchObject({ shootouts_fought: 2, grit_lost: 5, injuries: 3, player_down: true });
  expect(after("WWW")).toMatchObject({ wins: 3, wins_all: true, player_shot: false });
  expect(after("WWL").wins_last).toBe(false);
});

test("each foe is fresh", () => {
  expect([5, 4].map((foe_grit) => after("WWW", { foe_grit }).foes_down)).toEqual([0, 3]);
});

test("Luck, where a house rule allows it, has to last the evening", () => {
  expect(after("LLL", { luck_allowed: true })).toMatchObject({ luck_spent: 2, grit_lost: 4 });
});

test("capture or execution ends her evening", () => {
  const taken = { shootouts_fought: 2, wins_last: false, player_down: false };
  expect(after("WL", { loser_fate: "captured" })).toMatchObject({ ...taken, captured: true, foes_captured: 1 });
  expect(after("WL", { loser_fate: "executed" })).toMatchObject({ ...taken, executed: true, foes_executed: 1 });
  expect(after("WLW", { loser_fate: "executed", allies: 1 })).toMatchObject({ executed: false, foes_executed: 2 });
});

test("foes can differ in difficulty", () => {
  const difficulty_change = "if shootouts_left == 1 then 2 else 0";
  expect(after("TTT", { difficulty: -1, difficulty_change })).toMatchObject({ wins: 2, wins_last: false });
});

describe("her hand", () => {
  const exchanges = [
    ["K pistols", "9 hearts", "3 hearts", "5 tomes"],
    ["4 masks", "Q skulls"],
  ];
  const playing = (save_card) => dealt(EVENING, { shootouts: 2, spend_woe: 0, grit: 10, save_card }, exchanges);

  test("is carried through, less what she played", () => {
    expect(playing(false)).toMatchObject({ wins: 1, wins_last: false });
  });

  test("keeps a saved card, while she plays the best of the rest", () => {
    expect(playing("trump and trumps_held == 1 and shootouts_left > 1")).toMatchObject({ wins: 2 });
  });

  test("gives up its worst card when she would save them all", () => {
    expect(playing("shootout == 1")).toMatchObject({ wins: 1, wins_last: true });
  });

  test("is chosen from knowing the Woe pool, and not what has just left it", () => {
    const set = { shootouts: 2, spend_woe: 3, save_card: "trump and woe_pool == 6" };
    expect(dealt(EVENING, set, [exchanges[0], ["4 masks", "9 skulls"]]).wins).toBe(2);
  });
});

test("an evening of one shootout is that shootout, trial for trial", () => {
  const set = { difficulty: -1, loser_fate: "captured", ties: "again" };
  const alone = sampled(SHOOTOUT, { ...set, woe: 6 }, 500).map((out) => {
    const { player_wins, grit_lost, injuries, woe_gained, captured } = out;
    return { wins: Number(player_wins), grit_lost, injuries, woe_gained, captured };
  });
  expect(sampled(EVENING, { ...set, shootouts: 1 }, 500)).toMatchObject(alone);
});
