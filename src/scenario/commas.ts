// Inside [ ] and { }, YAML splits at every comma: those of 1,000 and of max(d6, d8) too.
import type { Problems } from "./problems.ts";
import type { Entry, Typed, Word } from "./typed.ts";

function isPlain(typed: Typed | undefined): typed is Word {
  return typed?.kind === "word" && !typed.quoted && typed.place !== undefined;
}

function openBrackets({ text }: Word): number {
  return text.split("(").length - text.split(")").length;
}

/** The text from one word to a later one, and its place. */
function through(first: Word, last: Word) {
  const place = { ...first.place!, end: last.place!.end };
  return { place, text: place.source.text.slice(place.start, place.end) };
}

function touch(left: Word, right: Word): boolean {
  return right.place!.start - left.place!.end === 1;
}

function splitNumber(left: Word, right: Word): boolean {
  return touch(left, right) && /\d$/.test(left.text) && /^\d/.test(right.text);
}

function complaint(text: string): string {
  const lead = `Inside [ ] or { }, a comma ends a value, so ${text} is read as more than one.`;
  if (/^-?\$?\d{1,3}(,\d{3})+(\.\d+)?$/.test(text))
    return `${lead} Write ${text.replaceAll(",", "")}, or "${text}" in quotes.`;
  if (/^-?\$?\d+,\d+%?$/.test(text)) return `${lead} For a fraction, write ${text.replace(",", ".")}`;
  return `${lead} Put it in quotes: ${text.includes('"') ? `'${text}'` : `"${text}"`}`;
}

function doubtThousands(left: Word, right: Word, { warnings }: Problems): void {
  const joined = through(left, right);
  if (!/^[1-9]\d?,\d{3}$/.test(joined.text)) return;
  const fix = `If ${joined.text.replace(",", "")} is meant, leave the comma out; if not, a space after it makes that plain.`;
  warnings.add(joined, `${joined.text} is read as two values, ${left.text} and ${right.text}. ${fix}`);
}

function inList(items: Typed[], problems: Problems): Typed[] {
  // [100,200,300] is a fair list. In one that has spaces after its other commas, a bare comma is suspect.
  const spaced = items.some((item, i) => {
    const next = items[i + 1];
    return isPlain(item) && isPlain(next) && !touch(item, next);
  });
  const kept: Typed[] = [];
  for (let i = 0; i < items.length; i++) {
    const first = items[i]!;
    if (!isPlain(first)) {
      kept.push(first);
      continue;
    }
    let last = first;
    let open = openBrackets(first);
    for (let next = items[i + 1]; isPlain(next); next = items[++i + 1]) {
      const number = splitNumber(last, next) && (spaced || /^0\d/.test(next.text) || first.text.startsWith("$"));
      if (open <= 0 && !number) {
        if (splitNumber(last, next)) doubtThousands(last, next, problems);
        break;
      }
      open += openBrackets(next);
      last = next;
    }
    if (last === first) kept.push(first);
    else {
      const joined = through(first, last);
      const twoNumbers = /^[-$\d.,%]+$/.test(joined.text)
        ? " If separate values are meant, put a space after the comma."
        : "";
      problems.add(joined, complaint(joined.text) + twoNumbers);
      // Something stands in its place, or an empty list would earn a second complaint.
      if (kept.length === 0 && i === items.length - 1) kept.push({ ...first, ...joined });
    }
  }
  return kept;
}

/** `valueless` is the entries that had no colon. */
function inMapping(entries: Entry[], valueless: Set<Entry>, problems: Problems): Entry[] {
  const kept: Entry[] = [];
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i]!;
    const start = i;
    while (!valueless.has(entry) && valueless.has(entries[i + 1]!)) i++;
    if (i > start && isPlain(entry.value)) {
      const joined = through(entry.value, entries[i]!.key);
      problems.add(joined, complaint(joined.text));
    } else if (valueless.has(entry)) {
      problems.add(entry.key, `"${entry.key.text}" needs a colon, a space and a value after it, as in { hp: 20 }.`);
    } else {
      kept.push(entry);
      i = start;
    }
  }
  return kept;
}

export const checkCommas = { inList, inMapping };
