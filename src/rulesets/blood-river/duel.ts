import { untilStopped } from "../../model/events.ts";
import { defineModel, type Outcome, outcome } from "../../model/model.ts";
import { pointsOf } from "./build.ts";
import { checkDuel } from "./duel-checks.ts";
import { duelEvents } from "./duel-events.ts";
import { duelInPlay } from "./duel-in-play.ts";
import { duelRules, type DuelRules } from "./duel-rules.ts";
import { skillRulings } from "./duel-skills.ts";
import { Gunfight } from "./gunfight.ts";
import { gunRulings } from "./guns.ts";
import { SOURCE } from "./source.ts";

const ENDINGS = {
  a: "A is left standing.",
  b: "B is left standing.",
  "both-down": "Both are down.",
  stalemate: "Both are still up, so it counts as a stalemate.",
};

/** Outcomes that a case has only if it needs them. */
function only<Some extends Record<string, Outcome>>(needed: boolean, outcomes: Some): Some {
  return needed ? outcomes : ({} as Some);
}

const hasKnives = ({ a, b }: DuelRules) => a.knife !== "never" || b.knife !== "never";
const hasTricks = ({ a, b }: DuelRules) => a.trick_shots + b.trick_shots > 0;

export const duel = defineModel({
  id: "blood-river/duel",
  about: "A gunfight between two, with skills, dodging, shock and bleeding",
  source: SOURCE,
  caveat:
    "When help comes (help_rounds) is our assumption, and decides how many die: with colts, 0.08% if it comes at once and 46% after 6 rounds. The hit chart is ours too, as the game's is lost.",
  params: duelRules,
  rulings: {
    shock: { basis: "reading", about: "By default shock is taken off every initiative, attack, dodge and shock roll" },
    dodging: { basis: "assumed", about: "A fighter spends his dodge on the first shot that would hit" },
    sighting: { basis: "reading", about: "A sight offsets the range penalty, but gives no bonus and no longer reach" },
    ...gunRulings,
    ...skillRulings,
  },
  better: { a_wins: "higher", a_dead: "lower", a_damage: "lower" },
  labels: {
    a_wins: "Fighter A wins",
    b_wins: "Fighter B wins",
    a_dead: "Fighter A dies",
    b_dead: "Fighter B dies",
    a_damage: "Damage to A",
    b_damage: "Damage to B",
    a_shots: "Shots fired by A",
    b_shots: "Shots fired by B",
    a_shock: "Shock on A",
    b_shock: "Shock on B",
    "a.hp": "Hit points for A",
    "b.hp": "Hit points for B",
    "a.aim_rounds": "Rounds of aiming by A",
    "b.aim_rounds": "Rounds of aiming by B",
    "winner.a": "Fighter A wins",
    "winner.b": "Fighter B wins",
    "winner.both-down": "Both are down",
    "winner.stalemate": "It is a stalemate",
  },

  outcomes: (rules) => ({
    winner: outcome.category(["a", "b", "both-down", "stalemate"], "Who is left standing when the duel ends"),
    a_wins: outcome.flag("Only a is left standing"),
    b_wins: outcome.flag("Only b is left standing"),
    rounds: outcome.number("How long the duel lasts", "rounds"),
    a_dead: outcome.flag("a is dead by the time that help comes"),
    b_dead: outcome.flag("b is dead by the time that help comes"),
    a_damage: outcome.number("Weapon damage that a takes", "hp"),
    b_damage: outcome.number("Weapon damage that b takes", "hp"),
    a_shots: outcome.number("Shots that a fires", "shots"),
    b_shots: outcome.number("Shots that b fires", "shots"),
    a_shock: outcome.number("a's shock at the end"),
    b_shock: outcome.number("b's shock at the end"),
    ...only(hasKnives(rules), {
      a_stabs: outcome.number("Stabs that a makes", "stabs"),
      b_stabs: outcome.number("Stabs that b makes", "stabs"),
    }),
    ...only(hasTricks(rules), {
      a_tricks: outcome.number("a's trick shots that hit", "shots"),
      b_tricks: outcome.number("b's trick shots that hit", "shots"),
    }),
    ...only(rules.budget !== null, {
      a_points: outcome.number("What a's build costs"),
      b_points: outcome.number("What b's build costs"),
      affordable: outcome.flag("Both builds fit the budget"),
    }),
  }),

  events: duelEvents,
  check: checkDuel,
  inPlay: duelInPlay,

  prepare(rules, box) {
    const { say } = box;
    const { budget } = rules;
    const gunfight = new Gunfight(rules, box);
    const { state } = gunfight;
    const { a, b } = state;
    const [knives, tricks] = [hasKnives(rules), hasTricks(rules)];
    const [aPoints, bPoints] = [pointsOf(rules.a, rules), pointsOf(rules.b, rules)];
    const fight = () => gunfight.fight();

    return (_, out) => {
      gunfight.squareUp();
      untilStopped(fight);
      out.rounds = state.round;
      const winner = a.down ? (b.down ? "both-down" : "b") : b.down ? "a" : "stalemate";
      say?.("# Afterwards");
      say?.(ENDINGS[winner]);
      a.tendAfterwards(b);
      b.tendAfterwards(a);
      for (let i = 0; i < rules.help_rounds; i++) {
        a.bleed();
        b.bleed();
      }
      say?.(`When help comes, A is ${a.dead ? "dead" : "alive"} and B is ${b.dead ? "dead" : "alive"}.`);
      out.winner = winner;
      out.a_wins = winner === "a";
      out.b_wins = winner === "b";
      out.a_dead = a.dead;
      out.b_dead = b.dead;
      out.a_damage = a.damage;
      out.b_damage = b.damage;
      out.a_shots = a.shots;
      out.b_shots = b.shots;
      out.a_shock = a.shock;
      out.b_shock = b.shock;
      if (knives) {
        out.a_stabs = a.stabs;
        out.b_stabs = b.stabs;
      }
      if (tricks) {
        out.a_tricks = a.tricks;
        out.b_tricks = b.tricks;
      }
      if (budget !== null) {
        out.a_points = aPoints;
        out.b_points = bPoints;
        out.affordable = aPoints <= budget && bPoints <= budget;
      }
    };
  },
});
