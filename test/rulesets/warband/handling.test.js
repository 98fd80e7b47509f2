import { describe, expect, test } from "vitest";
import { extra, hero, SKIRMISH, staged } from "./bands.js";

describe("picking up", () => {
  /** b's hero shoots a's first figure, and then a's hero, beside it, is activated. */
  const after = (set, script) =>
    staged(
      SKIRMISH,
      "b",
      { a: [extra("rifle"), hero("club")], b: [hero("pistol")], "a_tactics.hand_over": "never", ...set },
      { "b 1 attack": [10], ...script },
    );

  test("it costs an action, so the shot that follows isn't aimed", () => {
    expect(after({}, { "a 2 attack": [6] })).toMatchObject({ a_pick_ups: 1, winner: "draw" });
    expect(after({}, { "a 2 attack": [7] })).toMatchObject({ a_knockouts_rifle: 1, winner: "a" });
    expect(after({ pick_up_actions: 0 }, { "a 2 attack": [6] }).winner).toBe("a");
    expect(after({ pick_up_actions: 2 }, {})).toMatchObject({ a_pick_ups: 1, winner: "draw" });
  });

  test("the figure has to reach the weapon", () => {
    expect(after({ spacing: 1.5 }, {}).a_pick_ups).toBe(0);
    expect(after({ spacing: 1.5, pick_up_reach: 1.5 }, { "a 2 attack": [1] }).a_pick_ups).toBe(1);
    expect(after({ spacing: 7, move: 6 }, {}).a_pick_ups).toBe(1);
  });

  test("it walks no farther than it is told to, and a longer walk leaves no action to pick up", () => {
    const far = { spacing: 8, move: 6 };
    const walks = (set) => after(set, {}).told.filter((line) => line.includes("towards the fallen rifle")).length;
    expect([walks(far), walks({ ...far, "a_tactics.fetch_within": 7 })]).toEqual([0, 2]);
    expect(after({ ...far, "a_tactics.fetch_within": 7 }, {}).a_pick_ups).toBe(0);
  });

  test("a figure drops what it must to stay within two hands, its worst weapon first", () => {
    const drops = (fallen, held, set) =>
      after({ a: [extra(fallen), hero(...held)], ...set }, { "a 2 attack": [1] }).told.flatMap(
        (line) => /drops its (\w+)/.exec(line)?.[1] ?? [],
      );
    expect(drops("magnum", ["club"])).toEqual([]);
    expect(drops("magnum", ["club", "pistol"])).toEqual(["club"]);
    expect(drops("rifle", ["pistol", "club"])).toEqual(["club", "pistol"]);
    expect(drops("rifle", ["club"], { hands_per_figure: 3 })).toEqual([]);

    expect(drops("pistol", ["club"], { free_melee: "no-firearm" })).toEqual([]);
    expect(drops("pistol", ["club"], { free_melee: "no-firearm", free_melee_in_play: true })).toEqual(["club"]);
    expect(drops("magnum", ["sabre"], { free_melee: "no-firearm", free_melee_in_play: true })).toEqual([]);
  });

  test("only a better weapon is fetched, by the side's own measure", () => {
    const set = { a: [extra("pistol"), hero("rifle")] };
    const shot = { "a 2 attack": [7] };
    expect(after(set, shot)).toMatchObject({ a_pick_ups: 0, a_knockouts_rifle: 1 });
    expect(after({ ...set, "a_tactics.weapon_score": "-weapon.hands" }, shot).a_knockouts_pistol).toBe(1);
    expect(after({ ...set, "a_tactics.weapon_score": "weapon.hands * (10 - range)" }, shot).a_pick_ups).toBe(1);
    expect(after({ "a_tactics.fetch": "never" }, {}).a_pick_ups).toBe(0);
  });

  test("a gunner gives up its shot for a walk only if told to fetch always", () => {
    const set = { a: [extra("rifle"), hero("pistol")], spacing: 4, move: 6 };
    expect(after(set, { "a 2 attack": [1] }).a_pick_ups).toBe(0);
    expect(after({ ...set, "a_tactics.fetch": "always" }, {}).a_pick_ups).toBe(1);
  });

  test("an enemy's weapon can be picked up, unless only a band's own can", () => {
    // a's hero clubs b's extra in the first turn. b's hero is far off, and only shuffles.
    const set = { a: [hero("club")], b: [extra("pistol"), hero()], distance: 1, spacing: 15, max_turns: 2 };
    expect(staged(SKIRMISH, "a", set, { "a 1 attack": [10, 7] })).toMatchObject({ a_knockouts_pistol: 1, winner: "a" });
    expect(staged(SKIRMISH, "a", { ...set, pick_up_from: "own-band" }, { "a 1 attack": [10] }).a_pick_ups).toBe(0);
  });

  test("a figure in a melee fights, and picks nothing up", () => {
    expect(after({ distance: 1, melee_reach: 2 }, { "a 2 attack": [7] })).toMatchObject({
      a_pick_ups: 0,
      a_knockouts_club: 1,
    });
  });

  test("a figure that flees takes its weapon along, or drops it", () => {
    const set = {
      a: [extra(), extra("rifle"), hero()],
      break_point: 1,
      max_turns: 2,
      pick_up_reach: 2,
      "a_tactics.hand_over": "never",
    };
    const script = { "b 1 attack": [10, 1], "a 2 attack": [1], "a 2 morale": [1], "a 3 morale": [10] };
    expect(after(set, script)).toMatchObject({ a_standing: 1, a_pick_ups: 0 });
    expect(after({ ...set, fled_weapons: "dropped" }, { ...script, "a 3 attack": [7] }).a_knockouts_rifle).toBe(1);
  });
});

