// Settles how a case's open choices are made: by solving its game or, where that is too large, by search.
import type { Work } from "../chance/odds.ts";
import { type Way, waysOf } from "../engines/choices/choosing.ts";
import { FaultyGame, GAME_BUDGET, GameTooLarge, solvedGame } from "../engines/choices/solve-game.ts";
import type { SolvedGame } from "../engines/choices/solved-game.ts";
import { NoBestPlay } from "../engines/choices/values.ts";
import { InputError } from "../scenario/problems.ts";
import type { Case, Scenario } from "../scenario/scenario.ts";
import { afterRolls, refusal, whichCase } from "./refusal.ts";
import type { Watcher } from "./schedule.ts";
import { runYielding } from "./yielding.ts";

/** Search plays each trial some thousands of times over. */
const SEARCHED_TRIALS = 2000;
const SMALLER = "make the game smaller: a lower goal, fewer rounds, or fewer things to keep track of";

/** A game is too large to solve, and its players may search in place of that. The run has to start again. */
export class MustSearch extends Error {}

/** By player. None for a case that leaves no choice open. */
export function waysIn(scenario: Scenario, { players, leavesChoices }: Case): Way[] {
  return leavesChoices ? waysOf(scenario, players) : [];
}

export const isSearched = (scenario: Scenario, one: Case): boolean => waysIn(scenario, one).includes("search");

/** The scenario as it is sampled. */
export function withSearchedTrials(scenario: Scenario): Scenario {
  const isSlow = scenario.hasDefaultTrials && scenario.cases.some((one) => isSearched(scenario, one));
  return isSlow ? { ...scenario, trials: Math.min(scenario.trials, SEARCHED_TRIALS) } : scenario;
}

/** The scenario with `auto` meaning search. */
export function searching(scenario: Scenario, { message }: MustSearch): Scenario {
  const additions = { ...scenario.additions, searches: true };
  return { ...scenario, additions, method: "sample", notes: [...scenario.notes, message], whySearched: message };
}

function tooLarge(scenario: Scenario, one: Case, { message, advice }: GameTooLarge): Error {
  const why = `${message}.${whichCase(scenario, one)}${advice ? ` ${advice}` : ""}`;
  const insists = one.players.find(({ plays }) => plays === "best");
  if (!insists && scenario.method !== "exact")
    return new MustSearch(`Best play can't be worked out for this game, as ${why} So its choices are made by search.`);
  const longer = scenario.method === "exact" ? "" : " To let it try for some minutes, add method: exact.";
  const search = `For good play in place of the best, write plays: search${scenario.method === "exact" ? ", without method: exact" : ""}`;
  const told = `Best play can't be worked out for this game, as ${why} ${search}. Or ${SMALLER}.${longer}`;
  return new InputError([one.problem({ path: insists && `players.${insists.name}.plays`, message: told })]);
}

/** Nothing where no player of the case plays his best. `onProgress` is told a share, which may never get to 1. */
export function* solvedFor(
  scenario: Scenario,
  one: Case,
  onProgress?: (share: number) => void,
): Work<SolvedGame | undefined> {
  const ways = waysIn(scenario, one);
  if (!ways.includes("best")) return undefined;
  const { model, additions, method } = scenario;
  const isScript = !!model.own?.plays;
  if (!isScript && ways.includes("search")) {
    const message =
      "In a built-in game, one player can't play his best while another searches. Give them the same way.";
    throw new InputError([one.problem({ path: "players", message })]);
  }
  const asked = one.players.some(({ plays }) => plays === "best") ? "best" : "auto";
  const budget = GAME_BUDGET[method === "exact" ? "exact" : isScript ? asked : "builtIn"];
  try {
    return yield* solvedGame({ model, additions, settings: one.settings }, budget, onProgress);
  } catch (error) {
    if (error instanceof GameTooLarge) throw tooLarge(scenario, one, error);
    if (error instanceof FaultyGame)
      throw refusal(scenario, one, error.counterexample, afterRolls(error.counterexample.rolls), undefined);
    if (!(error instanceof NoBestPlay)) throw error;
    throw new InputError([one.problem({ path: "players", message: `${error.message}${whichCase(scenario, one)}` })]);
  }
}

/** Does some work with each of these cases' solved games, and shows how far it has got. */
export function withSolved<Result>(
  scenario: Scenario,
  cases: readonly Case[],
  { signal, onProgress }: Watcher,
  work?: (one: Case, game: SolvedGame) => Work<Result>,
): Promise<(Result | undefined)[]> {
  const [started, results]: [number, (Result | undefined)[]] = [performance.now(), []];
  let along = 0;
  function* all() {
    for (const one of cases) {
      along = 0;
      const game = yield* solvedFor(scenario, one, (share) => (along = Math.min(1, share)));
      results.push(game && work && (yield* work(one, game)));
    }
    return results;
  }
  return runYielding(all(), signal, () => {
    const share = (results.length + along) / cases.length;
    const secondsLeft = ((performance.now() - started) / 1000) * (1 / Math.max(share, 0.05) - 1);
    onProgress?.({ done: Math.floor(share * 1000), total: 1000, secondsLeft });
  });
}
