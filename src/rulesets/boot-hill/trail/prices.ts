// What a trip costs.
import type { DiceBox } from "../../../chance/dice.ts";
import { choice, hook, number, optional, type Values, whole } from "../../../model/params.ts";
import { cash, short } from "../../amounts.ts";
import type { Mode } from "./modes.ts";

export const tripRules = {
  miles: number({
    default: 100,
    min: 0,
    max: 100_000,
    unit: "miles",
    basis: "assumed",
    scene: true,
    about: "The length of the trip",
  }),
  passengers: whole({ default: 1, min: 0, max: 10_000, basis: "assumed", scene: true, about: "How many travel" }),
  cargo: number({ default: 0, min: 0, max: 1e9, unit: "lb", basis: "assumed", scene: true, about: "What is shipped" }),
  terrain: choice(["prairie", "mountains"], { default: "prairie", basis: "printed", about: "What the trip crosses" }),
  mountain_factor: hook({
    default: "between(2, 3)",
    gives: "number",
    basis: "assumed",
    about: "What mountains multiply per_ton by; the text says two or three times, and gives no odds",
  }),
  ton: number({ default: 2000, min: 1, unit: "lb", basis: "reading", about: "A ton, of which a part pays its part" }),
  freight_miles: optional(
    number({
      min: 1,
      unit: "miles",
      basis: "reading",
      about: "How far per_ton takes a ton. The text names no distance, so left empty it pays for the whole trip",
    }),
  ),
};

type Trip = Values<typeof tripRules>;

/** One passenger's fare, if the mode has any. */
function fareOf({ fare, fare_miles, fare_per_mile }: Mode, { miles }: Trip): number | undefined {
  if (fare === null && fare_per_mile === null) return undefined;
  return ((fare ?? 0) / fare_miles + (fare_per_mile ?? 0)) * miles;
}

export const hasFare = (mode: Mode, trip: Trip): boolean => fareOf(mode, trip) !== undefined;

export const paysByTheTon = (mode: Mode, { cargo }: Trip): boolean => cargo > 0 && mode.per_ton !== null;

/** Whether there is a price for the cargo or, with none, for the passengers. */
export function isPriced(mode: Mode, trip: Trip): boolean {
  return trip.cargo > 0 ? mode.per_ton !== null || mode.per_ton_mile !== null : hasFare(mode, trip);
}

export function pricesInPlay(mode: Mode, trip: Trip): Record<string, boolean> {
  const shipping = trip.cargo > 0 && isPriced(mode, trip);
  const riding = trip.passengers > 0;
  return {
    passengers: hasFare(mode, trip),
    ton: shipping,
    freight_miles: paysByTheTon(mode, trip),
    mountain_factor: paysByTheTon(mode, trip) && trip.terrain === "mountains",
    "modes.per_ton_mile": shipping && mode.per_ton_mile !== null,
    "modes.fare_miles": riding && mode.fare !== null,
    "modes.fare_per_mile": riding && mode.fare_per_mile !== null,
    no_fare: shipping && riding && !hasFare(mode, trip),
  };
}

/** Readies the bill for a trip that `isPriced`. */
export function billOf(mode: Mode, trip: Trip, { say }: DiceBox): () => number {
  const { miles, freight_miles } = trip;
  const tons = trip.cargo / trip.ton;
  const fares = trip.passengers * (fareOf(mode, trip) ?? 0);
  const byTheTon = tons * (mode.per_ton ?? 0) * (freight_miles === null ? 1 : miles / freight_miles);
  const byTheMile = tons * (mode.per_ton_mile ?? 0) * miles;
  const steep = trip.terrain === "mountains" && paysByTheTon(mode, trip);
  const rollFactor = trip.mountain_factor.rolledBy("mountains");
  return () => {
    const factor = steep ? Math.max(0, rollFactor()) : 1;
    const freight = byTheTon * factor + byTheMile;
    if (steep) say?.(`The mountains make a ton cost ${short(factor)} times as much.`);
    say?.(`Fares come to ${cash(fares)}, and freight to ${cash(freight)}.`);
    return fares + freight;
  };
}
