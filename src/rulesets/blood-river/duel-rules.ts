import { choice, flag, group, hook, rollTable, rowOf, see, type Values, whole } from "../../model/params.ts";
import { guns, rangeTables } from "./guns.ts";

export const DEFENSES = ["stand", "dodge", "dive"] as const;
const STATE = ["hp", "shock", "damage", "loaded"] as const;

function fighter(about: string) {
  return group(
    {
      hp: whole({ default: 20, min: 1, about: "Hit points" }),
      gun: rowOf("guns", { default: "colt", about: "A row of guns" }),
      aim_rounds: whole({ default: 0, min: 0, about: "Rounds spent aiming before the first shot" }),
      defense: hook({
        default: '"stand"',
        gives: DEFENSES,
        sees: [
          see.number("round", "the round, from 1"),
          see.number("distance", "yards between the two now"),
          see.numbers("me", "this fighter now", STATE),
          see.numbers("foe", "the other now", STATE),
        ],
        about:
          "Each round: stand (act, with one dodge), dodge (no action, two dodges) or dive (one dodge, with a bonus)",
      }),
    },
    { basis: "printed", about },
  );
}

const shock = see.number("shock", "the roller's shock");

export const duelRules = {
  a: fighter("One fighter"),
  b: fighter("The other"),
  range: whole({ default: 5, min: 0, unit: "yards", basis: "assumed", scene: true, about: "How far apart they start" }),
  guns,
  ...rangeTables,
  closing_yards: whole({
    default: 5,
    min: 0,
    unit: "yards",
    basis: "reading",
    about: "How far a fighter who is out of range closes with his action: 5 walking, or 7 running",
  }),

  initiative_roll: hook({
    default: "d10 + speed - shock",
    gives: "number",
    sees: [see.number("speed", "the gun's speed"), shock],
    basis: "printed",
    about: "The higher acts first",
  }),
  initiative_ties: choice(["both-act", "reroll"], {
    default: "both-act",
    basis: "assumed",
    about: "On tied initiative both act at once, or they roll again",
  }),
  aim_bonus: hook({
    default: "rounds",
    gives: "number",
    sees: [see.number("rounds", "rounds spent aiming")],
    basis: "reading",
    about: "Added to the one shot after aiming. The other reading, +1, +3, +6, is rounds * (rounds + 1) / 2",
  }),
  two_shots_first: flag({
    default: false,
    basis: "reading",
    about: "Whether rate 3/2 starts with two shots, and not one",
  }),

  attack_die: hook({ default: "d20", gives: "whole", basis: "printed", about: "A shot's natural roll" }),
  attack_total: hook({
    default: "natural + accuracy + range_modifier + aim - shock",
    gives: "number",
    sees: [
      see.number("natural", "what attack_die gave"),
      see.number("accuracy", "the gun's accuracy"),
      see.number("range_modifier", "from the gun's table of ranges"),
      see.number("aim", "what aim_bonus gave, or 0"),
      shock,
    ],
    basis: "printed",
    about: "A shot's total",
  }),
  hit_chart: rollTable({
    basis: "assumed",
    about:
      "What each natural roll does, in place of the game's lost chart. By default 1-2 miss, and 20 hits for double damage",
    columns: {
      result: choice(["miss", "by-total", "hit"], {
        about: "Always misses, hits if the total reaches hit_on, or always hits",
      }),
      damage_times: whole({ default: 1, min: 0, about: "What the damage roll is multiplied by" }),
    },
    rows: [
      ["1-2", { result: "miss" }],
      ["3-19", { result: "by-total" }],
      ["20", { result: "hit", damage_times: 2 }],
    ],
  }),
  hit_on: whole({ default: 8, basis: "assumed", about: "The total that a shot needs to hit" }),

  dodge_roll: hook({
    default: "d20 + bonus - shock",
    gives: "number",
    sees: [see.number("bonus", "dive_bonus when diving, or 0"), shock],
    basis: "printed",
    about: "Cancels a shot that it equals or beats",
  }),
  dodge_against: choice(["total", "natural"], {
    default: "total",
    basis: "reading",
    about: "A dodge must match the shot's total, or its natural roll",
  }),
  dive_bonus: whole({ default: 3, basis: "printed", about: "Added to a dodge by diving for cover" }),
  dive_costs: choice(["turn", "initiative"], {
    default: "turn",
    basis: "reading",
    about: "Diving costs the fighter this turn, or the next round's initiative",
  }),

  shock_over: whole({
    default: 15,
    basis: "printed",
    about: "A hit whose natural roll or total is over this can shock",
  }),
  shock_roll: hook({
    default: "d20 - shock",
    gives: "number",
    sees: [shock],
    basis: "printed",
    about: "Must equal or beat the shot's total, or shock grows",
  }),
  shock_penalty: whole({ default: 2, min: 0, basis: "printed", about: "What a failed shock roll adds to shock" }),
  shock_stacks: flag({ default: true, basis: "reading", about: "Whether each failed shock roll adds to the last" }),

  bleed_per: whole({ default: 5, min: 1, basis: "printed", about: "Each full this much damage bleeds 1 hp a round" }),
  bleed_from: choice(["total", "each-wound"], {
    default: "total",
    basis: "reading",
    about: "Bleeding is worked out from all weapon damage together, or wound by wound",
  }),
  blood_loss_bleeds: flag({
    default: false,
    basis: "reading",
    about: "Whether lost blood counts as damage that bleeds in turn",
  }),
  help_rounds: whole({
    default: 3,
    min: 0,
    max: 1000,
    unit: "rounds",
    basis: "assumed",
    about: "How long both go on bleeding after the duel, until help comes",
  }),
  max_rounds: whole({
    default: 50,
    min: 1,
    max: 100_000,
    unit: "rounds",
    basis: "assumed",
    about: "When a duel is called a stalemate",
  }),
};

export type DuelRules = Values<typeof duelRules>;
