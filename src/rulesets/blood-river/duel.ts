import { defineModel, outcome } from "../../model/model.ts";
import { duelRules } from "./duel-rules.ts";
import { Fighter, reachOf } from "./fighter.ts";
import { gunRulings } from "./guns.ts";

export const duel = defineModel({
  id: "blood-river/duel",
  about: "A gunfight between two, with dodging, shock and bleeding",
  source: "Blood River, a forum homebrew for the Midian role-playing game",
  caveat: "The game's hit chart is lost, so the default one is our stand-in.",
  params: duelRules,
  rulings: {
    shock: { basis: "reading", about: "By default shock is taken off every initiative, attack, dodge and shock roll" },
    dodging: { basis: "assumed", about: "A fighter spends his dodge on the first shot that would hit" },
    ...gunRulings,
  },

  outcomes: () => ({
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
  }),

  inPlay(rules) {
    const fighters = [rules.a, rules.b];
    const guns = fighters.map(({ gun }) => rules.guns.get(gun)!);
    const carried = (path: string) => fighters.some(({ gun }) => gun === path.split(".")[1]);
    return {
      ...Object.fromEntries(Object.keys(gunRulings).map((path) => [path, carried(path)])),
      closing_yards: guns.some((gun) => rules.range > reachOf(gun, rules)),
      aim_bonus: fighters.some(({ aim_rounds }) => aim_rounds > 0),
      two_shots_first: guns.some(({ rate }) => rate === "3/2"),
      dive_costs: fighters.some(({ defense }) => (defense.fixed ?? "dive") === "dive"),
    };
  },

  prepare(rules, box) {
    const a = new Fighter("a", rules);
    const b = new Fighter("b", rules);

    /** Above 0 if a acts first, below if b does, and 0 if they act at once. */
    function initiative(): number {
      for (;;) {
        box.spend(1, "rolling initiative");
        const lead = a.initiative() - b.initiative();
        if (a.late !== b.late) return a.late ? -1 : 1;
        if (lead !== 0 || rules.initiative_ties === "both-act") return lead;
      }
    }

    /** Plays both actions, and gives the distance after them. */
    function exchange(distance: number): number {
      const lead = initiative();
      if (lead === 0) {
        const [aShock, bShock] = [a.shock, b.shock];
        return Math.max(0, distance - a.act(b, distance, aShock) - b.act(a, distance, bShock));
      }
      const first = lead > 0 ? a : b;
      const second = lead > 0 ? b : a;
      const nearer = Math.max(0, distance - first.act(second, distance, first.shock));
      return second.down ? nearer : Math.max(0, nearer - second.act(first, nearer, second.shock));
    }

    return (_, out) => {
      a.squareUp();
      b.squareUp();
      let distance = rules.range;
      let round = 0;
      while (round < rules.max_rounds && !a.down && !b.down) {
        round++;
        a.chooseDefense(round, distance, b);
        b.chooseDefense(round, distance, a);
        distance = exchange(distance);
        a.bleed();
        b.bleed();
      }
      const winner = a.down ? (b.down ? "both-down" : "b") : b.down ? "a" : "stalemate";
      for (let i = 0; i < rules.help_rounds; i++) {
        a.bleed();
        b.bleed();
      }
      out.winner = winner;
      out.a_wins = winner === "a";
      out.b_wins = winner === "b";
      out.rounds = round;
      out.a_dead = a.dead;
      out.b_dead = b.dead;
      out.a_damage = a.damage;
      out.b_damage = b.damage;
      out.a_shots = a.shots;
      out.b_shots = b.shots;
      out.a_shock = a.shock;
      out.b_shock = b.shock;
    };
  },
});
