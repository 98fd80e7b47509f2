import type { DiceBox } from "../chance/dice.ts";
import type { Changing } from "../chance/solver.ts";

type Fields = readonly (readonly [Record<string, unknown>, ...string[]])[];

export interface Move {
  /** Every field that changes in a trial, and that the move depends on. */
  reads: readonly Changing[];
  /** Every field that it changes, and that anything later reads. One that it may leave as it was is also in `reads`. */
  sets?: readonly Changing[];
}

export function ofEach(holders: readonly object[], ...fields: string[]): Changing[] {
  return holders.map((holder) => [holder, ...fields]);
}

function valuesOf(fields: Fields, values: unknown[]): unknown[] {
  for (const part of fields) for (let i = 1; i < part.length; i++) values.push(part[0][part[i] as string]);
  return values;
}

function restore(fields: Fields, values: readonly unknown[]): void {
  let at = 0;
  for (const part of fields) for (let i = 1; i < part.length; i++) part[0][part[i] as string] = values[at++];
}

/** Like `asOneRoll`, for a function that reads and sets fields, as the rules must if sampling is to allocate nothing. */
export function asOneMove<Inputs extends unknown[], Result>(
  { solver }: DiceBox,
  text: string,
  move: Move,
  play: (...inputs: Inputs) => Result,
): (...inputs: Inputs) => Result {
  if (!solver) return play;
  const [reads, sets] = [move.reads as Fields, (move.sets ?? []) as Fields];
  const merged = solver.merged({ text, shown: (after: unknown[]) => after.filter(isGiven).join(", ") });
  return (...inputs) => {
    const before = valuesOf(sets, []);
    const after = merged(valuesOf(reads, [...inputs]), () => {
      restore(sets, before);
      const result = play(...inputs);
      return [...valuesOf(sets, []), result];
    });
    restore(sets, after);
    return after.at(-1) as Result;
  };
}

const isGiven = (value: unknown): boolean => value !== undefined;
