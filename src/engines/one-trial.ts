// A trial's outcomes one by one, for the engines that don't play in batches.
import type { Dice } from "../chance/dice.ts";
import { asKey } from "../language/generated.ts";
import { type Playable, read } from "../model/ready-case.ts";

/** If this many trials from the start are all unfinished, the case never ends. */
export const FIRST_FEW = 20;
/** `given` and `replay --where` give up after this many trials without a match. */
export const MOST_SEARCHED = 1_000_000;

/** `outcomes` gives those of the trial that `play` last played, in order, with the derived ones. */
export function outcomeReader(playable: Playable) {
  const { derive } = playable;
  const names = playable.outcomes.slice(0, playable.outcomes.length - derive.length).map(({ name }) => asKey(name));
  const out: Record<string, unknown> = Object.fromEntries(names.map((name) => [name, undefined]));
  return {
    out,
    play: (dice: Dice): void => {
      for (const name of names) out[name] = undefined;
      playable.play(dice, out);
    },
    outcomes: (): unknown[] => {
      const values = names.map((name) => out[name]);
      for (const reader of derive) values.push(read(reader, values));
      return values;
    },
  };
}
