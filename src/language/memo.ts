const MOST_REMEMBERED = 5000;

/** Remembers work by a key, and starts afresh when full, so that a long-lived process stays small. */
export class Memo<Value> {
  private readonly known = new Map<string, Value>();

  get(key: string, make: () => Value): Value {
    if (!this.known.has(key)) {
      if (this.known.size >= MOST_REMEMBERED) this.known.clear();
      this.known.set(key, make());
    }
    return this.known.get(key)!;
  }
}
