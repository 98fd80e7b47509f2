// What holds for any value: its family, its size, copies, and equality.
import type { DiceBox } from "../../chance/dice.ts";
import { advice, fold } from "../names.ts";
import { MAX_ITEMS } from "../syntax.ts";
import type { Family, Value } from "../types.ts";
import { fail, pastLimit, type Site, typedAt } from "./faults.ts";

export type Fields = Record<string, Value>;

/** A table or a deck. There is one of each in a trial, so it is never copied. */
export abstract class Piece {
  abstract readonly family: "table" | "deck";
}

/** Where a record keeps a field. The two folded names that every object has already are moved aside. */
export function slot(name: string): string {
  const key = fold(name);
  return key === "constructor" || key === "__proto__" ? ` ${key}` : key;
}

function familyOf(value: Value): Family {
  if (typeof value !== "object") return typeof value === "number" ? "number" : "text";
  return Array.isArray(value) ? "list" : value instanceof Piece ? value.family : "record";
}

const aFamily = (family: Family) => (family === "text" ? family : `a ${family}`);

export function need(site: Site, family: Family, value: Value): Value {
  const found = familyOf(value);
  if (found === family) return value;
  const shown = typeof value === "string" ? `"${value}"` : aFamily(found);
  return fail(site, `This has to be ${aFamily(family)}, and it came to ${shown}.`);
}

export function size(value: Value): number {
  if (typeof value !== "object") return 0;
  let total = 0;
  if (Array.isArray(value)) for (let i = 0; i < value.length; i++) total += sizeAsItem(value[i]);
  else if (!(value instanceof Piece)) for (const key in value) total += sizeAsItem((value as Fields)[key]!);
  return total;
}

const sizeAsItem = (item: Value): number => (typeof item === "object" ? 1 + size(item) : 1);

export function fits(site: Site, items: number): number {
  return items > MAX_ITEMS ? pastLimit(site, "A list can hold 100,000 items at most, nested ones included.") : items;
}

/** Charges the trial a step for each item of a list or record that it makes or goes through. */
export function metered<Held extends Value>(site: Site, box: DiceBox, value: Held): Held {
  box.spend(fits(site, size(value)), site.doing);
  return value;
}

function clone(value: Value): Value {
  if (typeof value !== "object" || value instanceof Piece) return value;
  if (Array.isArray(value)) return value.map(clone);
  const twin: Fields = { ...value };
  for (const key in twin) if (typeof twin[key] === "object") twin[key] = clone(twin[key]);
  return twin;
}

export function copy(site: Site, box: DiceBox, value: Value): Value {
  return clone(metered(site, box, value));
}

function sameText(a: string, b: string): boolean {
  const first = a.charCodeAt(0);
  const other = b.charCodeAt(0);
  // Lowering the case is slow, and most words start with different ASCII letters, whose cases differ by one bit.
  if (first < 128 && other < 128 && (first | 32) !== (other | 32)) return false;
  return a.toLowerCase() === b.toLowerCase();
}

export function equal(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a === "string") return typeof b === "string" && sameText(a, b);
  if (typeof a !== "object" || a instanceof Piece || familyOf(a) !== familyOf(b)) return false;
  const keys = Object.keys(a);
  const same = (key: string) => Object.hasOwn(b as object, key) && equal((a as Fields)[key]!, (b as Fields)[key]!);
  return keys.length === Object.keys(b).length && keys.every(same);
}

export function noField(site: Site): never {
  return fail(site, `"${typedAt(site)}" has no value in this trial, as nothing set it.`);
}

export function fieldAt(site: Site, record: Fields, name: string): Value {
  return record[slot(name)] ?? fail(site, `There is no "${name}" here. ${advice(name, Object.keys(record))}`);
}

/** A model's own object, as the record that a hook sees. */
export function project(object: Fields, names: readonly string[]): Fields {
  return Object.fromEntries(names.map((name) => [name, object[name]!]));
}

/** Text as its outcome spells it, so that "Hit" and "hit" are one value. */
export function spelt(site: Site, spellings: ReadonlyMap<string, string>, text: string): string {
  return spellings.get(text) ?? fail(site, `This came to "${text}", which couldn't be foreseen before the run.`);
}
