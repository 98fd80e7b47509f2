// Bands and small set pieces for the warband tests.
import { scriptedBox } from "../../support/dice.js";
import { read, trialOf } from "../../support/play.js";

export const SKIRMISH = "warband/skirmish";
export const CAMPAIGN = "warband/campaign";

export const hero = (...weapons) => ({ rank: "hero", weapons });
export const ally = (...weapons) => ({ rank: "ally", weapons });
export const extra = (...weapons) => ({ weapons });
export const extras = (count, ...weapons) => ({ count, weapons });

export const PRINTED = {
  three: [hero("pistol"), ally("pistol"), ally("club")],
  five: [hero("shotgun"), ally("pistol"), extra("pistol"), extras(2, "club")],
  seven: [hero("submachine-gun"), extras(2, "pistol"), extra("two-handed-axe"), extras(3, "club")],
};

const gun = { damage: 1, best: 30, farthest: 30, aim: 1, point_blank: true };

/**
 * An open table where nobody moves or flees, every figure has one wound, and every weapon rolls one die. The first
 * figure of a band stands in the middle, and the next two 1" to either side. A hero hits on 7 and an extra on 8, or
 * on one less when aiming. Band b takes no interest in weapons.
 */
export const STILL = {
  terrain: "open",
  distance: 20,
  spacing: 1,
  move: 0,
  max_turns: 1,
  break_point: 0,
  extra_points: 20,
  ranks: { hero: { skill: 1, wounds: 1 }, extra: { skill: 0, wounds: 1 } },
  weapons: {
    club: { points: 0, hands: 1, firearm: false },
    sabre: { points: 1, hands: 1, firearm: false },
    pistol: { points: 1, hands: 1, ...gun },
    magnum: { points: 2, hands: 1, ...gun },
    rifle: { points: 2, hands: 2, ...gun },
  },
  a_tactics: { target: "nearest" },
  b_tactics: { target: "nearest", fetch: "never", hand_over: "never" },
};

/** Plays a trial on STILL with the listed rolls, all of which must be used. `first` wins every roll-off. */
export function staged(model, first, set, script) {
  const box = scriptedBox(script);
  const told = [];
  const rollOff = (name) => ({ roll: () => (name.startsWith(first) ? 6 : 1) });
  const dice = (name) => (name.includes("roll-off") ? rollOff(name) : box.dice(name));
  const scenario = read({ model, set: STILL, variants: { base: set } });
  const out = trialOf(scenario.model, scenario.cases[0].settings, { ...box, dice, say: (line) => told.push(line) })();
  if (Object.keys(box.unused()).length > 0) throw new Error(`Rolls left over: ${JSON.stringify(box.unused())}`);
  return { ...out, told };
}
