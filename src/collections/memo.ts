/** A key may be the whole of a long script's code, so their letters are counted too. */
const MOST = { keys: 5000, letters: 5_000_000 };

/** Remembers work by a key, and starts afresh when full, so that a long-lived process stays small. */
export class Memo<Value> {
  private readonly known = new Map<string, Value>();
  private letters = 0;

  get(key: string, make: (key: string) => Value): Value {
    let value = this.known.get(key);
    if (value === undefined) {
      if (this.known.size >= MOST.keys || this.letters >= MOST.letters) {
        this.known.clear();
        this.letters = 0;
      }
      this.letters += key.length;
      this.known.set(key, (value = make(key)));
    }
    return value;
  }
}
