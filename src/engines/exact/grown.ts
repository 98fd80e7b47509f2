/** Making a typed array takes long, however short it is, so those up to this length grow by more. */
const SHORT = 2048;

/** A copy that is at least twice as long as `needed`. */
export function grown<Items extends Int32Array | Float64Array>(items: Items, needed = items.length): Items {
  const length = needed <= SHORT ? Math.min(16 * needed, 4 * SHORT) : 2 * needed;
  const larger = new (items.constructor as new (length: number) => Items)(length);
  larger.set(items);
  return larger;
}

/** A hash table with linear probing, in so many times the room. A slot is a hash and a value, which is 0 where it is free. */
export function rehashed(old: Int32Array, times: 2 | 4): Int32Array<ArrayBuffer> {
  const slots = new Int32Array(times * old.length);
  const mask = slots.length - 2;
  for (let i = 0; i < old.length; i += 2) {
    if (old[i + 1] === 0) continue;
    let slot = old[i]! & mask;
    while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
    slots[slot] = old[i]!;
    slots[slot + 1] = old[i + 1]!;
  }
  return slots;
}
