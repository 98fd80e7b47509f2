import { describe, expect, test } from "vitest";
import { enumerate } from "../../support/dice.js";
import { prepared, problemsOf, read } from "../../support/play.js";
import { attackBonus, DUEL, duel, firstToFire, misses } from "./scene.js";

/** The least and most that one plain hit does. */
function damageOf(set) {
  const sure = { initiative_roll: 0, attack_die: 15, dodge_roll: -99, max_rounds: 1, "b.aim_rounds": 9, ...set };
  const damages = enumerate(prepared(DUEL, sure)).map(({ value }) => value.b_damage);
  return [Math.min(...damages), Math.max(...damages)];
}

const firedIn = (rounds, set) =>
  prepared(DUEL, { initiative_roll: 0, attack_die: 1, max_rounds: rounds, ...set })({ dice() {}, spend() {} })()
    .a_shots;

test.each([
  // The gun, what it holds, the turns to fire them, load, speed, accuracy and damage.
  ["colt", 6, 4, 2, -1, -1, [1, 8]],
  ["remington", 6, 4, 2, -1, -1, [1, 8]],
  ["allen-wheelock", 6, 4, 2, -1, -1, [1, 8]],
  ["derringer", 1, 1, 1, 2, -2, [3, 6]],
  ["tipping-lawden", 4, 4, 1, 2, -2, [1, 4]],
  ["volcanic", 8, 15, 3, -2, -4, [4, 11]],
  ["liege-pinfire", 6, 4, 3, -3, -3, [2, 7]],
  ["lefaucheux", 20, 14, 5, -1, -1, [3, 6]],
  ["harpoon", 1, 1, 5, -9, -5, [3, 30]],
  ["six-gun", 6, 4, 2, 0, 0, [1, 8]],
  ["rifle", 7, 7, 2, -2, 0, [1, 8]],
  ["shotgun", 2, 2, 2, -2, 0, [1, 10]],
])("the %s plays as its row", (gun, holds, turns, load, speed, accuracy, damage) => {
  const set = { "a.gun": gun };
  expect(firedIn(turns, set)).toBe(holds);
  expect([load, load + 1].map((more) => firedIn(turns + more, set))).toEqual([holds, holds + 1]);
  const evenRolls = speed < 0 ? [10, 10 + speed] : [1, 1 + speed];
  expect(firstToFire({ ...set, "b.gun": "six-gun" }, ...evenRolls)).toBe("both-down");
  expect(attackBonus(set)).toBe(accuracy);
  expect(damageOf(set)).toEqual(damage);
});

test.each([
  ["six-gun", ".22", 4],
  ["six-gun", "9mm", 6],
  ["rifle", ".38", 6],
  ["rifle", ".44", 8],
  ["rifle", ".50", 10],
  ["shotgun", "d8", 8],
  ["shotgun", "d12", 12],
])("a %s in %s does up to %i", (gun, calibre, most) => {
  expect(damageOf({ a: { gun, calibre } })).toEqual([1, most]);
});

test.each([".22", ".50"])("a calibre may be typed bare, as %s", (typed) => {
  const { cases } = read(`model: ${DUEL}\nset: { a.gun: rifle, a.calibre: ${typed} }`);
  expect(cases[0].settings.a.calibre).toBe(typed);
});

test("a six-gun or rifle fires at either of its rates", () => {
  expect(firedIn(2, { a: { gun: "six-gun", rate: "1/1" } })).toBe(2);
  expect(firedIn(2, { a: { gun: "rifle", rate: "3/2" } })).toBe(3);
});

test.each([
  ["shotgun", [5, 6, 9, 13], [0, -5, -7, -9]],
  ["rifle", [11, 20, 21, 76, 150, 151], [-1, -1, -2, -5, -5, -8]],
])("a %s at %j yards has %j", (gun, ranges, modifiers) => {
  expect(ranges.map((range) => attackBonus({ "a.gun": gun, range }))).toEqual(modifiers);
});

test("a barrel sight offsets 1 of the range penalty and a scope 3, but neither gives a bonus", () => {
  const sighted = (sight, range) => attackBonus({ a: { gun: "rifle", sight }, range });
  expect([sighted("barrel-sight", 100), sighted("scope", 100), sighted("scope", 50)]).toEqual([-4, -2, 0]);
});

test("a fighter closes 7 yards running", () => {
  const set = { range: 23, max_rounds: 2, "b.defense": "dodge" };
  expect(duel(set, {}).a_shots).toBe(0);
  expect(duel({ ...set, "a.pace": "run" }, misses(1)).a_shots).toBe(1);
});

test("the pinfire's knife does d4 + 2, once he is in reach", () => {
  const set = { a: { gun: "liege-pinfire", knife: "always" }, max_rounds: 2 };
  const out = duel(set, { "a attack": [8], "b dodge": [1], "a knife": [4] });
  expect(out).toMatchObject({ a_stabs: 1, a_shots: 0, b_damage: 6 });
});

describe("arms that don't exist are refused", () => {
  test.each([
    [{ calibre: ".50" }, /colt doesn't come in .50/],
    [{ gun: "shotgun", calibre: ".22" }, /Choose from d8, d10 or d12/],
    [{ rate: "1/2" }, /fires at 3\/2, not 1\/2/],
    [{ sight: "scope" }, /fits a rifle/],
    [{ knife: "always" }, /has no knife/],
  ])("%j", (a, why) => {
    expect(problemsOf({ model: DUEL, set: { a } })[0].message).toMatch(why);
  });
});
