import { grown, rehashed } from "./grown.ts";
import type { Atom } from "./packing.ts";

const real = new Float64Array(1);
const halves = new Int32Array(real.buffer);
/** An even word is twice a small whole number. This one is followed by any other number's halves. */
const FRACTION = -1;
/** Before a row's atoms come its number, its length in words and its kind. */
const [LENGTH, KIND, ATOMS] = [1, 2, 3];

function mixed(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/**
 * Numbers each distinct row of atoms, from 0. A Map would need every row written out as text, at several times the cost.
 * Rows are kept as whole numbers, which the garbage collector never has to look at.
 */
export class Rows {
  /** How many atoms it holds, with each row's kind. */
  size = 0;
  private count = 0;
  private words = new Int32Array(16);
  private starts = new Int32Array(8);
  private end = 0;
  /** Pairs of a hash and a row's start plus 1, which is 0 where the slot is free. */
  private slots = new Int32Array(16);
  /** The atoms that aren't numbers. Each has an odd word. */
  private readonly others: Atom[] = [];
  private wordsOfOthers: Map<Atom, number> | undefined;

  /** Adds the row if it is new. Rows of different kinds are never equal. */
  numberOf(kind: number, row: readonly Atom[]): number {
    const from = this.end;
    const hash = this.write(kind, row);
    const { slots, words } = this;
    const length = words[from + LENGTH]!;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] !== hash) continue;
      const known = slots[slot + 1]! - 1;
      let i = LENGTH;
      while (i < length && words[from + i] === words[known + i]) i++;
      if (i === length) return words[known]!;
    }
    this.size += 1 + row.length;
    return this.add(slot, hash);
  }

  /** Keeps the row that was last written. */
  private add(slot: number, hash: number): number {
    const { slots, end: from } = this;
    slots[slot] = hash;
    slots[slot + 1] = from + 1;
    if (this.count === this.starts.length) this.starts = grown(this.starts);
    this.starts[(this.words[from] = this.count++)] = from;
    this.end += this.words[from + LENGTH]!;
    if (4 * this.count > slots.length) this.slots = rehashed(this.slots, 4);
    return this.count - 1;
  }

  row(number: number): Atom[] {
    const { words } = this;
    const start = this.starts[number]!;
    const atoms: Atom[] = [];
    for (let i = start + ATOMS, end = start + words[start + LENGTH]!; i < end; i++) {
      const word = words[i]!;
      if (word !== FRACTION) atoms.push(word & 1 ? this.others[word >> 1] : word >> 1);
      else {
        halves[0] = words[++i]!;
        halves[1] = words[++i]!;
        atoms.push(real[0]);
      }
    }
    return atoms;
  }

  /** Writes the row after the last, and gives its hash. */
  private write(kind: number, row: readonly Atom[]): number {
    const { end } = this;
    const most = end + ATOMS + 3 * row.length;
    if (most > this.words.length) this.words = grown(this.words, most);
    const { words } = this;
    let at = end + ATOMS;
    let hash = mixed(0, kind);
    for (let i = 0; i < row.length; i++) {
      const atom = row[i];
      let word = FRACTION;
      if (typeof atom !== "number") word = this.wordOf(atom);
      else if ((atom << 1) >> 1 === atom) word = atom << 1;
      words[at++] = word;
      hash = mixed(hash, word);
      if (word !== FRACTION) continue;
      real[0] = atom as number;
      hash = mixed(mixed(hash, (words[at++] = halves[0]!)), (words[at++] = halves[1]!));
    }
    words[end + LENGTH] = at - end;
    words[end + KIND] = kind;
    return hash;
  }

  private wordOf(atom: Atom): number {
    const known = (this.wordsOfOthers ??= new Map());
    return known.get(atom) ?? known.set(atom, 2 * this.others.push(atom) - 1).get(atom)!;
  }
}
