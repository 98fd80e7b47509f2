import { fail, type Site } from "./faults.ts";

/** The error that `floor`, `ceil`, `round` and whole numbers forgive. */
export const SLACK = 1e-9;

export const floor = (x: number): number => Math.floor(x + SLACK);
export const ceil = (x: number): number => Math.ceil(x - SLACK);
export const round = (x: number): number => Math.floor(x + 0.5 + SLACK);

export function finite(site: Site, x: number): number {
  return x - x === 0 ? x : fail(site, "The result is too large, or is no number at all.");
}

export function whole(site: Site, x: number): number {
  if ((x | 0) === x) return x;
  const nearest = Math.round(x);
  return Math.abs(x - nearest) <= SLACK
    ? nearest
    : fail(site, `A whole number is needed, and this came to ${x}. Use floor(), ceil() or round().`);
}

export function divisor(site: Site, x: number): number {
  return x === 0 ? fail(site, "This divides by zero.") : x;
}

export function mod(x: number, by: number): number {
  const rest = x % by;
  return rest !== 0 && rest < 0 !== by < 0 ? rest + by : rest;
}

export function sqrt(site: Site, x: number): number {
  return x < 0 ? fail(site, `${x} is negative, so it has no square root.`) : Math.sqrt(x);
}

export function clamp(site: Site, x: number, low: number, high: number): number {
  if (low > high) fail(site, `The low end, ${low}, is above the high end, ${high}.`);
  return Math.min(Math.max(x, low), high);
}
