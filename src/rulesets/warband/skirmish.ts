import { oneEach } from "../../model/params.ts";
import { fold } from "../../language/names.ts";
import { defineModel, type Outcome, outcome } from "../../model/model.ts";
import { budgetOf, checkBand, mixesFreeMeleeWithGun } from "./band.ts";
import { type SkirmishRules, skirmishRules } from "./combat-rules.ts";
import { Game } from "./game.ts";

const SIDES = ["a", "b"] as const;
const UNARMED = "bare-hands";

/** A side's knock-out outcomes, in the order of the weapons' rows. */
function knockouts(side: string, { weapons }: SkirmishRules) {
  return [...weapons.keys(), UNARMED].map((weapon) => ({ weapon, name: `${side}_knockouts_${fold(weapon)}` as const }));
}

export const skirmish = defineModel({
  id: "warband/skirmish",
  about: "Two equipped bands fight on a table, under stand-in combat rules",
  source: 'the equipment rules of a small pulp-horror skirmish game, "How to equip your warband"',
  caveat: "The combat rules are our stand-in, as the game's own could not be found.",
  params: skirmishRules,
  rulings: {
    combat: {
      basis: "assumed",
      about:
        "The game's combat rules could not be found. Only the equipment rules are its own: all of the fighting is a stand-in",
    },
    default_band: {
      basis: "assumed",
      about:
        "The default band's figures and paid weapons are printed; who carries which, and the clubs, are our choice",
    },
    keeping_weapons: {
      basis: "assumed",
      about: "No figure hands a weapon over or picks one up, though the game allows both",
    },
    "weapons.sniper-rifle.hands": { basis: "reading", about: "By default a sniper rifle takes two hands" },
  },

  outcomes(rules) {
    const byWeapon: Record<`${string}_knockouts_${string}`, Outcome<number>> = {};
    for (const side of SIDES) {
      for (const { weapon, name } of knockouts(side, rules)) {
        byWeapon[name] = {
          ...outcome.number(`Figures that band ${side} knocks out with: ${weapon}`, "figures"),
          minor: true,
        };
      }
    }
    const overall = {
      winner: outcome.category(["a", "b", "draw"], "The only band with a figure still in the fight"),
      a_wins: outcome.flag("Band a wins"),
      b_wins: outcome.flag("Band b wins"),
      turns: outcome.number("How long the game lasts", "turns"),
      a_standing: outcome.number("Figures of band a still in the fight at the end", "figures"),
      b_standing: outcome.number("Figures of band b still in the fight at the end", "figures"),
    };
    return Object.assign(overall, byWeapon);
  },

  check(rules, objections) {
    for (const side of SIDES) checkBand(side, rules[side], rules, objections);
    if (rules.distance > rules.table_size) {
      objections.refuse("distance", `The bands can't start ${rules.distance}" apart on a ${rules.table_size}" table.`);
    }
    for (const [name, { firearm, farthest }] of rules.weapons) {
      if (fold(name) === fold(UNARMED)) objections.refuse(`weapons.${name}`, "For bare hands, set unarmed_damage.");
      if (!firearm || farthest > 0) continue;
      objections.refuse(`weapons.${name}`, `${name} is a firearm with no range. Give it "farthest", or "firearm: no".`);
    }
  },

  inPlay(rules) {
    const figures = oneEach([...rules.a, ...rules.b]);
    const budgets = SIDES.map((side) => budgetOf(rules[side], rules));
    return {
      "weapons.sniper-rifle.hands": figures.some(({ weapons }) => weapons.includes("sniper-rifle")),
      must_spend_all: budgets.some(({ spent, allowed }) => spent < allowed),
      free_melee: figures.some((figure) => mixesFreeMeleeWithGun(figure, rules)),
    };
  },

  prepare(rules, box) {
    const game = new Game(rules, box);
    const { a, b } = game;
    const [aNames, bNames] = SIDES.map((side) => knockouts(side, rules).map(({ name }) => name));
    return (_, out) => {
      game.play();
      const winner = a.standing > 0 === b.standing > 0 ? "draw" : a.standing > 0 ? "a" : "b";
      out.winner = winner;
      out.a_wins = winner === "a";
      out.b_wins = winner === "b";
      out.turns = game.turns;
      out.a_standing = a.standing;
      out.b_standing = b.standing;
      for (let row = 0; row < a.knockouts.length; row++) {
        out[aNames![row]!] = a.knockouts[row];
        out[bNames![row]!] = b.knockouts[row];
      }
    };
  },
});
