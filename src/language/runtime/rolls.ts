import { between as wholeBetween, type Dice, type DiceBox, MAX_SIDES } from "../../chance/dice.ts";
import { countFault, dieFault, type Pool, poolFault, sumDice } from "../../chance/pool.ts";
import type { Value } from "../types.ts";
import { fail, type Site } from "./faults.ts";
import { filled, type List } from "./lists.ts";
import { SLACK } from "./numbers.ts";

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
