import { describe, expect, test } from "vitest";
import { enumerate, meanOf } from "../../support/dice.js";
import { prepared, read, scripted } from "../../support/play.js";

const MODEL = "city-watch/arrest";
const ONE_ROUND = 'if round == 1 then "fight" else "submit"';
const SUSPECTS_FIRST = "if is_suspect then 2 else 1";
/** One suspect fights one watchman for a round, and strikes first. */
const SCENE = { suspects: {}, patrol: {}, tactic: ONE_ROUND, initiative_roll: SUSPECTS_FIRST };
const fight = (set, rolls) => scripted(MODEL, { ...SCENE, ...set }, rolls);
const chanceOf = (set, measure) => meanOf(enumerate(prepared(MODEL, { ...SCENE, ...set })), measure);
/** The least d20 with which a blow lands, where only that side can hit and any blow fells. */
const needed = (set, losses) => Math.round(21 - 20 * chanceOf(set, (out) => out[losses]));
const SUSPECT_STRIKES = { attack_roll: "if is_suspect then d20 + bonus else -99" };
const WATCH_STRIKES = { attack_roll: "if is_suspect then -99 else d20 + bonus", give_up: false };

test("the patrol is the printed one", () => {
  const { patrol } = read({ model: MODEL }).cases[0].settings;
  expect(patrol.map((one) => [one.class, one.level, one.ac, one.hp, one.manacles])).toEqual([
    ["fighter", 3, 4, 13, false],
    ["magic-user", 2, 10, 5, false],
    ...[8, 7, 7, 6, 4, 4].map((hp) => ["fighter", 1, 5, hp, true]),
  ]);
  expect(patrol.slice(0, 2)).toMatchObject([
    { weapon: "long-sword", leader: true },
    { weapon: "dagger", spells: ["sleep", "charm-person"] },
  ]);
});

test("those who submit are marched off with no fight", () => {
  expect(scripted(MODEL, { tactic: "submit" }, {})).toMatchObject({
    result: "arrested",
    rounds: 0,
    suspects_arrested: 3,
  });
});

describe("a blow", () => {
  test.each([
    ["fighter", 2, 20],
    ["fighter", 3, 18],
    ["fighter", 4, 18],
    ["fighter", 7, 14],
    ["magic-user", 5, 21],
    ["thief", 4, 21],
  ])("from a %s of level %i hits on %i - AC", (calling, level, roll) => {
    const set = { ...SUSPECT_STRIKES, suspects: { class: calling, level }, patrol: { hp: 1, ac: 6 } };
    expect(needed(set, "patrol_losses")).toBe(roll - 6);
  });

  test("is harder by 1 to 4 against Dexterity 15 to 18, and easier by 1 to 4 against 6 to 3", () => {
    const against = (dexterity) => needed({ ...WATCH_STRIKES, suspects: { hp: 1, dexterity } }, "suspect_losses");
    expect([3, 4, 5, 6, 7, 14, 15, 16, 17, 18].map(against)).toEqual([11, 12, 13, 14, 15, 15, 16, 17, 18, 19]);
  });

  test.each([
    ["halberd", 10],
    ["long-sword", 8],
    ["dagger", 4],
    ["fist", 2],
  ])("from a %s does up to %i", (weapon, most) => {
    const set = { attack_roll: "if is_suspect then 99 else -99", suspects: { weapon }, patrol: { hp: most } };
    expect(chanceOf(set, (out) => out.patrol_losses)).toBeCloseTo(1 / most, 12);
  });

  test("from the watch is a fist, against the unarmed", () => {
    const felled = (weapon) => chanceOf({ ...WATCH_STRIKES, suspects: { weapon, hp: 2 } }, (out) => out.suspect_losses);
    expect(felled("fist")).toBeCloseTo(0.3 * (1 / 2), 12);
    expect(felled("dagger")).toBeCloseTo(0.3 * (7 / 8), 12);
  });

  test("fells at 0 hp, and kills at -10", () => {
    const struck = (damage) =>
      fight({ suspects: { damage_bonus: 10 } }, { "suspect 1 attack": [20], "suspect 1 damage": [damage] });
    expect(struck(5)).toMatchObject({ patrol_losses: 1, patrol_killed: 0, patrol_fate: "beaten", result: "escaped" });
    expect(struck(6).patrol_killed).toBe(1);
  });
});

test("the higher d6 acts first, and on a tie both do", () => {
  const set = { initiative_roll: "d6", attack_roll: 99, "weapons.long-sword.damage": 99 };
  const dead = (ours) => fight(set, { "suspects initiative": [ours], "patrol initiative": [3] });
  expect(dead(4)).toMatchObject({ suspects_killed: 0, patrol_killed: 1 });
  expect(dead(3)).toMatchObject({ suspects_killed: 1, patrol_killed: 1, result: "killed" });
  expect(dead(2)).toMatchObject({ suspects_killed: 1, patrol_killed: 0 });
});

