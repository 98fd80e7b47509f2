// The entrants of `matchups`, and the cases in which they meet.
import { fold } from "../../words/names.ts";
import { Draft } from "../../scenario/draft.ts";
import { Problems } from "../../scenario/problems.ts";
import { readRows, rowsRequest } from "../../scenario/rows.ts";
import type { Case } from "../../scenario/scenario.ts";
import { type Entry, inline, isEmpty, type Typed, word } from "../../scenario/typed.ts";
import type { Asking, Start } from "../asking.ts";
import type { Seat } from "./read.ts";

export interface Entrant {
  name: string;
  /** Nothing for one that takes a seat as it stands. */
  value: Typed | undefined;
}

export interface Fixtures {
  /** `first` and `second` are the places among the entrants of those in each seat. */
  games: { first: number; second: number; played: Case }[];
  /** For each entrant, what it brings that has no effect modelled. */
  unmodelled: string[][];
}

const FORMS = "as in [colt, rifle] or { tough: { hp: 25 }, quick: { skills: [quickdraw] } }";

function seated({ value }: Entrant, { key }: Seat): Entry[] {
  // A mistake is then shown at the entrant, and not at the seat.
  return value ? [{ key: word(key.text, value.place), value }] : [];
}

function entriesIn(typed: Typed): Entry[] {
  if (typed.kind === "mapping") return typed.entries;
  return (typed.kind === "list" ? typed.items : []).map((value) => ({ key: word(inline(value), value.place), value }));
}

export function readEntrants(typed: Typed, seats: readonly Seat[], asking: Asking): Entrant[] | undefined {
  const { problems, starts } = asking;
  const before = problems.count;
  const [request, { draft }] = [rowsRequest(typed), starts[0]!];
  const rows = request && readRows(request, draft, draft.lookUp(seats[0]!.key));
  if (request && !rows) return undefined;
  const entries = request && rows ? [...request.others, ...rows] : entriesIn(typed);
  if (entries.length < 2) return problems.add(typed, `entrants needs two or more, ${FORMS}.`);
  const names = new Set<string>();
  const entrants = entries.map(({ key, value }): Entrant => {
    const name = key.text.trim();
    if (name === "") problems.add(key, "An entrant needs a name.");
    else if (names.has(fold(name))) problems.add(key, `${name} is entered twice. Remove or rename one of the two.`);
    names.add(fold(name));
    const isBlank = isEmpty(value) || (value.kind === "mapping" && value.entries.length === 0);
    return { name, value: isBlank ? undefined : value };
  });

  const plain = entrants.find(({ value }) => value && value.kind !== "mapping");
  const [first, second] = seats as [Seat, Seat];
  if (plain && first.param.kind === "group") {
    const fix = `Write { PART: ${inline(plain.value!)} }, or name the part in seats: [${first.path}.PART, ${second.path}.PART].`;
    const parts = Object.keys(first.param.fields).join(", ");
    return problems.add(plain.value, `Which part of ${first.path} is this? ${fix} Its parts are ${parts}.`);
  }
  // Tried alone first, so that a mistake is told once, and not for each seat and opponent.
  for (const seat of seats) {
    for (const entrant of entrants) starts[0]!.draft.copy().apply(seated(entrant, seat), { kind: "set" });
    if (problems.count > before) return undefined;
  }
  return entrants;
}

function pathsSet(path: string, value: Typed | undefined): string[] {
  if (value?.kind !== "mapping") return value ? [path] : [];
  return value.entries.flatMap((entry) => pathsSet(`${path}.${entry.key.text}`, entry.value));
}

/** A variant, sweep or option that every entrant overrides would do nothing. One entrant's paths include all such. */
function refuseLost({ draft }: Start, games: readonly Start[], typedPaths: readonly string[], asking: Asking): void {
  const quiet = new Draft(asking.model.params, new Problems(), draft.settings, null);
  for (const path of typedPaths.flatMap((typed) => quiet.lookUp(word(typed))?.path ?? [])) {
    const origin = draft.origins?.nearest(path);
    if (!origin || origin.layer.kind === "set") continue;
    const holders = path.split(".").map((_, i, parts) => parts.slice(0, i + 1).join("."));
    if (games.some((game) => holders.some((holder) => game.draft.origins!.nearest(holder) === origin))) continue;
    const fix = "Remove it, or leave it out of the entrants.";
    asking.problems.add(origin.key, `Every entrant replaces ${path}, so this would change nothing. ${fix}`);
  }
}

/** Every pair in both seatings, laid over one of the scenario's own cases. */
export function drawUp(start: Start, entrants: readonly Entrant[], seats: readonly Seat[], asking: Asking): Fixtures {
  const settings = (...pair: number[]) => pair.flatMap((place, seat) => seated(entrants[place]!, seats[seat]!));
  const variant = asking.starts.some(({ played }) => played.variant !== start.played.variant)
    ? `, ${start.played.variant}`
    : "";
  const places = [...entrants.keys()];
  const games = places.flatMap((first) =>
    places
      .filter((second) => second !== first)
      .map((second) => {
        const name = `${entrants[first]!.name} against ${entrants[second]!.name}${variant}`;
        return { first, second, ...asking.make(start, name, settings(first, second)) };
      }),
  );
  const { value } = entrants[0]!;
  // Even a mapping replaces a list whole.
  const overridden = seats.flatMap(({ path, param }) => (param.kind === "list" ? [path] : pathsSet(path, value)));
  refuseLost(start, games, overridden, asking);

  const unmodelled = places.map((place) => {
    const own = games.filter(({ first, second }) => first === place || second === place);
    const always = own[0]!.played.unmodelled.filter((name) => own.every((one) => one.played.unmodelled.includes(name)));
    if (always.length === 0) return [];
    // Against itself it shows what is its own, and not its opponents'.
    const mirror = asking.attempt(start, entrants[place]!.name, settings(place, place));
    return typeof mirror === "string" ? always : always.filter((name) => mirror.played.unmodelled.includes(name));
  });
  return { games: games.map(({ first, second, played }) => ({ first, second, played })), unmodelled };
}
