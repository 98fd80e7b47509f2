import type { DiceBox } from "../../chance/dice.ts";
import { counted } from "../names.ts";
import type { Relation } from "../syntax.ts";
import type { Value } from "../types.ts";
import { fail, type Site } from "./faults.ts";
import { finite } from "./numbers.ts";
import { equal, fieldAt, type Fields, fits, metered, need, size } from "./values.ts";

export type List = readonly Value[];

export function filled<Items extends List>(site: Site, list: Items): Items {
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
    const item = make(x);
    const inside = fits(site, size(item));
    box.spend(inside, site.doing);
    total = fits(site, total + 1 + inside);
    items.push(item);
  }
  return items;
}

export function itemAt(site: Site, list: List, index: number): Value {
  return list[index - 1] ?? fail(site, `There is no item ${index} in a list of ${counted(list.length, "item")}.`);
}

export const index = (list: List, value: Value): number => list.findIndex((item) => equal(item, value)) + 1;
export const sum = (list: readonly number[]): number => list.reduce((total, x) => total + x, 0);
export const count = (list: readonly number[]): number => list.reduce((total, x) => total + +(x !== 0), 0);
export const min = (site: Site, list: readonly number[]): number => filled(site, list).reduce((a, b) => Math.min(a, b));
export const max = (site: Site, list: readonly number[]): number => filled(site, list).reduce((a, b) => Math.max(a, b));

export function sorted(site: Site, list: List, field?: string): List {
  const ranks = list.map((item) =>
    field === undefined ? item : fieldAt(site, need(site, "record", item) as Fields, field),
  );
  if (ranks.some((rank) => typeof rank === "object" || typeof rank !== typeof ranks[0]))
    fail(site, "What is sorted must be all numbers, or all text.");
  const folded = ranks.map((rank) => (typeof rank === "string" ? rank.toLowerCase() : (rank as number)));
  const order = [...list.keys()].toSorted((a, b) => (folded[a]! < folded[b]! ? -1 : +(folded[a]! > folded[b]!)));
  return order.map((i) => list[i]!);
}

export function firstFew(site: Site, list: List, few: number): List {
  return few < 0 ? fail(site, `The number of items can't be negative, and here it is ${few}.`) : list.slice(0, few);
}

export function without(site: Site, list: List, place: number): List {
  itemAt(site, list, place);
  return list.toSpliced(place - 1, 1);
}

export function allNumbers(site: Site, list: List): List {
  for (const item of list) need(site, "number", item);
  return list;
}

/** `+=` on a list changes the list itself. */
export function append(site: Site, list: Value[], more: List): List {
  const before = list.length;
  for (const item of more) list.push(item);
  // Nested items are counted only as the length doubles, or a list built item by item would take quadratic time.
  fits(site, Math.clz32(before) === Math.clz32(list.length) ? list.length : size(list));
  return list;
}

/** `+`, where only the trial knows whether it adds numbers or joins lists. */
export function plus(site: Site, box: DiceBox, values: List): Value {
  const family = Array.isArray(values[0]) ? "list" : "number";
  for (const value of values) need(site, family, value);
  return family === "list" ? metered(site, box, values.flat()) : finite(site, sum(values as number[]));
}

/** A comparison, where only the trial knows which side is a list. */
export function compare(site: Site, box: DiceBox, relation: Relation, left: Value, right: Value): Value {
  const one = (a: Value, b: Value) => {
    if (relation === "==" || relation === "!=") return +(equal(a, b) === (relation === "=="));
    const [x, y] = [need(site, "number", a), need(site, "number", b)];
    return +(x === y ? relation.endsWith("=") : x < y === relation.startsWith("<"));
  };
  metered(site, box, [left, right]);
  if (Array.isArray(left) === Array.isArray(right)) return one(left, right);
  return Array.isArray(left)
    ? left.map((item: Value) => one(item, right))
    : (right as List).map((item) => one(left, item));
}
