// The sampling engine: plays a job's trials with seeded dice.
import { SeededBox } from "../chance/seeded-box.ts";
import { FormulaError } from "../language/runtime.ts";
import type { Model } from "../model/model.ts";
import type { Settings } from "../model/params.ts";
import { readyCase } from "../model/ready-case.ts";
import { BATCH, type Column, newColumn } from "../statistics/columns.ts";
import { emptyPair, mergePair, pairBatch } from "../statistics/pair-tally.ts";
import { emptyTally, mergeTally, tallyBatch } from "../statistics/tally.ts";
import type { CaseTally, Failure, Heat, Job, Played } from "./job.ts";
import { type Ledger, OutcomeError, type Recorder, recorderFor } from "./recorder.ts";

/** If this many trials from the start are all unfinished, the case never ends. */
const FIRST_FEW = 20;
/** About a millisecond of light work, or ten of heavy. */
const STEPS_BETWEEN_PAUSES = 20_000;

export function nothingPlayed({ cases, pairs, measures, compared }: Heat): Played {
  return {
    cases: cases.map(({ tallied }) => ({
      unfinished: 0,
      counted: 0,
      firstCounted: Infinity,
      outcomes: tallied ? measures.map(emptyTally) : [],
    })),
    pairs: pairs.map(() => compared.map((measure) => emptyPair(measures[measure]!))),
  };
}

/** Adds the next job of a heat to what was played before it. */
export function mergePlayed(total: Played, part: Played): void {
  for (const [i, tally] of total.cases.entries()) {
    const more = part.cases[i]!;
    tally.unfinished += more.unfinished;
    tally.counted += more.counted;
    tally.firstCounted = Math.min(tally.firstCounted, more.firstCounted);
    tally.stuckOn ??= more.stuckOn;
    for (const [j, outcome] of tally.outcomes.entries()) mergeTally(outcome, more.outcomes[j]!);
  }
  for (const [i, pairs] of total.pairs.entries())
    for (const [j, pair] of pairs.entries()) mergePair(pair, part.pairs[i]![j]!);
}

interface Lane {
  record: Recorder;
  columns: Column[];
  ledger: Ledger;
}

function laneFor(model: Model, heat: Heat, settings: Settings): Lane {
  const box = new SeededBox(heat.seed);
  const columns = heat.measures.map(newColumn);
  const playable = readyCase(model, settings, heat.additions, box).start();
  const ledger = { at: 0, steps: 0, unfinished: 0, counted: 0, firstCounted: Infinity, stuckOn: undefined };
  return { record: recorderFor(playable, box, heat.measures, columns), columns, ledger };
}

function failureOf(error: unknown): Omit<Failure, "trial" | "case"> {
  if (error instanceof OutcomeError) return { message: error.message };
  if (!(error instanceof FormulaError)) throw error;
  const { path, formula, span } = error.site;
  return { message: error.message, path, formula, span };
}

/** Plays from `from` until the batch ends or a pause is due, and gives where it got to. */
function playAWhile({ record, ledger }: Lane, first: number, from: number, trials: number): number {
  let at = from;
  while (at < trials && ledger.steps < STEPS_BETWEEN_PAUSES) {
    const to = Math.min(at + FIRST_FEW, trials);
    record(first, at, to, ledger);
    ledger.steps += to - at;
    at = to;
    if (first + at === FIRST_FEW) break;
  }
  return at;
}

/** Fills a lane's columns with one batch, pausing now and then. */
function* playBatch(lane: Lane, first: number, trials: number): Generator<void, Omit<Failure, "case"> | undefined> {
  const { ledger } = lane;
  for (let at = 0; at < trials;) {
    try {
      at = playAWhile(lane, first, at, trials);
    } catch (error) {
      return { trial: first + ledger.at, ...failureOf(error) };
    }
    if (first + at <= FIRST_FEW && ledger.unfinished === at) {
      const message = `The first ${at} trials never finished: after 1,000,000 steps, each was still ${ledger.stuckOn}.`;
      return { trial: at - 1, message };
    }
    if (ledger.steps < STEPS_BETWEEN_PAUSES) continue;
    ledger.steps = 0;
    yield;
  }
  return undefined;
}

/** Plays a job. It pauses often, so that a caller on the main thread can let other things happen. */
export function* sample({ heat, from, to }: Job, models: readonly Model[]): Generator<void, Played> {
  const model = models.find(({ id }) => id === heat.model);
  if (!model) throw new Error(`There is no model ${heat.model} to play.`);
  const lanes = heat.cases.map(({ settings }) => laneFor(model, heat, settings));
  const played = nothingPlayed(heat);

  for (let first = from; first < to && !played.failure; first += BATCH) {
    const trials = Math.min(BATCH, to - first);
    for (const [i, lane] of lanes.entries()) {
      // After a failure, the other cases play only the trials that could fail before it.
      const wanted: number = played.failure ? played.failure.trial - first : trials;
      const failure = yield* playBatch(lane, first, wanted);
      if (failure) played.failure = { ...failure, case: i };
      if (played.failure) continue;
      for (const [j, tally] of played.cases[i]!.outcomes.entries()) tallyBatch(tally, lane.columns[j]!, trials);
    }
    if (played.failure) break;
    for (const [i, [ours, theirs]] of heat.pairs.entries()) {
      for (const [j, measure] of heat.compared.entries()) {
        pairBatch(played.pairs[i]![j]!, lanes[ours]!.columns[measure]!, lanes[theirs]!.columns[measure]!, trials);
      }
    }
  }

  played.cases = played.cases.map(({ outcomes }, i): CaseTally => {
    const { unfinished, counted, firstCounted, stuckOn } = lanes[i]!.ledger;
    return { unfinished, counted, firstCounted, stuckOn, outcomes };
  });
  return played;
}
