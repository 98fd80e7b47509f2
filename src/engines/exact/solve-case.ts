// The exact engine: one case, from its settings to the chance of each value of each outcome.
import { Halt, TooLarge, type Work } from "../../chance/odds.ts";
import { CantFold, type Folding, UNFOLDED } from "../../chance/solver.ts";
import { LimitError, type Series } from "../../language/runtime.ts";
import { type Playable, read, readyCase } from "../../model/ready-case.ts";
import { stateIn } from "../choices/follow.ts";
import type { SolvedGame } from "../choices/solved-game.ts";
import type { PlayedCase } from "../job.ts";
import { outcomeReader } from "../one-trial.ts";
import { adviceFrom } from "./advice.ts";
import { enumerate } from "./enumerate.ts";
import { type Meter, STEPS } from "./meter.ts";
import { type Counterexample, counterexampleOf } from "./counterexample.ts";
import { Replayer } from "./replayer.ts";
import { Stepper } from "./stepper.ts";
import { ENOUGH, hasHeavyTail, LEAST_GOAL, type Solved, Weights } from "./weights.ts";
import { RAREST, SET_AGAIN, type Solving, SolvingBox } from "./solving-box.ts";

export interface Unsolved extends PlayedCase {
  /** For a script that leaves choices open: its best play. */
  game?: SolvedGame | undefined;
  /** Off only for testing that checkpoints change nothing. */
  merges?: boolean;
  /** Told the chance that is still in play. */
  onProgress?: (pending: number) => void;
}

const MOST_TRIES = 8;

/** A value can be counted as it is set only if nothing later decides whether, or how, it counts. */
function passingSeries({ outcomes, derive, given, aims }: Playable): string[] {
  const isRead = (place: number) => [...derive, ...aims].some((reader) => reader?.reads.includes(place));
  return given ? [] : outcomes.filter(({ along }, i) => along && !isRead(i)).map(({ name }) => name);
}

function* attempt(one: Unsolved, box: SolvingBox, playable: Playable, enough: number): Work<Solved & { goal: number }> {
  const { meter } = box;
  const weights = new Weights(playable.outcomes);
  const goal = () => Math.min(enough, weights.goal());
  const { play, outcomes, out } = outcomeReader(playable);
  const ending = () => {
    meter.charge(2 * playable.outcomes.length + 5 * playable.derive.length);
    const values = outcomes();
    return playable.given && !read(playable.given, values) ? null : weights.tidied(values);
  };
  const { game } = one;
  if (game) box.policy = (at, state) => 1 + (game.bestAt(stateIn(game, playable, at, state)) ?? 0);
  const explorer =
    playable.steps && box.merges
      ? new Stepper(box, Object.assign(playable.steps, { out }), { site: 0, state: [] }, ending)
      : new Replayer(box, () => (play(box), ending()), true);
  const remainder = yield* enumerate(explorer, meter, {
    enough,
    goal,
    seeksEnd: true,
    progress: one.onProgress,
    ending: (values, chance) => weights.addEnding(values as (Series | number)[] | null, chance),
    point: ([series, index, value], chance) => weights.addPoint(series as string, index as number, value, chance),
  });
  return Object.assign(weights.solved(remainder), { goal: goal() });
}

function* solveUntil(enough: number, one: Unsolved, meter: Meter): Work<Solved | { counterexample: Counterexample }> {
  const passing = new Set<string>();
  const merges = one.merges ?? true;
  const unfolded = new Set<Folding>(merges ? [] : UNFOLDED);
  const solving: Solving = { rarest: RAREST * (enough / ENOUGH), passing, merges, unfolded };
  let passes = solving.merges;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const box = new SolvingBox(meter, solving);
    meter.charge(STEPS.readying);
    try {
      const playable = readyCase(one.model, one.settings, one.additions, box).start();
      passing.clear();
      for (const name of passes ? passingSeries(playable) : []) passing.add(name);
      const solved = yield* attempt(one, box, playable, enough);
      // What was counted on the way may belong to trials that never finish.
      if (solved.stuck && passing.size > 0) passes = false;
      else if (solved.lost < 2 * solved.goal) return solved;
      else solving.rarest *= solved.goal / solved.lost / 1000;
    } catch (error) {
      if (error instanceof TooLarge) error.advice ??= adviceFrom(box.visits);
      if (error === SET_AGAIN) passes = false;
      else if (error instanceof CantFold) unfolded.add(error.folding);
      // Sampling may well never get this far, so it is no fault in the rules.
      else if (error instanceof LimitError || error instanceof RangeError)
        throw new TooLarge(`a rare trial goes past a limit (${error.message.replace(/\.$/, "")})`);
      else if (error instanceof Halt) throw error;
      else return { counterexample: counterexampleOf(error, box.trails) };
    }
  }
  throw new TooLarge("too much of it goes on too long to follow");
}

/** Throws TooLarge. */
export function* solveCase(one: Unsolved, meter: Meter): Work<Solved | { counterexample: Counterexample }> {
  const solved = yield* solveUntil(ENOUGH, one, meter);
  if ("counterexample" in solved || solved.lost < 2 * LEAST_GOAL) return solved;
  if (![...solved.outcomes.values()].some((weighed) => hasHeavyTail(weighed, solved.lost))) return solved;
  // So far out, a value may overflow or a limit be passed. The first answer then stands.
  try {
    const further = yield* meter.spare.paced(solveUntil(LEAST_GOAL, one, meter.spare));
    return "counterexample" in further ? solved : further;
  } catch (error) {
    if (error instanceof TooLarge) return solved;
    throw error;
  }
}
