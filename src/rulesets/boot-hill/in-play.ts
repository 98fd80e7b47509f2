/** Marks for `inPlay`: every parameter and ruling of these parts is false. */
export function outOfPlay(...parts: object[]): Record<string, boolean> {
  return Object.fromEntries(parts.flatMap((part) => Object.keys(part)).map((path) => [path, false]));
}
