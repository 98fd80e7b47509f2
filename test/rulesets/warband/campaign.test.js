import { describe, expect, test } from "vitest";
import { SeededBox } from "../../../src/chance/seeded-box.ts";
import { enumerate, meanOf } from "../../support/dice.js";
import { prepared } from "../../support/play.js";
import { CAMPAIGN, extra, hero, SKIRMISH, staged, STILL } from "./bands.js";

const BACK = 3;
const GONE = 2;

/** What band a takes into its last scene. */
const lastFielded = ({ told }) => told.findLast((line) => line.startsWith("Band a fields")).slice(14, -1);

describe("a weapon whose holder is knocked out", () => {
  /** In the first of two scenes b's hero shoots a's extra, whose hero stands too far off to pick up its rifle. */
  const play = (set, script) =>
    staged(
      CAMPAIGN,
      "b",
      { scenes: 2, a: [extra("rifle"), hero("club")], b: [hero("pistol")], spacing: 5, ...set },
      { "b 1 attack": [10, 1], ...script },
    );

  test("comes back with it, and can't go to the better shot", () => {
    const out = play({}, { "a 1 return": [BACK], "a 1 attack": [1] });
    expect(lastFielded(out)).toBe("Extra a1 (rifle) and Hero a2 (club)");
    expect(out).toMatchObject({ a_weapons_lost: 0, a_weapons_recovered: 0, a_points: 2, a_figures: 2 });
  });

  test("can't be handed over in the next scene either, and is free again for the one after", () => {
    const near = { spacing: 1, "a_tactics.fetch": "never" };
    const script = { "a 1 return": [BACK], "a 1 attack": [1] };
    expect(play(near, script).a_hand_overs).toBe(0);
    const three = play({ ...near, scenes: 3 }, { ...script, "b 1 attack": [10, 1, 1], "a 2 attack": [1] });
    expect(lastFielded(three)).toBe("Extra a1 (club) and Hero a2 (rifle)");
  });

  test("is lost if the figure doesn't return, even when a recruit takes its place", () => {
    const out = play({}, { "a 1 return": [GONE] });
    expect(lastFielded(out)).toBe("Hero a2 (club)");
    expect(out).toMatchObject({ a_weapons_lost: 1, a_points: 0, a_figures: 1, b_weapons_captured: 0 });
    const replaced = play({ replacements: true }, { "a 1 return": [GONE] });
    expect(lastFielded(replaced)).toBe("Extra a1 (club) and Hero a2 (club)");
    expect(replaced).toMatchObject({ a_weapons_lost: 1, a_figures: 2 });
  });

  test("is lost even if the figure returns, on the other reading", () => {
    const out = play({ left_weapons: "lost" }, { "a 1 return": [BACK] });
    expect(lastFielded(out)).toBe("Extra a1 (club) and Hero a2 (club)");
    expect(out.a_weapons_lost).toBe(1);
  });

  test("can go to anyone if it was picked up", () => {
    const set = { a: [extra("rifle"), extra(), hero("club")], spacing: 1, "a_tactics.hand_over": "never" };
    const out = play(set, { "a 1 return": [GONE], "a 2 attack": [1], "a 3 attack": [1] });
    expect(lastFielded(out)).toBe("Extra a2 (unarmed) and Hero a3 (rifle)");
    expect(out).toMatchObject({ a_weapons_recovered: 1, a_weapons_lost: 0, a_pick_ups: 1 });
  });

  test("can go to anyone without the printed rule", () => {
    const out = play({ must_pick_up: false }, { "a 1 return": [GONE], "a 2 attack": [1] });
    expect(lastFielded(out)).toBe("Hero a2 (rifle)");
    expect(out.a_weapons_lost).toBe(0);
  });

  test("goes to the winner only if he has time to collect it, and may take an enemy's", () => {
    const won = (set) => play({ scenes: 1, a: [hero("rifle")], ...set }, { "b 1 attack": [10] });
    expect(won({})).toMatchObject({ b_weapons_captured: 0, a_weapons_lost: 0 });
    expect(won({ winner_collects: true })).toMatchObject({ b_weapons_captured: 1, a_weapons_lost: 1, b_points: 3 });
    expect(won({ winner_collects: true, pick_up_from: "own-band" }).b_weapons_captured).toBe(0);
  });
});

