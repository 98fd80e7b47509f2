// What a house rule can see and change in a duel.
import { type Actor, type Events, live } from "../../model/events.ts";
import type { DuelRules } from "./duel-rules.ts";
import type { Fighter } from "./fighter.ts";
import type { Progress } from "./defender.ts";

export interface DuelState extends Progress {
  a: Fighter;
  b: Fighter;
}

export const FIGHTER: Actor<Fighter> = {
  name: "fighter",
  fields: {
    name: live.text(["a", "b"])("Which fighter he is"),
    hp: live.number("His hit points. At 0 or less he is down", { changes: true }),
    full_hp: live.whole("Those that he began with", { get: ({ fullHp }: Fighter) => fullHp }),
    shock: live.number("Taken off his rolls", { changes: true }),
    loaded: live.whole("The shots in his gun. With none, he has to load", {
      changes: true,
      set: (fighter: Fighter, shots: number) => void (fighter.loaded = Math.max(0, shots)),
    }),
    bleeding: live.whole("The hit points that he loses each round"),
    damage: live.number("The weapon damage that he has taken in all"),
    gun: live.text(({ guns }: DuelRules) => [...guns.keys()])("His row of guns"),
    shots: live.whole("The shots that he has fired"),
  },
};

const fighter = live.actor(FIGHTER);

export const duelEvents: Events<DuelState> = {
  always: {
    round: live.whole("The round, from 1. It is 0 for a free shot"),
    distance: live.whole("The yards between the two", {
      changes: true,
      set: (duel: DuelState, yards: number) => void (duel.distance = Math.max(0, yards)),
    }),
    a: fighter("One fighter"),
    b: fighter("The other"),
  },
  follow: { winner: ["a_wins", "b_wins"] },
  on: {
    round: { about: "As a round starts", example: "when round { distance -= 1 }", sees: {} },
    initiative: {
      about: "After a fighter rolls for initiative",
      example: "when initiative { if me.hp < foe.hp { total += 2 } }",
      sees: {
        me: fighter("Who rolled"),
        foe: fighter("The other"),
        total: live.number("His total", { changes: true }),
      },
    },
    turn: {
      about: "As a fighter's turn starts, if he is up",
      example: "when turn { if me.shock >= 4 { acts = no } }",
      sees: {
        me: fighter("Whose turn it is"),
        foe: fighter("The other"),
        acts: live.flag("Whether he gets his action", { changes: true }),
      },
    },
    attack: {
      about: "After the roll for a shot or a stab, and before it is judged",
      example: "when attack { if me.hp < 5 { total += 2 } }",
      sees: {
        me: fighter("Who attacks"),
        foe: fighter("His target"),
        natural: live.whole("The die. A change to it changes the total by as much", {
          changes: true,
          set(attack: { natural: number; total: number }, natural: number) {
            attack.total += natural - attack.natural;
            attack.natural = natural;
          },
        }),
        total: live.number("The die with its modifiers", { changes: true }),
        fires_on: live.flag("Whether he goes on to any other shots of this turn", { changes: true }),
      },
    },
    dodge: {
      about: "After the roll to dodge, and before it is judged",
      example: "when dodge { if distance > 8 { total += 2 } }",
      sees: {
        me: fighter("Who dodges"),
        foe: fighter("Who attacked"),
        total: live.number("His total", { changes: true }),
        needed: live.number("What it has to reach"),
      },
    },
    wound: {
      about: "After any doubling of the damage, and before it lands",
      example: "when wound { damage -= 2 }",
      sees: {
        me: fighter("Who fired"),
        foe: fighter("Who is hit"),
        damage: live.number("The hit points that it takes. Below 0 it takes none", { changes: true }),
      },
    },
    shock: {
      about: "After each roll against shock, and before it is judged",
      example: "when shock { if me.hp < 5 { total -= 2 } }",
      sees: {
        me: fighter("Who was hit"),
        foe: fighter("Who hit him"),
        total: live.number("His total", { changes: true }),
        needed: live.number("What it has to reach"),
      },
    },
    round_end: { about: "After a round's bleeding", example: "when round_end { if round == 3 { stop } }", sees: {} },
  },
};
