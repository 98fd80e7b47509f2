/** The rolls that a row covers, ends included. An open end is infinite. */
export interface Rolls {
  from: number;
  to: number;
}

const ROLL = String.raw`(-?\d+)`;
const ONE = new RegExp(`^${ROLL}$`);
const RANGE = new RegExp(`^${ROLL} ?(?:-|to) ?${ROLL}$`);
const UPWARDS = new RegExp(`^${ROLL} ?(?:\\+|or more|or higher|and up)$`);
const DOWNWARDS = new RegExp(`^${ROLL} ?or (?:less|lower)$`);

/** Reads `7`, `1-6`, `1 to 6`, `16+`, `3 or less`, `-2--1` or `96-00`. */
export function readRolls(typed: string): Rolls | undefined {
  const text = typed.trim().toLowerCase().replaceAll(/[−–—]/g, "-").replaceAll(/\s+/g, " ");
  const [, low, high = low] = ONE.exec(text) ?? RANGE.exec(text) ?? [];
  if (low !== undefined && high !== undefined) {
    const rolls = { from: face(low), to: face(high) };
    return rolls.from <= rolls.to ? rolls : undefined;
  }
  const least = UPWARDS.exec(text)?.[1];
  if (least !== undefined) return { from: face(least), to: Infinity };
  const most = DOWNWARDS.exec(text)?.[1];
  return most === undefined ? undefined : { from: -Infinity, to: face(most) };
}

function face(digits: string): number {
  return digits === "00" ? 100 : Number(digits);
}

export function writeRolls({ from, to }: Rolls): string {
  if (from === -Infinity) return `${to} or less`;
  if (to === Infinity) return `${from}+`;
  return from === to ? `${from}` : `${from}-${to}`;
}

/** The gaps and overlaps among rows that are in ascending order. */
export function coverageFaults(rows: readonly Rolls[]): string[] {
  const faults: string[] = [];
  let reach = rows[0];
  for (const row of rows.slice(1)) {
    if (!reach) break;
    if (row.from > reach.to + 1) {
      faults.push(`no row covers ${writeRolls({ from: reach.to + 1, to: row.from - 1 })}`);
    } else if (row.from <= reach.to) {
      const shared = writeRolls({ from: row.from, to: Math.min(row.to, reach.to) });
      faults.push(`the rows ${writeRolls(reach)} and ${writeRolls(row)} both cover ${shared}`);
    }
    if (row.to > reach.to) reach = row;
  }
  return faults;
}

/** Not a spread: that gives each row a hidden class of its own, and makes every lookup slow. */
export function withRolls<Cells extends object>(cells: Cells, { from, to }: Rolls): Cells & Rolls {
  return Object.assign({}, cells, { from, to });
}

/** Rolls from here on are listed, so that the usual lookup is one step with nothing to mispredict. */
const FIRST_LISTED = -32;
const LISTED = 160;

/** Rows looked up by a whole number. A roll off either end takes the nearest row. */
export class RollTable<Row extends Rolls> {
  /** In ascending order, with no gap or overlap. */
  readonly rows: readonly Row[];
  private readonly listed: Row[] = [];

  constructor(rows: readonly Row[]) {
    this.rows = rows;
    for (let i = 0; i < LISTED; i++) this.listed.push(this.search(FIRST_LISTED + i));
  }

  at(roll: number): Row {
    const place = roll - FIRST_LISTED;
    return place >= 0 && place < LISTED ? this.listed[place]! : this.search(roll);
  }

  /** The same rolls, leading to other rows. */
  map<Other extends object>(change: (row: Row) => Other): RollTable<Other & Rolls> {
    return new RollTable(this.rows.map((row) => withRolls(change(row), row)));
  }

  private search(roll: number): Row {
    let low = 0;
    let high = this.rows.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (roll > this.rows[middle]!.to) low = middle + 1;
      else high = middle;
    }
    return this.rows[low]!;
  }
}