describe("spells", () => {
  const caster = (...spells) => ({ patrol: { class: "magic-user", hp: 9, spells } });
  /** Those whom a spell misses run, and get away. */
  const RUNNING = { tactic: "run", gets_away: true, initiative_roll: "if is_suspect then 1 else 2" };
  const taken = (set, rolls) => fight({ ...RUNNING, ...set }, rolls).suspects_arrested;

  test.each([
    [1, 10],
    [2, 5],
    [3, 2.5],
    [4, 1.5],
    [5, 0],
  ])("sleep takes, of level %i, %f on average", (level, mean) => {
    const set = { ...RUNNING, ...caster("sleep"), suspects: { count: 16, level } };
    expect(chanceOf(set, (out) => out.suspects_arrested)).toBeCloseTo(mean, 9);
  });

  test("sleep takes the weakest first, and the stronger get what is left", () => {
    const set = {
      ...caster("sleep"),
      suspects: [
        { count: 4, level: 3 },
        { count: 4, level: 1 },
      ],
    };
    expect(taken(set, { "watchman 1 sleep": [1, 1, 1, 1] })).toBe(4);
    expect(taken(set, { "watchman 1 sleep": [2, 2, 2, 2, 4] })).toBe(4 + 2);
    expect(taken({ ...set, sleep_across_levels: "separate" }, { "watchman 1 sleep": [2, 2, 2, 2, 4] })).toBe(8);
  });

  test("in contact, sleep takes the watchmen too, so he holds it unless told to risk them", () => {
    const patrol = [caster("sleep").patrol, { count: 4 }];
    const set = { patrol, suspects: { level: 3 }, starts_in_contact: true, attack_roll: -99, morale: 999 };
    expect(taken(set, {})).toBe(0);
    expect(taken({ ...set, risk_friends: true }, { "watchman 1 sleep": [1, 1, 1, 1] })).toBe(0);
    expect(taken({ ...set, sleep_in_melee: "spares-friends" }, { "watchman 1 sleep": [1] })).toBe(1);
  });

  test.each([
    ["fighter", 2, 17],
    ["fighter", 4, 16],
    ["thief", 4, 15],
    ["magic-user", 5, 12],
  ])("a %s of level %i saves against charm person on %i", (calling, level, save) => {
    const set = { ...caster("charm-person"), suspects: { class: calling, level } };
    expect([save - 1, save].map((roll) => taken(set, { "suspect 1 save": [roll] }))).toEqual([1, 0]);
  });

  test("damage spoils a declared spell", () => {
    const set = { ...caster("charm-person"), tactic: 'if round == 1 then "fight" else "run"', gets_away: true };
    expect(fight(set, { "suspect 1 attack": [20], "suspect 1 damage": [1] }).result).toBe("escaped");
    expect(fight(set, { "suspect 1 attack": [1], "suspect 1 save": [1] }).result).toBe("arrested");
  });
});

describe("manacles", () => {
  test("take 4 from Dexterity, and give attackers +2", () => {
    const prisoner = { ...WATCH_STRIKES, tactic: "submit", prisoner_tactic: ONE_ROUND };
    // Dexterity 18 would better his AC 5 by 4, but 14 does nothing.
    expect(needed({ ...prisoner, suspects: { hp: 1, dexterity: 18 } }, "suspect_losses")).toBe(15 - 2);
  });

  test.each([
    [7, 0],
    [8, 0.01],
    [9, 0.01],
    [11, 0.02],
    [12, 0.04],
    [15, 0.07],
    [16, 0.1],
    [17, 0.13],
    [18, 0.16],
  ])("are broken by Strength %i at %f, if the referee allows the one roll", (strength, odds) => {
    const set = { tactic: "submit", suspects: { strength }, gets_away: true };
    expect(chanceOf({ ...set, bend_bars: true }, (out) => out.result === "escaped")).toBeCloseTo(odds, 12);
    expect(chanceOf(set, (out) => out.manacles_broken)).toBe(0);
  });
});

describe("morale", () => {
  /** His one blow falls on the first of `size`, who has 1 hp. */
  const scene = (size, first, set) => ({
    patrol: [{ hp: 1, ...first }, { count: size - 1 }],
    attack_roll: "if is_suspect then 99 else -99",
    suspects_strike: "weakest",
    "weapons.long-sword.damage": 1,
    ...set,
  });
  const KILLING = { "weapons.long-sword.damage": 11 };

  test.each([
    ["a fifth lost", scene(5), 1],
    ["a quarter lost", scene(4), 0.45],
    ["the leader down", scene(5, { leader: true }), 0.4],
    ["half lost", scene(2), 0.35],
    ["the leader slain", scene(5, { leader: true }, KILLING), 0.2],
    ["half lost, with every modifier", scene(2, {}, { morale_modifiers: "all" }), 0.3],
    ["a quarter lost in a lawful city", scene(4, {}, { order: "lawful" }), 0.65],
  ])("with %s it holds as printed", (_cause, set, holds) => {
    const strict = { ...set, morale_failures: { "1+": "surrenders" } };
    expect(chanceOf(strict, (out) => out.patrol_fate === "prevailed")).toBeCloseTo(holds, 12);
  });

  test.each([
    [[1, 15], "prevailed", "arrested"],
    [[16, 30], "disengaged", "patrol-withdrew"],
    [[31, 50], "fled", "patrol-withdrew"],
    [[51, 55], "surrendered", "escaped"],
  ])("failing by %j, the patrol has %s", (margins, patrol_fate, result) => {
    for (const by of margins) {
      const out = fight(scene(4), { morale: [45 + by] });
      expect(out).toMatchObject({ patrol_fate, result });
    }
  });

  test("a patrol that has fallen back chases nobody", () => {
    const set = scene(4, {}, { tactic: 'if round == 1 then "fight" else "run"' });
    expect(fight(set, { morale: [46] }).result).toBe("escaped");
  });
});

test("a lawful city's watch is better armoured, and a chaotic one's may not come", () => {
  expect(needed({ ...SUSPECT_STRIKES, patrol: { hp: 1 }, order: "lawful" }, "patrol_losses")).toBe(18 - 4);
  expect(fight({ order: "chaotic" }, { "watch comes": [0] })).toMatchObject({
    result: "escaped",
    patrol_fate: "never-came",
  });
});
