// Samples a scenario: plays every heat, and stops at a failure.
import type { Failure, Played } from "../engines/job.ts";
import { MOST_SEARCHED } from "../engines/one-trial.ts";
import { mergePlayed, nothingPlayed } from "../engines/played.ts";
import { tooManyPoints } from "../engines/points.ts";
import { InputError } from "../scenario/problems.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { Executor } from "./executor.ts";
import { planHeats } from "./heats.ts";
import { refusal } from "./refusal.ts";
import type { Results } from "./results.ts";
import { playHeats, type Watcher } from "./schedule.ts";
import { Tallies } from "./tallies.ts";

/** `case` is a place among the scenario's cases. */
function refusalOf(scenario: Scenario, failure: Failure): InputError {
  const { replayable, throughout, trial } = failure;
  const how = replayable && !throughout ? ` It happened in trial ${trial + 1}, with the seed "${scenario.seed}".` : "";
  return refusal(
    scenario,
    scenario.cases[failure.case]!,
    failure,
    how,
    !replayable ? undefined : throughout ? 0 : trial,
  );
}

function neverGiven({ cases }: Played, trialsPlayed: number): Failure | undefined {
  const unmatched = cases.findIndex(({ firstCounted }) => firstCounted >= MOST_SEARCHED);
  if (trialsPlayed < MOST_SEARCHED || unmatched < 0) return undefined;
  const message = "No trial in a million met given, so it may be impossible. Loosen it, or skip the case with where.";
  return { trial: MOST_SEARCHED - 1, case: unmatched, message, path: "given" };
}

export async function sampled(scenario: Scenario, executor: Executor, watcher: Watcher): Promise<Results> {
  const planned = planHeats(scenario);
  const tallies = new Tallies(scenario, scenario.trials);
  let failure: Failure | undefined;
  let total: Played | undefined;
  // After a failure, the other heats play only the trials that could fail before it.
  const trials = () => failure?.trial ?? scenario.trials;

  for await (const { heat, job, played } of playHeats(
    planned.map((one) => one.heat),
    trials,
    executor,
    watcher,
  )) {
    if (job.from === 0) total = nothingPlayed(job.heat);
    mergePlayed(total!, played, job.heat);
    const crowded = total!.cases.map(({ points }) => tooManyPoints(points.keys())).find(Boolean);
    if (crowded) throw new InputError(crowded);
    const found = neverGiven(total!, played.failure?.trial ?? job.to) ?? played.failure;
    if (found && found.trial < trials()) failure = { ...found, case: planned[heat]!.members[found.case]! };
    if (!failure && job.to === scenario.trials) tallies.add(planned[heat]!, total!);
  }
  if (failure) throw refusalOf(scenario, failure);
  return tallies.results();
}
