export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) listAt(groups, keyOf(item)).push(item);
  return groups;
}

/** The list that a key has. It is given an empty one if it had none. */
export function listAt<Key, Item>(groups: Map<Key, Item[]>, key: Key): Item[] {
  return groups.get(key) ?? groups.set(key, []).get(key)!;
}

/** As few runs of at most `most` items as will do, of about the same length. */
export function chunks<Item>(items: readonly Item[], most: number): Item[][] {
  const size = Math.ceil(items.length / Math.ceil(items.length / most));
  return Array.from({ length: Math.ceil(items.length / most) }, (_, i) => items.slice(i * size, (i + 1) * size));
}
