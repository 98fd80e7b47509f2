import { distance } from "fastest-levenshtein";
import { listOut } from "./lists.ts";
import { Memo } from "../collections/memo.ts";

const folded = new Memo<string>();
const foldAfresh = (name: string) =>
  name
    .trim()
    .normalize()
    .toLowerCase()
    .replaceAll(/\s+|[-–]/g, "_");

/** A name as it is matched: in any letter case, with space, `-` and `_` alike. */
export function fold(name: string): string {
  return folded.get(name, foldAfresh);
}

/** The known name that was meant, in its own spelling. */
export function match<Name extends string>(typed: string, known: readonly Name[]): Name | undefined {
  // The known copy, as V8 compares strings from source code by their address, and others letter by letter.
  const place = known.indexOf(typed as Name);
  if (place >= 0) return known[place];
  const wanted = fold(typed);
  return known.find((name) => fold(name) === wanted);
}

const LONGEST_COMPARED = 100;

/** The known name that a misspelt one most resembles, if any does. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  const wanted = fold(typed).slice(0, LONGEST_COMPARED);
  let best: string | undefined;
  let least = Math.max(1, Math.ceil(wanted.length / 3)) + 1;
  for (const name of known) {
    const slips = distance(wanted, fold(name).slice(0, LONGEST_COMPARED));
    if (slips < least && slips < wanted.length) [best, least] = [name, slips];
  }
  return best ?? (wanted.length >= 3 ? known.find((name) => fold(name).includes(wanted)) : undefined);
}

/** What to say after "X is unknown.": the likely fix, or failing that the choices. */
export function advice(typed: string, names: readonly string[], most?: number): string {
  const known = names.filter((name) => name !== typed);
  const guess = nearest(typed, known);
  if (guess !== undefined) return `Did you mean "${guess}"?`;
  return known.length === 0 ? "There are none to choose from." : `Choose from ${listOut(known, "or", most)}.`;
}
