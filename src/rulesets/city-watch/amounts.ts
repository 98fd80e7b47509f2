// Gold and chances, as every part of the game declares and uses them.
import type { Dice } from "../../chance/dice.ts";
import type { Outcome } from "../../model/model.ts";
import { number, type NumberOptions, type Param } from "../../model/params.ts";

export function gold(options: NumberOptions): Param<number> {
  return number({ min: 0, max: 1e9, whole: true, unit: "gp", ...options });
}

export function percent(options: NumberOptions): Param<number> {
  return number({ min: 0, max: 1, unit: "%", ...options });
}

/** For an amount that most cases leave at 0. */
export function minor<Value>(outcome: Outcome<Value>): Outcome<Value> {
  return { ...outcome, minor: true };
}

/** Rolls only where there is any doubt. */
export function happens(dice: Dice, chance: number): boolean {
  return chance >= 1 || (chance > 0 && dice.chance(chance));
}

/** A figure as it is told. */
export function told(amount: number): string {
  return amount.toLocaleString("en-US", { maximumFractionDigits: 2 });
}

export function odds(chance: number, happened: boolean): string {
  return `${happened ? "on" : "despite"} a chance of ${told(chance * 100)}%`;
}

export function signed(amount: number): string {
  return amount < 0 ? told(amount) : `+${told(amount)}`;
}
