import { describe, expect, test } from "vitest";
import { play, read } from "../../support/play.js";
import { CAMPAIGN, extra, hero, PRINTED, SKIRMISH } from "./bands.js";

const listed = async (model, set) => (await play({ model, set, trials: 1 })).assumptions.map(({ path }) => path);
const both = (tactics) => ({ a_tactics: tactics, b_tactics: tactics });
const bands = (band) => ({ a: band, b: band });

describe("a report lists what its case uses", () => {
  test.each([
    [SKIRMISH, {}, both({ fetch: "never" }), ["pick_up_reach", "pick_up_from", "fled_weapons"]],
    [SKIRMISH, {}, both({ hand_over: "never" }), ["hand_over_paid_by"]],
    [SKIRMISH, {}, both({ fetch: "never", hand_over: "never" }), ["dropping", "busy_in_melee", "unarmed_damage"]],
    [SKIRMISH, {}, bands(PRINTED.five), ["default_band"]],
    [SKIRMISH, {}, bands([hero("club")]), ["morale_roll", "break_point", "spacing", "pick_up_from"]],
    [SKIRMISH, {}, bands([hero("club"), extra("two-handed-axe")]), ["terrain", "cover_penalty", "weapons.best"]],
    [SKIRMISH, {}, { break_point: 0 }, ["morale_roll", "morale_on", "fled_weapons"]],
    [SKIRMISH, { free_melee: "no-firearm" }, {}, ["free_melee_in_play"]],
    [SKIRMISH, { "a.4.weapons": ["club"], "a.2.weapons": ["pistol", "knife"] }, {}, ["free_melee"]],
    [SKIRMISH, { "a.1.weapons": ["sniper-rifle"] }, {}, ["weapons.sniper-rifle.hands"]],
    [CAMPAIGN, {}, { scenes: 1 }, ["between_scenes", "points_limit", "a_swaps", "not_passed_on", "free_melee"]],
    [CAMPAIGN, {}, { must_pick_up: false }, ["left_weapons", "not_passed_on", "dropped_weapons"]],
    [CAMPAIGN, {}, { left_weapons: "lost" }, ["not_passed_on"]],
    [CAMPAIGN, {}, { returns: "true" }, ["replacements"]],
    [CAMPAIGN, {}, bands([hero("club"), extra("club")]), ["winner_collects", "left_weapons", "b_swaps"]],
  ])("%s has with %j, and not with %j: %j", async (model, using, notUsing, paths) => {
    expect(await listed(model, using)).toEqual(expect.arrayContaining(paths));
    expect((await listed(model, notUsing)).filter((path) => paths.includes(path))).toEqual([]);
  });

  test("no printed rule is among them", async () => {
    const printed = new Set([
      "hand_over_reach",
      "hand_over_actions",
      "pick_up_actions",
      "weapons_per_turn",
      "must_pick_up",
    ]);
    expect((await listed(CAMPAIGN, {})).filter((path) => printed.has(path))).toEqual([]);
  });
});

describe("a setting that can do nothing gets a warning", () => {
  test.each([
    [SKIRMISH, { pick_up_actions: 3 }, /takes 3 actions and an activation has 2/],
    [SKIRMISH, { hand_over_actions: 3 }, /takes 3 actions and an activation has 2/],
    [SKIRMISH, { free_melee_in_play: true }, /does nothing without "free_melee: no-firearm"/],
    [SKIRMISH, { b_tactics: { target: "hero", target_score: "range" } }, /"hero" does nothing/],
    [SKIRMISH, { actions: 1, "a_tactics.give_ground": true }, /none to spare/],
    [SKIRMISH, { ...both({ fetch: "never" }), pick_up_from: "own-band" }, /nothing is picked up/],
    [SKIRMISH, { ...both({ hand_over: "never" }), hand_over_paid_by: "both" }, /nothing is handed over/],
    [CAMPAIGN, { must_pick_up: false, left_weapons: "lost" }, /no weapon is ever lost/],
    [CAMPAIGN, { returns: "true", replacements: true }, /nobody to replace/],
    [CAMPAIGN, { scenes: 1, points_limit: "every-scene" }, /no later one/],
  ])("%s with %j", (model, set, message) => {
    expect(read({ model, set }).warnings.map((warning) => warning.message ?? warning)).toEqual([
      expect.stringMatching(message),
    ]);
  });
});
