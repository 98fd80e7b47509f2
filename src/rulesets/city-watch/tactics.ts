// What the two sides choose to do. The text leaves all of it to the players and the referee.
import { choice, flag, hook, see, whole } from "../../model/params.ts";

const STANCES = ["submit", "fight", "run"] as const;
export type Stance = (typeof STANCES)[number];

const sees = [
  see.number("suspect", "his place among the suspects, from 1"),
  see.number("round", "the round about to be fought"),
  see.number("hp", "his hit points now"),
  see.number("max_hp", "those that he began with"),
  see.number("friends", "the other suspects who are still resisting"),
  see.number("foes", "the members of the watch who are still in the fight"),
] as const;

function stance(usual: Stance, about: string) {
  return hook({ default: `"${usual}"`, gives: STANCES, sees, basis: "assumed", scene: true, about });
}

const TARGETS = ["random", "weakest", "strongest", "caster"] as const;
export type Targeting = (typeof TARGETS)[number];

export const tacticParams = {
  tactic: stance("fight", "What each suspect does, chosen before every round. One who submits stays out of the fight"),
  give_up: hook({
    default: "hp <= max_hp / 4",
    gives: "flag",
    sees,
    basis: "assumed",
    scene: true,
    about: "When a suspect who would fight or run submits instead",
  }),
  prisoner_tactic: stance("submit", "What a suspect does once he is disarmed, manacled and marched off"),
  unshackled_tactic: stance("run", "What a prisoner does once he has broken his manacles"),
  gets_away: hook({
    default: "chance(if manacled then 10% else 40%)",
    gives: "flag",
    sees: [
      see.flag("manacled", "whether he is in manacles"),
      see.number("dexterity", "his Dexterity, less what manacles take"),
      see.number("foes", "the members of the watch who are still in the fight"),
    ],
    basis: "assumed",
    about: "Whether a running suspect gets clear on his side's turn",
  }),
  suspects_strike: choice(TARGETS, {
    default: "random",
    basis: "assumed",
    about: "Whom each suspect strikes at; everyone is within reach",
  }),
  watch_strikes: choice(TARGETS, {
    default: "random",
    basis: "assumed",
    about: "Whom each member of the watch strikes at; everyone is within reach",
  }),
  spare_the_fallen: flag({
    default: false,
    basis: "assumed",
    about: "Whether a side stops striking a man as he falls. If not, all its blows land together, and may kill him",
  }),
  bleeding: whole({
    default: 1,
    min: 0,
    max: 100,
    unit: "hp",
    basis: "assumed",
    about: "What a man felled by a weapon loses each round that the fight goes on",
  }),
};
