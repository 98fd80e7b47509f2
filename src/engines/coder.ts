const SLOTS = 256;

/** A glance at a word: its length, its first letter, and the letter `back` from its end. */
function slotOf(value: string, back: number): number {
  const { length } = value;
  return (length * 61 + value.charCodeAt(0) * 11 + value.charCodeAt(Math.max(0, length - back))) & (SLOTS - 1);
}

/** Gives the code of a category's value. A glance usually finds it, in half the time that a Map takes. */
export function coder(name: string, values: readonly string[]): (value: string) => number {
  const toldApart = (back: number) => new Set(values.map((value) => slotOf(value, back))).size;
  const back = [1, 2, 3, 4].reduce((best, other) => (toldApart(other) > toldApart(best) ? other : best));
  const codes = new Map(values.map((value, i) => [value, i + 1]));
  const slotValues = Array.from({ length: SLOTS }, () => "");
  const slotCodes = new Uint16Array(SLOTS);

  function lookUp(value: string, slot: number): number {
    const code = codes.get(value);
    if (code === undefined) throw new Error(`The model gave ${name} the value "${value}", which it didn't declare.`);
    slotValues[slot] = value;
    slotCodes[slot] = code;
    return code;
  }

  return (value) => {
    const slot = slotOf(value, back);
    return (slotValues[slot] === value && slotCodes[slot]!) || lookUp(value, slot);
  };
}
