import type { Atom } from "./packing.ts";

const real = new Float64Array(1);
const halves = new Int32Array(real.buffer);
const LETTERS_HASHED = 12;

function wordOf(atom: Atom): number {
  if (typeof atom === "number") {
    if ((atom | 0) === atom) return atom | 0;
    real[0] = atom;
    return halves[0]! ^ Math.imul(halves[1]!, 0x85ebca6b);
  }
  if (typeof atom !== "string") return atom === true ? 0x51 : atom === undefined ? 0x3d9 : 0x7a3;
  let word = atom.length;
  for (let i = Math.max(0, atom.length - LETTERS_HASHED); i < atom.length; i++)
    word = (Math.imul(word, 31) + atom.charCodeAt(i)) | 0;
  return word;
}

function hashOf(kind: number, atoms: readonly Atom[]): number {
  let hash = Math.imul(kind, 0x2c1b3c6d);
  for (let i = 0; i < atoms.length; i++) {
    hash = Math.imul(hash ^ wordOf(atoms[i]), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** Numbers each distinct row of atoms, from 0. A Map would need every row written out as text, at several times the cost. */
export class Rows {
  /** Each row's kind, then its atoms. */
  private readonly atoms: Atom[] = [];
  private readonly starts = [0];
  private readonly hashes: number[] = [];
  /** A row's number plus 1, or 0 where free. */
  private slots = new Int32Array(16);

  get count(): number {
    return this.hashes.length;
  }

  get size(): number {
    return this.atoms.length;
  }

  /** Adds the row if it is new. Rows of different kinds are never equal. */
  numberOf(kind: number, row: readonly Atom[]): number {
    const { slots, hashes, atoms } = this;
    const [hash, last] = [hashOf(kind, row), slots.length - 1];
    let slot = hash & last;
    for (; slots[slot] !== 0; slot = (slot + 1) & last) {
      const known = slots[slot]! - 1;
      if (hashes[known] === hash && this.holds(known, kind, row)) return known;
    }
    atoms.push(kind);
    for (let i = 0; i < row.length; i++) atoms.push(row[i]);
    this.starts.push(atoms.length);
    slots[slot] = hashes.push(hash);
    if (2 * hashes.length > last) this.grow();
    return hashes.length - 1;
  }

  row(number: number): Atom[] {
    return this.atoms.slice(this.starts[number]! + 1, this.starts[number + 1]);
  }

  private holds(number: number, kind: number, row: readonly Atom[]): boolean {
    const { atoms } = this;
    const start = this.starts[number]! + 1;
    if (atoms[start - 1] !== kind || this.starts[number + 1]! - start !== row.length) return false;
    for (let i = 0; i < row.length; i++) if (atoms[start + i] !== row[i]) return false;
    return true;
  }

  private grow(): void {
    const { hashes } = this;
    const slots = new Int32Array(this.slots.length * 4);
    const last = slots.length - 1;
    for (let i = 0; i < hashes.length; i++) {
      let slot = hashes[i]! & last;
      while (slots[slot] !== 0) slot = (slot + 1) & last;
      slots[slot] = i + 1;
    }
    this.slots = slots;
  }
}
