// Values as YAML, quoted only where it would misread them.

/** A single value's text, or a list or mapping that is written already, on one line. */
export type Value = string | { yaml: string };

/** Each of the form's edits parses the text on the page's own thread, so it leaves a longer one alone. */
export const LONGEST_EDITED = 100_000;

const MISREAD = /^$|^[\s!&*|>'"%@`#,[\]{}]|^[-?:](\s|$)|^(---|\.\.\.)|[\s:]$|:\s|\s#|^(~|null)$/i;
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\ufeff]/u;

/** `quote` is the mark that the value had before, if it had one. */
export function quoted(text: string, inBrackets: boolean, quote?: string): string {
  if (UNPRINTABLE.test(text) || quote === '"') return JSON.stringify(text);
  if (!quote && !MISREAD.test(text) && !(inBrackets && /[,[\]{}]/.test(text))) return text;
  return quote || /["\\]/.test(text) ? `'${text.replaceAll("'", "''")}'` : `"${text}"`;
}

export function yamlOf(value: Value, inBrackets: boolean, quote?: string): string {
  return typeof value === "string" ? quoted(value, inBrackets, quote) : value.yaml;
}

export const textOf = (value: Value): string => (typeof value === "string" ? value : value.yaml);

export function listOf(items: readonly Value[]): Value {
  return { yaml: `[${items.map((item) => yamlOf(item, true)).join(", ")}]` };
}

export function mappingOf(entries: readonly (readonly [string, Value])[]): Value {
  const pairs = entries.map(([key, value]) => `${quoted(key, true)}: ${yamlOf(value, true)}`);
  return { yaml: pairs.length === 0 ? "{}" : `{ ${pairs.join(", ")} }` };
}