describe("handing over", () => {
  const turn = (set, script) => staged(SKIRMISH, "a", { a: [extra("rifle"), hero()], b: [hero()], ...set }, script);

  test("it costs the giver an action, and the better shot then aims and fires", () => {
    expect(turn({}, { "a 2 attack": [6] })).toMatchObject({ a_hand_overs: 1, a_knockouts_rifle: 1 });
    // The giver has a second gun, and no action left to aim it.
    const two = { a: [extra("pistol", "pistol"), hero()] };
    expect(turn(two, { "a 1 attack": [8] })).toMatchObject({ a_hand_overs: 1, winner: "a" });
    expect(turn(two, { "a 1 attack": [7], "a 2 attack": [1] }).winner).toBe("draw");
    expect(turn({ ...two, hand_over_actions: 0 }, { "a 1 attack": [7] }).winner).toBe("a");
  });

  test("the two have to be within an inch", () => {
    expect(turn({ spacing: 1.1 }, { "a 1 attack": [1] }).a_hand_overs).toBe(0);
    expect(turn({ spacing: 1.1, hand_over_reach: 1.1 }, { "a 2 attack": [1] }).a_hand_overs).toBe(1);
  });

  test("a gunner gives up its shot to walk over only if told to hand over always", () => {
    const set = { spacing: 7, move: 6, hand_over_paid_by: "giver" };
    expect(turn(set, { "a 1 attack": [1] }).a_hand_overs).toBe(0);
    expect(turn({ ...set, "a_tactics.hand_over": "always" }, { "a 2 attack": [1] }).a_hand_overs).toBe(1);
    expect(turn({ "a_tactics.hand_over": "never" }, { "a 1 attack": [1] }).a_hand_overs).toBe(0);
  });

  test("the action is either figure's, the giver's alone, or both's", () => {
    const heroFirst = { a: [hero(), extra("rifle")] };
    expect([6, 7].map((roll) => turn(heroFirst, { "a 1 attack": [roll] }).winner)).toEqual(["draw", "a"]);
    expect(turn({ ...heroFirst, hand_over_paid_by: "giver" }, {})).toMatchObject({ a_hand_overs: 1, winner: "draw" });
    const both = { hand_over_paid_by: "both" };
    expect([6, 7].map((roll) => turn(both, { "a 2 attack": [roll] }).winner)).toEqual(["draw", "a"]);
  });

  test("a taker with full hands drops its weapon, which the giver can then pick up", () => {
    const { told } = turn(
      { a: [extra("rifle"), hero("pistol")], actions: 3 },
      { "a 1 attack": [1], "a 2 attack": [1] },
    );
    expect(told.filter((line) => /drops|hands|picks/.test(line))).toEqual([
      "Hero a2 drops its pistol.",
      "Extra a1 hands its rifle to Hero a2.",
      "Extra a1 picks up the pistol that Hero a2 left.",
    ]);
  });

  test("a worse shot is given only what is spare", () => {
    expect(turn({ a: [hero("pistol", "club"), extra("club")] }, { "a 1 attack": [1] }).a_hand_overs).toBe(0);
    const spare = turn({ a: [hero("magnum", "pistol"), extra("club")] }, { "a 1 attack": [1], "a 2 attack": [7] });
    expect(spare).toMatchObject({ a_hand_overs: 1, a_knockouts_pistol: 1 });
  });

  test("nothing is handed to a friend who is in a melee", () => {
    const set = { a: [hero(), extra("rifle")], distance: 1, hand_over_paid_by: "giver" };
    expect(turn(set, { "a 1 attack": [1], "a 2 attack": [1], "b 1 attack": [1] }).a_hand_overs).toBe(0);
  });
});

describe("one weapon a turn", () => {
  const turn = (set, rolls) => staged(SKIRMISH, "a", { b: [hero()], ...set }, rolls);

  test("a figure with two guns fires one, unless a house rule allows both", () => {
    const a = [hero("pistol", "magnum")];
    expect(turn({ a }, { "a 1 attack": [1] }).winner).toBe("draw");
    expect(turn({ a, weapons_per_turn: 2 }, { "a 1 attack": [1, 6] }).a_knockouts_magnum).toBe(1);
    expect(turn({ a, weapons_per_turn: 2 }, { "a 1 attack": [6] }).a_knockouts_pistol).toBe(1);
  });

  test("switching is free: it shoots in one turn, and clubs whoever has charged it in the next", () => {
    const set = { a: [hero("pistol", "club")], distance: 13, move: 6, max_turns: 2 };
    expect(turn(set, { "a 1 attack": [1, 7] }).a_knockouts_club).toBe(1);
  });

  test("in a melee the house rule adds a point-blank gun, and never fists", () => {
    const set = { distance: 1, weapons_per_turn: 2 };
    expect(turn({ ...set, a: [hero("pistol", "club")] }, { "a 1 attack": [1, 7] }).a_knockouts_pistol).toBe(1);
    expect(turn({ ...set, a: [hero("club")] }, { "a 1 attack": [1], "b 1 attack": [1] }).winner).toBe("draw");
  });
});