describe("between scenes", () => {
  /** Two scenes in which nobody is in range. */
  const quiet = (set) =>
    staged(CAMPAIGN, "a", { scenes: 2, distance: 36, b: [hero()], "a_tactics.hand_over": "never", ...set }, {});
  const a = [extra("rifle"), extra("club"), hero("pistol", "club")];

  test("weapons change hands freely, the best going to the best shot", () => {
    expect(lastFielded(quiet({ a }))).toBe("Extra a1 (pistol), Extra a2 (club) and Hero a3 (rifle)");
    expect(lastFielded(quiet({ a, a_swaps: "keep" }))).toBe(
      "Extra a1 (rifle), Extra a2 (club) and Hero a3 (pistol and club)",
    );
  });

  test("a figure takes its free melee weapon beside a gun, unless the reading forbids it", () => {
    const set = { a: [extra("pistol"), hero("club")] };
    expect(lastFielded(quiet(set))).toBe("Extra a1 (club) and Hero a2 (pistol and club)");
    expect(lastFielded(quiet({ ...set, free_melee: "no-firearm" }))).toBe("Extra a1 (club) and Hero a2 (pistol)");
  });

  test("a weapon that nobody needs fills a free hand", () => {
    expect(lastFielded(quiet({ a: [hero("sabre", "magnum")] }))).toBe("Hero a1 (magnum and sabre)");
  });

  test.each(["best-first", "keep"])(
    "the points limit binds a band that has shrunk, if it is read so (%s)",
    (a_swaps) => {
      // Three figures allow 2 points, and two allow 1.
      const set = { scenes: 2, extra_points: -1, a: [extra(), extra("pistol"), hero("sabre")], a_swaps };
      const play = (more, script) =>
        staged(
          CAMPAIGN,
          "b",
          { ...set, b: [hero("pistol"), extra()], "a_tactics.hand_over": "never", ...more },
          { "b 1 attack": [10, 1], "a 1 return": [GONE], ...script },
        );
      expect(lastFielded(play({}, { "a 2 attack": [1, 1] }))).toBe("Extra a2 (pistol) and Hero a3 (sabre)");
      const bound = play(
        { points_limit: "every-scene", "a_tactics.weapon_score": "-weapon.firearm" },
        { "a 2 attack": [1] },
      );
      expect(lastFielded(bound)).toBe("Extra a2 (club) and Hero a3 (sabre)");
      expect(bound).toMatchObject({ a_points: 2, a_weapons_lost: 0 });
    },
  );

  test("a figure that fled comes back, with its weapon unless it dropped it", () => {
    const set = { scenes: 1, a: [extra(), hero("sabre")], b: [hero("pistol")], break_point: 1 };
    const script = { "b 1 attack": [10], "a 2 morale": [1], "a 1 return": [GONE] };
    expect(staged(CAMPAIGN, "b", set, script)).toMatchObject({ a_figures: 1, a_weapons_lost: 0, b_scenes: 1 });
    expect(staged(CAMPAIGN, "b", { ...set, fled_weapons: "dropped" }, script).a_weapons_lost).toBe(1);
  });

  test("wounds heal", () => {
    const set = { scenes: 2, a: [hero("pistol")], b: [hero()], "ranks.hero.wounds": 2 };
    expect(staged(CAMPAIGN, "a", set, { "a 1 attack": [10, 10] })).toMatchObject({ a_scenes: 0, winner: "draw" });
  });

  test("morale counts the figures that began the scene", () => {
    // Of four, three begin the second scene. Two left of three is above half, so nobody tests.
    const set = { scenes: 2, a: [hero("pistol")], b: [extra(), extra(), extra(), hero()], break_point: 0.5 };
    const script = { "a 1 attack": [10, 10], "b 1 return": [GONE], "b 2 return": [GONE] };
    expect(staged(CAMPAIGN, "a", set, script).b_figures).toBe(2);
  });
});

describe("the campaign", () => {
  const duel = { a: [hero("pistol")], b: [hero("pistol")] };

  test("goes to the band that wins more scenes", () => {
    expect(staged(CAMPAIGN, "a", duel, { "a 1 attack": [10, 1, 1], "b 1 attack": [10, 10] })).toMatchObject({
      winner: "b",
      a_scenes: 1,
      b_scenes: 2,
      first_winner_wins: false,
      turns: 3,
    });
  });

  test("is lost scene by scene by a band with nobody left", () => {
    const out = staged(CAMPAIGN, "a", { ...duel, returns: "won" }, { "a 1 attack": [10] });
    expect(out).toMatchObject({ a_scenes: 3, b_figures: 0, b_weapons_lost: 1, turns: 1 });
  });

  test("has the odds of three separate duels when nothing is carried over", () => {
    // Each scene: a hits half the time, or else b does half the time.
    const set = { ...STILL, ...duel, attack_roll: "8 * (d2 - 1)", roll_off: "d2" };
    const endings = enumerate((box) => {
      const dice = (name) => (name.includes("roll-off") ? { roll: () => (name[0] === "a" ? 2 : 1) } : box.dice(name));
      return prepared(CAMPAIGN, set)({ ...box, dice });
    });
    const [win, lose, draw] = [1 / 2, 1 / 4, 1 / 4];
    const ahead = win ** 3 + 3 * win ** 2 * (lose + draw) + 3 * win * draw ** 2;
    expect(meanOf(endings, (out) => out.a_wins)).toBeCloseTo(ahead, 12);
    expect(meanOf(endings, (out) => out.b_scenes)).toBeCloseTo(3 * lose, 12);
  });

  test("of one scene is the skirmish, roll for roll", () => {
    const shared = ["winner", "turns", "a_pick_ups", "b_pick_ups", "a_hand_overs", "b_hand_overs"];
    const trials = (model, set) => {
      const box = new SeededBox("one scene");
      const trial = prepared(model, set)(box);
      return Array.from({ length: 200 }, (_, i) => (box.startTrial(i), trial())).map((out) =>
        shared.map((name) => out[name]),
      );
    };
    expect(trials(CAMPAIGN, { scenes: 1 })).toEqual(trials(SKIRMISH, {}));
  });
});
