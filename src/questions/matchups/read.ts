// matchups: every entrant against every other, in both seats.
import { match } from "../../words/names.ts";
import { listOut } from "../../words/lists.ts";
import type { Param } from "../../model/params.ts";
import type { Case } from "../../scenario/scenario.ts";
import { type Typed, word, type Word } from "../../scenario/typed.ts";
import { itemsOf, readEntries, readKeys, readWord } from "../../scenario/words.ts";
import type { Asking } from "../asking.ts";
import { drawUp, type Fixtures, readEntrants } from "./read-entrants.ts";
import { declaredAs, readTarget, type Target } from "../targets.ts";

/** As a program writes it. */
export interface MatchupsData {
  /** Two parameters, by path. The default is `a` and `b`. */
  seats?: readonly [string, string];
  /** The outcome by which each seat wins. With one alone, the second seat wins whenever the first doesn't. */
  wins?: string | readonly [string] | readonly [string, string];
  /** What is put in a seat, by name, or a list of values that name themselves. */
  entrants: Readonly<Record<string, unknown>> | ReadonlyMap<string, unknown> | readonly unknown[];
}

export interface MatchupsQuestion {
  seats: [string, string];
  wins: Wins;
  entrants: string[];
  /** For each of the scenario's own cases. */
  fixtures: (Fixtures & { start: Case })[];
}

export type Wins = [first: Target, second?: Target];

export interface Seat {
  key: Word;
  path: string;
  param: Param;
}

const NAME = { type: "string" };

export const MATCHUPS_SCHEMA = {
  description: "Plays every option against every other, on both sides, and rates them",
  type: "object",
  properties: {
    seats: {
      description: "The two parameters that entrants are put in. The default is [a, b]",
      type: "array",
      items: NAME,
      minItems: 2,
      maxItems: 2,
    },
    wins: {
      description: "The outcome by which each seat wins. With one alone, the second wins whenever the first doesn't",
      anyOf: [NAME, { type: "array", items: NAME, minItems: 1, maxItems: 2 }],
    },
    entrants: {
      description: "Names, each with what is put in a seat, or a list of values",
      anyOf: [{ type: "object" }, { type: "array", minItems: 2 }],
    },
  },
  required: ["entrants"],
  additionalProperties: false,
};

const KEYS = ["seats", "wins", "entrants"] as const;
const EXAMPLE = "{ seats: [a.gun, b.gun], entrants: [colt, rifle, shotgun] }";

/** `seats: a, b` is one piece of text to YAML. */
function namesIn(typed: Typed): Typed[] {
  return typed.kind === "word" && typed.text.includes(",")
    ? typed.text.split(",").map((part) => word(part.trim(), typed.place))
    : itemsOf(typed);
}

function readSeats(typed: Typed | undefined, whole: Typed, asking: Asking): [Seat, Seat] | undefined {
  const { problems, model, starts } = asking;
  const usual = ["a", "b"];
  if (!typed && !usual.every((name) => match(name, Object.keys(model.params))))
    return problems.add(
      whole,
      "matchups needs seats: the two parameters that entrants are put in, as in seats: [attacker, defender].",
    );
  const items = typed ? namesIn(typed) : usual.map((name) => word(name, whole.place));
  if (items.length !== 2) return problems.add(typed, "seats needs two parameters, as in [a, b] or [a.gun, b.gun].");
  const [first, second] = items.map((item): Seat | undefined => {
    const key = readWord(item, "A seat", "a parameter", problems);
    const found = key && starts[0]!.draft.lookUp(key);
    return found && { key, path: found.path, param: found.param };
  });
  if (!first || !second) return undefined;
  const holds = (outer: Seat, inner: Seat) => `${inner.path}.`.startsWith(`${outer.path}.`);
  if (holds(first, second) || holds(second, first))
    return problems.add(
      second.key,
      `The seats ${first.path} and ${second.path} overlap, so one entrant would replace the other. Name two separate parameters.`,
    );
  return [first, second];
}

/** `a_wins` for the seat `a`, and for `a.gun` and `a_tactics` too. */
function usualWin({ path }: Seat, flags: readonly string[]): string | undefined {
  const parts = path.split(/[._]/);
  return parts.map((_, i) => match(`${parts.slice(0, parts.length - i).join("_")}_wins`, flags)).find(Boolean);
}

function usualWins(seats: readonly Seat[], whole: Typed, { outcomes, problems }: Asking): Wins | undefined {
  const flags = outcomes.filter(({ kind, along }) => kind === "flag" && !along).map(({ name }) => name);
  const [first, second] = seats.map((seat) => usualWin(seat, flags));
  if (first && second && first !== second) return [{ outcome: first }, { outcome: second }];
  const choices = flags.length > 0 ? ` The yes-or-no outcomes are ${listOut(flags)}.` : "";
  return problems.add(
    whole,
    `matchups needs wins: the outcomes by which ${seats[0]!.path} and ${seats[1]!.path} win, as in wins: [won, lost]. With one alone, the second seat wins whenever the first doesn't.${choices}`,
  );
}

function readWins(typed: Typed, asking: Asking): Wins | undefined {
  const { problems, outcomes } = asking;
  const items = namesIn(typed);
  if (items.length < 1 || items.length > 2)
    return problems.add(typed, "wins needs an outcome for each seat, as in [a_wins, b_wins], or for the first alone.");
  const targets = items.flatMap((item) => {
    const target = readTarget(item, asking);
    if (!target || declaredAs(target, outcomes).kind !== "number") return target ?? [];
    const fix = `Derive one from it, as in derive: { won: ${target.outcome} > 0 }.`;
    return problems.add(item, `${target.outcome} is a number, and wins needs a yes-or-no outcome. ${fix}`) ?? [];
  });
  const [first, second] = targets;
  if (!first || targets.length < items.length) return undefined;
  if (first.outcome === second?.outcome && first.value === second.value)
    return problems.add(items[1], "Both seats win by the same outcome, so every game would be a draw. Name it once.");
  return second ? [first, second] : [first];
}

export function readMatchups(typed: Typed, asking: Asking): MatchupsQuestion | undefined {
  const { problems, starts } = asking;
  const before = problems.count;
  const parts = readKeys(readEntries(typed, "matchups", EXAMPLE, problems), "part of matchups", KEYS, problems);
  if (!parts.entrants && problems.count === before) problems.add(typed, `matchups needs entrants, as in ${EXAMPLE}.`);
  if (!parts.entrants) return undefined;
  // A misspelt key may be the one that would otherwise be asked for.
  const isMisspelt = problems.count > before;
  const seats = parts.seats || !isMisspelt ? readSeats(parts.seats, typed, asking) : undefined;
  const wins = parts.wins
    ? readWins(parts.wins, asking)
    : seats && !isMisspelt
      ? usualWins(seats, typed, asking)
      : undefined;
  const entrants = seats && readEntrants(parts.entrants, seats, asking);
  if (!seats || !entrants) return undefined;
  const fewer = starts.length > 1 ? "entrants, variants or swept values" : "entrants";
  const games = entrants.length * (entrants.length - 1);
  asking.reserve(games * starts.length, parts.entrants, `Each pair plays in both seats, so name fewer ${fewer}.`);
  const fixtures = starts.map((start) => ({ start: start.played, ...drawUp(start, entrants, seats, asking) }));
  return wins && { seats: [seats[0].path, seats[1].path], wins, entrants: entrants.map(({ name }) => name), fixtures };
}
