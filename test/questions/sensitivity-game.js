import { defineModel, outcome } from "../../src/model/model.ts";
import { choice, flag, group, hook, list, nameTable, number, whole } from "../../src/model/params.ts";

const about = "For the test";
const [printed, reading, assumed] = ["printed", "reading", "assumed"].map((basis) => ({ basis, about }));

/** Wins `base` times in 100. A charm adds `boost`, or takes it away, or does nothing, as `charm_is` is read. */
export function charmGame({ params = {}, ...more } = {}) {
  return defineModel({
    id: "test/charm",
    about,
    params: {
      base: whole({ default: 50, min: 0, max: 55, ...printed }),
      charm: flag({ default: false, ...printed }),
      boost: whole({ default: 10, min: 0, ...assumed }),
      ...params,
    },
    outcomes: () => ({ win: outcome.flag(about), gold: outcome.number(about, "gp") }),
    prepare({ base, charm, boost, charm_is = "good" }) {
      const chance = base + (charm ? boost * { good: 1, better: 2, idle: 0, bad: -1 }[charm_is] : 0);
      return (dice, out) => {
        out.win = dice.roll(100) <= chance;
        out.gold = out.win ? 10 : 0;
      };
    },
    ...more,
  });
}

export const readAs = (...options) => ({ charm_is: choice(["good", ...options], { default: "good", ...reading }) });

/** One of each kind of parameter, none of which changes the game. */
export const EVERY_KIND = {
  side: group({ hp: whole({ default: 3, about }), luck: number({ default: 0.5, max: 0.55, ...reading }) }, printed),
  foes: list(group({ skill: whole({ default: 10, about }) }, { about }), {
    default: [{}, { skill: 20 }],
    noun: "foe",
    max: 5,
    ...assumed,
    scene: true,
  }),
  range: whole({ default: 5, scene: true, ...assumed }),
  bonus: hook({ default: "2", gives: "whole", ...assumed }),
  roll: hook({ default: "d6", gives: "whole", ...assumed }),
  purse: whole({ default: "unlimited", ...assumed }),
  fee: number({ default: 0, ...assumed }),
  unused: whole({ default: 7, ...assumed }),
  guns: nameTable({
    columns: { aim: whole({ default: 10, ...reading }) },
    rows: [["colt", {}]],
    ...printed,
  }),
};
