// A scenario's own tables and decks, and a script's series, as a trial uses them.
import { Deck } from "../../chance/deck.ts";
import type { Dice, DiceBox } from "../../chance/dice.ts";
import type { RollTable, Rolls } from "../../chance/roll-table.ts";
import type { Stock } from "../../chance/solver.ts";
import { advice, counted, fold } from "../names.ts";
import { MAX_DEPTH, MAX_VALUES } from "../syntax.ts";
import type { Value } from "../types.ts";
import { fail, pastLimit, type Site, tooDeep } from "./faults.ts";
import { whole } from "./numbers.ts";
import { copy, type Fields, fits, need, Piece, size } from "./values.ts";

/** By slot. A cell that holds a formula is its function. */
export type Cells = Record<string, number | string | (() => number)>;

export class Table extends Piece {
  readonly family = "table";
  private readonly name: string;
  private readonly rows: RollTable<{ cells: Cells } & Rolls> | ReadonlyMap<string, Cells>;
  private depth = 0;

  /** A table of names goes by folded name. */
  constructor(name: string, rows: Table["rows"]) {
    super();
    this.name = name;
    this.rows = rows;
  }

  /** A row, with its formulas rolled. With `only`, the other columns are left alone. */
  at(site: Site, box: DiceBox, key: Value, only?: string): Value {
    const cells = this.find(site, key);
    const columns = Object.keys(cells);
    box.spend(columns.length, site.doing);
    if (this.depth >= MAX_DEPTH) tooDeep(site);
    const row: Fields = {};
    this.depth++;
    try {
      for (const column of only !== undefined && Object.hasOwn(cells, only) ? [only] : columns) {
        const cell = cells[column]!;
        row[column] = typeof cell === "function" ? cell() : cell;
      }
    } finally {
      this.depth--;
    }
    return columns.length === 1 && only !== columns[0] ? row[columns[0]!]! : row;
  }

  private find(site: Site, key: Value): Cells {
    const { rows, name } = this;
    if ("at" in rows) return rows.at(whole(site, need(site, "number", key) as number)).cells;
    const row = need(site, "text", key) as string;
    return rows.get(fold(row)) ?? fail(site, `The table ${name} has no row "${row}". ${advice(row, [...rows.keys()])}`);
  }
}

export class Pile extends Piece {
  readonly family = "deck";
  private readonly name: string;
  private readonly deck: Stock<Value>;
  private readonly wholeSize: number;
  /** Items in the cards that are left, nested ones included. */
  private items: number;

  constructor(name: string, cards: readonly Value[], box: DiceBox) {
    super();
    this.name = name;
    this.deck = box.solver?.deck(name, cards) ?? new Deck(cards);
    this.items = this.wholeSize = size(cards);
  }

  get left(): number {
    return this.deck.left;
  }

  draw(site: Site, box: DiceBox, dice: Dice): Value {
    if (this.left === 0)
      fail(site, `The deck ${this.name} is empty. Check left(${this.name}), or shuffle(${this.name}).`);
    const card = this.deck.draw(dice);
    this.items -= 1 + size(card);
    return copy(site, box, card);
  }

  drawSeveral(site: Site, box: DiceBox, dice: Dice, count: number): Value {
    if (count < 0) fail(site, `The number of cards can't be negative, and here it is ${count}.`);
    if (count > this.left)
      fail(site, `This draws ${counted(count, "card")}, and the deck ${this.name} has ${this.left} left.`);
    box.spend(count, site.doing);
    return Array.from({ length: count }, () => this.draw(site, box, dice));
  }

  put(site: Site, box: DiceBox, given: Value): this {
    const cards = copy(site, box, Array.isArray(given) ? given : [given]) as Value[];
    // The exact engine moves a deck between states, which this count doesn't follow.
    this.items = fits(site, (box.solver ? this.left : this.items) + size(cards));
    for (const card of cards) this.deck.put(card);
    return this;
  }

  shuffle(): this {
    this.deck.reset();
    this.items = this.wholeSize;
    return this;
  }
}

/** One trial's values of a series, by index. */
export type Series = Map<number, Value>;

export const TOO_LONG_A_SERIES = "A series can have 1,000 values at most.";

export function setPoint(site: Site, series: Series, index: number, value: Value): void {
  if (series.set(index, value).size > MAX_VALUES) pastLimit(site, TOO_LONG_A_SERIES);
}

/** Likewise under the exact engine, for a series that the script never reads. If that takes the value, only its index is kept. */
export function offerPoint(site: Site, series: Series, index: number, value: Value, box: DiceBox, name: string): void {
  const taken = box.solver!.takesPoint(name, index, value, !series.has(index));
  setPoint(site, series, index, (taken ? undefined : value)!);
}

export function noPoint(site: Site): never {
  return fail(site, "This value of the series hasn't been set in this trial.");
}
