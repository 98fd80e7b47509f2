// Two more implementations of the Dice seam, for working values out another way.
import { MAX_STEPS, Unfinished } from "../../src/chance/dice.ts";

/** Dice that give the listed rolls, by the name of who rolls. `unused()` is what was never asked for. */
export function scriptedBox(script) {
  const left = new Map(Object.entries(script).map(([name, rolls]) => [name, [...rolls]]));
  let steps = 0;
  const next = (name, sides) => {
    const roll = left.get(name.replace(/ #1$/, ""))?.shift();
    if (roll === undefined) throw new Error(`The script has no roll left for "${name}".`);
    if (roll > sides) throw new Error(`"${name}" can't roll ${roll} on a d${sides}.`);
    return roll;
  };
  return {
    dice: (name) => ({ roll: (sides) => next(name, sides), chance: () => next(name, 1) === 1 }),
    spend(more, doing) {
      if ((steps += more) >= MAX_STEPS) throw new Unfinished(doing);
    },
    unused: () => Object.fromEntries([...left].filter(([, rolls]) => rolls.length > 0)),
  };
}

const TOO_RARE = new Error("too rare to follow");

/**
 * Brute force: plays a trial down every branch of every die. `prepare` takes a box and gives the
 * trial. The result lists each value with its probability; branches rarer than `floor` are dropped.
 */
export function enumerate(prepare, floor = 1e-13) {
  const path = [];
  let [depth, p] = [0, 1];
  const branch = (ways, chanceOf) => {
    path[depth] ??= { taken: 0, ways };
    const { taken } = path[depth++];
    if ((p *= chanceOf(taken)) < floor) throw TOO_RARE;
    return taken;
  };
  const dice = {
    roll: (sides) => branch(sides, () => 1 / sides) + 1,
    chance: (share) => branch(2, (taken) => (taken ? share : 1 - share)) === 1,
  };
  const trial = prepare({ dice: () => dice, spend() {} });
  const endings = [];
  do {
    [depth, p] = [0, 1];
    try {
      const value = trial();
      endings.push({ value, p });
    } catch (error) {
      if (error !== TOO_RARE) throw error;
    }
    while (path.length > 0 && ++path.at(-1).taken === path.at(-1).ways) path.pop();
  } while (path.length > 0);
  return endings;
}

export function meanOf(endings, measure = (value) => value) {
  return endings.reduce((sum, { value, p }) => sum + p * Number(measure(value)), 0);
}
