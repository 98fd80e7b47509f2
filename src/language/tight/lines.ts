// The code of a tight trial as it is written: one stretch, with every value in a local variable.
import type { SeededBox } from "../../chance/seeded-box.ts";

/** A name or a number. With `range` it is surely a whole number within those ends, which fit in 32 bits. */
export interface Term {
  js: string;
  range?: readonly [least: number, most: number] | undefined;
}

/** Thrown where a script uses something that only the general code can do. */
export const NOT_TIGHT = new Error("not tight");

/** Gives the trial up, for the general code to play. That serves for everything rare: errors, limits and rejected rolls. */
export const BAIL = "break tight;";

/** V8 won't optimise a much longer function. */
const MOST_LINES = 1200;
const LARGEST = 2 ** 30;

export function ranged(ends: readonly number[]): Term["range"] {
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  return ends.every(Number.isInteger) && least > -LARGEST && most < LARGEST ? [least, most] : undefined;
}

export class Lines {
  readonly all: string[] = [];
  /** What is made once for each case, and its name. */
  readonly values: { js: string; isWhole: boolean; make: (box: SeededBox) => unknown }[] = [];
  /** At least as many steps as the general code would charge for what has been written, taken once through. */
  steps = 0;
  private names = 0;
  /** With those that were taken back. */
  private written = 0;

  add(line: string): void {
    if (this.all.push(line) > MOST_LINES || ++this.written > 4 * MOST_LINES) throw NOT_TIGHT;
  }

  name(letter = "t"): string {
    return `${letter}${this.names++}`;
  }

  term(js: string, range?: Term["range"]): Term {
    const name = this.name();
    this.add(`const ${name} = ${js};`);
    return { js: name, range };
  }

  bailIf(test: string): void {
    this.add(`if (${test}) ${BAIL}`);
  }

  bound(make: (box: SeededBox) => unknown, isWhole = false): string {
    const js = `k${this.values.length}`;
    this.values.push({ js, isWhole, make });
    return js;
  }

  /** A whole number of 32 bits, which V8 can then keep as one. */
  whole32(make: (box: SeededBox) => number): string {
    return this.bound(make, true);
  }

  finite(js: string): Term {
    const term = this.term(js);
    this.bailIf(`${term.js} - ${term.js} !== 0`);
    return term;
  }

  whole(term: Term): Term {
    if (!term.range) this.bailIf(`(${term.js} | 0) !== ${term.js}`);
    return term;
  }

  /** What `write` gives or, if it gives nothing, nothing written. */
  tentatively<Result>(write: () => Result | undefined): Result | undefined {
    const [lines, steps] = [this.all.length, this.steps];
    const result = write();
    if (result === undefined) [this.all.length, this.steps] = [lines, steps];
    return result;
  }
}
