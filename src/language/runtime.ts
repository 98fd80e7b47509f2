// What compiled formulas call while a trial is played.
import { between as wholeBetween, type Dice, type DiceBox, MAX_SIDES } from "../chance/dice.ts";
import { countFault, dieFault, type Pool, poolFault, sumDice } from "../chance/pool.ts";
import { advice, counted, fold } from "./names.ts";
import { MAX_ITEMS, type Span } from "./syntax.ts";
import type { Value } from "./types.ts";

/** A place in a formula, and which formula: a parameter's path, `given` or `derive.cost`. */
export interface Site {
  path: string;
  formula: string;
  span: Span;
  /** For the step meter. */
  doing: string;
}

/** A formula that can't be worked out with the values of this trial. */
export class FormulaError extends Error {
  readonly site: Site;

  constructor(message: string, site: Site) {
    super(message);
    this.site = site;
  }
}

function fail(site: Site, message: string): never {
  throw new FormulaError(message, site);
}

/** Thrown on reading an outcome that the trial didn't set. It is made once, as that is no rare event. */
export const UNSET = new Error("unset");

export function unset(): never {
  throw UNSET;
}

type List = readonly Value[];

/** The error that `floor`, `ceil`, `round` and whole numbers forgive. */
const SLACK = 1e-9;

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

// Dice

export function chance(site: Site, dice: Dice, p: number): number {
  if (p < -SLACK || p > 1 + SLACK) fail(site, `A chance is from 0 to 100%, and this is ${p}. For 30%, write 30%.`);
  return +dice.chance(p);
}

export function between(site: Site, dice: Dice, low: number, high: number): number {
  if (low > high) fail(site, `The low end, ${low}, is above the high end, ${high}.`);
  if (high - low >= MAX_SIDES) fail(site, "between() can choose among 4,294,967,296 numbers at most.");
  return wholeBetween(dice, low, high);
}

export function rollSum(site: Site, box: DiceBox, dice: Dice, count: number, sides: number): number {
  const fault = countFault(count) ?? dieFault(sides);
  if (fault) fail(site, fault);
  box.spend(count, site.doing);
  return sumDice(dice, count, sides);
}

export function rollable(site: Site, pool: Pool): Pool {
  const fault = poolFault(pool);
  return fault ? fail(site, fault) : pool;
}

export function pick(site: Site, dice: Dice, list: List): Value {
  return filled(site, list)[dice.roll(list.length) - 1]!;
}

export function shuffled(dice: Dice, list: List): List {
  const items = [...list];
  for (let i = items.length - 1; i > 0; i--) {
    const j = dice.roll(i + 1) - 1;
    [items[i], items[j]] = [items[j]!, items[i]!];
  }
  return items;
}

// Lists and records

function size(value: Value): number {
  if (typeof value !== "object") return 0;
  const items: List = Array.isArray(value) ? value : Object.values(value);
  return items.reduce<number>((total, item) => total + size(item), items.length);
}

function fits(site: Site, items: number): number {
  return items > MAX_ITEMS ? fail(site, "A list can hold 100,000 items at most, nested ones included.") : items;
}

/** Charges the trial a step for each item of a list or record that it makes or goes through. */
export function metered<Held extends Value>(site: Site, box: DiceBox, value: Held): Held {
  box.spend(fits(site, size(value)), site.doing);
  return value;
}

function filled<Items extends List>(site: Site, list: Items): Items {
  return list.length === 0 ? fail(site, "The list is empty, so there is nothing to choose from.") : list;
}

export function range(site: Site, box: DiceBox, from: number, to: number): List {
  const length = fits(site, Math.max(0, to - from + 1));
  box.spend(length, site.doing);
  const items: number[] = [];
  for (let i = 0; i < length; i++) items.push(from + i);
  return items;
}

export function each(site: Site, box: DiceBox, list: List, make: (x: Value) => Value, wanted?: (x: Value) => number) {
  const items: Value[] = [];
  let total = 0;
  for (const x of list) {
    box.spend(1, site.doing);
    if (wanted && !wanted(x)) continue;
    const item = metered(site, box, make(x));
    total = fits(site, total + 1 + size(item));
    items.push(item);
  }
  return items;
}

export function itemAt(site: Site, list: List, index: number): Value {
  return list[index - 1] ?? fail(site, `There is no item ${index} in a list of ${counted(list.length, "item")}.`);
}

export function fieldAt(site: Site, record: Record<string, Value>, names: string[], name: string): Value {
  const key = fold(name);
  return names.includes(key) ? record[key]! : fail(site, `There is no "${name}" here. ${advice(name, names)}`);
}

export function equal(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a === "string") return typeof b === "string" && a.toLowerCase() === b.toLowerCase();
  if (typeof a !== "object" || typeof b !== "object") return false;
  const [ours, theirs] = [Object.entries(a), new Map(Object.entries(b))];
  return ours.length === theirs.size && ours.every(([key, x]) => theirs.has(key) && equal(x, theirs.get(key)!));
}

export const index = (list: List, value: Value): number => list.findIndex((item) => equal(item, value)) + 1;
export const sum = (list: readonly number[]): number => list.reduce((total, x) => total + x, 0);
export const count = (list: readonly number[]): number => list.reduce((total, x) => total + +(x !== 0), 0);
export const min = (site: Site, list: readonly number[]): number => filled(site, list).reduce((a, b) => Math.min(a, b));
export const max = (site: Site, list: readonly number[]): number => filled(site, list).reduce((a, b) => Math.max(a, b));

export function sorted(list: List, field?: string): List {
  const rank = (item: Value) => {
    const value = field === undefined ? item : (item as Record<string, Value>)[field];
    return typeof value === "string" ? value.toLowerCase() : (value as number);
  };
  return list.toSorted((a, b) => (rank(a) < rank(b) ? -1 : +(rank(a) > rank(b))));
}

export function firstFew(site: Site, list: List, few: number): List {
  return few < 0 ? fail(site, `The number of items can't be negative, and here it is ${few}.`) : list.slice(0, few);
}

export function without(site: Site, list: List, place: number): List {
  itemAt(site, list, place);
  return list.toSpliced(place - 1, 1);
}
