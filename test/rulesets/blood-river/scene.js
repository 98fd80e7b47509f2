import { SeededBox } from "../../../src/chance/seeded-box.ts";
import { prepared, scripted } from "../../support/play.js";

export const DUEL = "blood-river/duel";

/** a has a colt and acts first; b only aims, and nobody bleeds afterwards. */
export function duel(set, script) {
  const rounds = set.max_rounds ?? 1;
  const initiative = { "a initiative": Array(rounds).fill(10), "b initiative": Array(rounds).fill(1) };
  return scripted(DUEL, { max_rounds: 1, help_rounds: 0, "b.aim_rounds": 99, ...set }, { ...initiative, ...script });
}

export const hit = (natural, damage, more) => ({
  "a attack": [natural],
  "b dodge": [1],
  "a damage": [damage],
  ...more,
});
export const misses = (shots) => ({ "a attack": Array(shots).fill(1) });

/** What is added to a's first attack, found from the least `hit_on` that a natural 10 fails to reach. */
export function attackBonus(set) {
  const hits = (hit_on) => {
    const { b_damage, a_tricks } = prepared(DUEL, {
      max_rounds: 1 + (set["a.aim_rounds"] ?? 0),
      attack_die: 10,
      dodge_roll: -99,
      shock_roll: 99,
      closing_yards: 0,
      "b.aim_rounds": 99,
      ...set,
      hit_on,
    })(new SeededBox("bonus"))();
    return b_damage > 0 || a_tricks > 0;
  };
  return Array.from({ length: 30 }, (_, i) => i - 9).find((hit_on) => !hits(hit_on)) - 11;
}

/** Who fires first when both roll these for initiative and any hit ends the duel. */
export function firstToFire(set, a, b) {
  const deadly = { "a.hp": 1, "b.hp": 1, attack_die: 15, dodge_roll: -99, shock_roll: 99, ...set };
  const faces = { "a initiative": a, "b initiative": b };
  const dice = (name) => ({ roll: () => faces[name.replace(/ #1$/, "")] ?? 1 });
  return prepared(DUEL, deadly)({ dice, spend() {} })().winner;
}
