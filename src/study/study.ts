// Owns a run: plays every heat, and stops at a failure.
import type { Failure, Played } from "../engines/job.ts";
import { mergePlayed, nothingPlayed } from "../engines/played.ts";
import { tooManyPoints } from "../engines/points.ts";
import { InputError } from "../scenario/problems.ts";
import { caseName, type Scenario } from "../scenario/scenario.ts";
import { Assembly } from "./assemble.ts";
import type { Executor } from "./executor.ts";
import { planHeats } from "./heats.ts";
import type { Results } from "./results.ts";
import { playHeats, type Watcher } from "./schedule.ts";

const GIVE_UP_AFTER = 1_000_000;

/** Double quotes work in every shell, but leave a few characters live. */
function quoted(word: string): string {
  if (/^[\p{L}\d_./=:+-]+$/u.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", String.raw`'\''`)}'` : `"${word}"`;
}

/** A failure, with `case` as a place among the scenario's cases. */
function refusal({ cases, seed, replayWords }: Scenario, failure: Failure): InputError {
  const failed = cases[failure.case]!;
  const name = caseName(
    failed,
    cases.some(({ variant }) => variant !== failed.variant),
  );
  const trial =
    failure.replayable && !failure.throughout
      ? ` It happened in trial ${failure.trial + 1}, with the seed "${seed}".`
      : "";
  const words = failure.replayable && replayWords?.(failed);
  const command = words
    ? `\nTo see it: longodds replay ${[...words, "--trial", `${failure.throughout ? 1 : failure.trial + 1}`].map(quoted).join(" ")}`
    : "";
  const message = `${failure.message}${trial}${name && ` The case is: ${name}.`}${command}`;
  return new InputError([failed.problem({ ...failure, message })]);
}

function neverGiven({ cases }: Played, trialsPlayed: number): Failure | undefined {
  const unmatched = cases.findIndex(({ firstCounted }) => firstCounted >= GIVE_UP_AFTER);
  if (trialsPlayed < GIVE_UP_AFTER || unmatched < 0) return undefined;
  const message = "No trial in a million met given, so it may be impossible. Loosen it, or skip the case with where.";
  return { trial: GIVE_UP_AFTER - 1, case: unmatched, message, path: "given" };
}

export async function runStudy(scenario: Scenario, executor: Executor, watcher: Watcher = {}): Promise<Results> {
  const planned = planHeats(scenario);
  const assembly = new Assembly(scenario);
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
    if (!failure && job.to === scenario.trials) assembly.add(planned[heat]!, total!);
  }
  if (failure) throw refusal(scenario, failure);
  return assembly.results();
}
