// A state as one flat row, which can be compared and kept. Two names for one list come back as two names for one list.

/** Objects here are marks, or things known by their identity, such as tables. */
export type Atom = unknown;

const [LIST, RECORD, SERIES, SEEN] = [{}, {}, {}, {}];

type Holder = unknown[] | Record<string, unknown> | Map<number, unknown>;

let constants: WeakSet<object> | undefined;

/**
 * From now on these lists and records, which never change, are atoms and come back as themselves. Best play needs that:
 * a state has to look the same whether or not it has been packed on the way.
 */
export function addConstants(values: readonly unknown[]): void {
  for (const holder of holdersIn(values)) (constants ??= new WeakSet()).add(holder);
}

export const isConstant = (value: object): boolean => constants !== undefined && constants.has(value);

function markOf(value: unknown): object | undefined {
  if (typeof value !== "object" || value === null || isConstant(value)) return undefined;
  if (Array.isArray(value)) return LIST;
  if (value instanceof Map) return SERIES;
  return Object.getPrototypeOf(value) === Object.prototype ? RECORD : undefined;
}

export function isFlat(values: readonly unknown[]): boolean {
  for (let i = 0; i < values.length; i++) if (typeof values[i] === "object") return false;
  return true;
}

/** The lists and records among `values`, and all those inside them. */
export function holdersIn(values: readonly unknown[], found = new Set<Holder>()): Set<Holder> {
  for (const value of values) {
    if (!markOf(value) || found.has(value as Holder)) continue;
    found.add(value as Holder);
    holdersIn(Object.values(value as Holder), found);
  }
  return found;
}

/** Most states hold no more lists and records than this, which are quicker to look through than to put in a Map. */
const FEW = 16;

class Packer {
  readonly atoms: Atom[] = [];
  private readonly first: unknown[] = [];
  private later: Map<unknown, number> | undefined;

  /** Its place among the holders seen so far. A new one is added, and gives -1. */
  placeOf(holder: unknown): number {
    const place = this.later?.get(holder) ?? this.first.indexOf(holder);
    if (place >= 0) return place;
    if (this.first.length < FEW) this.first.push(holder);
    else (this.later ??= new Map()).set(holder, FEW + this.later.size);
    return -1;
  }

  value(value: unknown): void {
    const mark = markOf(value);
    if (!mark) return void this.atoms.push(value);
    const place = this.placeOf(value);
    if (place >= 0) this.atoms.push(SEEN, place);
    else {
      this.atoms.push(mark);
      this.contents(value as Holder);
    }
  }

  contents(holder: Holder): void {
    const { atoms } = this;
    if (Array.isArray(holder)) {
      atoms.push(holder.length);
      for (const item of holder) this.value(item);
    } else if (holder instanceof Map) {
      atoms.push(holder.size);
      for (const [index, value] of holder) atoms.push(index, value);
    } else {
      const keys = Object.keys(holder);
      atoms.push(keys.length);
      for (const key of keys) {
        atoms.push(key);
        this.value(holder[key]);
      }
    }
  }
}

class Unpacker {
  at = 0;
  private readonly atoms: readonly Atom[];
  private readonly seen: Holder[];

  constructor(atoms: readonly Atom[], held: readonly Holder[]) {
    this.atoms = atoms;
    this.seen = [...held];
  }

  value(): unknown {
    const atom = this.atoms[this.at++];
    if (typeof atom !== "object") return atom;
    if (atom === SEEN) return this.seen[this.atoms[this.at++] as number];
    const holder = atom === LIST ? [] : atom === RECORD ? {} : atom === SERIES ? new Map() : undefined;
    if (!holder) return atom;
    this.seen.push(holder);
    return this.fill(holder);
  }

  fill(holder: Holder): Holder {
    const { atoms } = this;
    for (let left = atoms[this.at++] as number; left > 0; left--) {
      if (Array.isArray(holder)) holder.push(this.value());
      else if (holder instanceof Map) holder.set(atoms[this.at++] as number, atoms[this.at++]);
      else holder[atoms[this.at++] as string] = this.value();
    }
    return holder;
  }
}

const NONE: readonly Holder[] = [];

/** `held` belong to a caller, so they keep their identity: only what is in them is packed. */
export function pack(values: readonly unknown[], held = NONE): readonly Atom[] {
  if (held.length === 0 && isFlat(values)) return values;
  const packer = new Packer();
  for (const holder of held) packer.placeOf(holder);
  for (const holder of held) packer.contents(holder);
  for (const value of values) packer.value(value);
  return packer.atoms;
}

/** As `pack([value])`. The usual ending is a list of plain outcomes, which needs no search for shared parts. */
export function packOne(value: unknown): readonly Atom[] {
  if (!Array.isArray(value) || !isFlat(value) || isConstant(value)) return pack([value]);
  // oxlint-disable-next-line no-new-array -- spreading or pushing takes several times as long
  const atoms = new Array<Atom>(2 + value.length);
  atoms[0] = LIST;
  atoms[1] = value.length;
  for (let i = 0; i < value.length; i++) atoms[2 + i] = value[i];
  return atoms;
}

export function unpack(atoms: readonly Atom[], held = NONE): readonly unknown[] {
  if (held.length === 0 && isFlat(atoms)) return atoms;
  const unpacker = new Unpacker(atoms, held);
  for (const holder of held) {
    if (Array.isArray(holder)) holder.length = 0;
    else for (const key of Object.keys(holder)) delete (holder as Record<string, unknown>)[key];
    unpacker.fill(holder);
  }
  const values: unknown[] = [];
  while (unpacker.at < atoms.length) values.push(unpacker.value());
  return values;
}

export function copyOf<Value>(value: Value): Value {
  return typeof value === "object" ? (unpack(pack([value]))[0] as Value) : value;
}
