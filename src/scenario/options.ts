// What a command line or a program can change in a scenario.
import { fold } from "../language/names.ts";
import type { Problems } from "./problems.ts";
import type { Opener } from "./table-files.ts";
import type { Entry, Typed, Word } from "./typed.ts";
import { readChoice, readNumber, readWord } from "./words.ts";

export interface Overrides {
  set?: readonly Entry[];
  trials?: Typed | undefined;
  seed?: Typed | undefined;
  method?: Typed | undefined;
  /** What a replay is looking for. */
  sought?: Word | undefined;
  /** Reads the table files that it names. */
  open?: Opener | undefined;
}

const DEFAULT_TRIALS = 10_000;
const MAX_TRIALS = 4_000_000_000;
const DEFAULT_SEED = "longodds";

/** The file's own values are checked even where an option beats them. */
export function readRunOptions(
  file: Omit<Overrides, "set">,
  options: Overrides,
  problems: Problems,
): { trials: number; seed: string } {
  const run = { trials: DEFAULT_TRIALS, seed: DEFAULT_SEED };
  for (const { trials, seed } of [file, options]) {
    if (trials)
      run.trials = readNumber(trials, "trials", { whole: true, min: 1, max: MAX_TRIALS }, problems) ?? run.trials;
    if (seed?.kind === "word" && seed.text !== "") run.seed = seed.text;
    else if (seed) readWord(seed, "seed", "some text or a number", problems);
  }
  const method = options.method ?? file.method;
  if (method?.kind === "word" && fold(method.text) === "exact") {
    problems.add(
      method,
      "This version samples, and can't give exact odds. Use sample, with more trials for a sharper answer.",
    );
  } else if (method) readChoice(method, "method", ["auto", "sample"], problems);
  return run;
}

/** Which trial to replay, from 1. */
export function readTrial(typed: Typed | undefined, problems: Problems): number | undefined {
  return typed && readNumber(typed, "trial", { whole: true, min: 1, max: MAX_TRIALS }, problems);
}
