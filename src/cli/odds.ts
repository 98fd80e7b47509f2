import { oddsScenario } from "../scenario/odds.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { playAll } from "./play.ts";
import { readOptions, type RunOptions } from "./run-options.ts";

export async function odds(formulas: readonly string[], options: RunOptions): Promise<void> {
  const { overrides, threads } = readOptions(options);
  const seed = options.seed === undefined ? [] : [`--seed=${options.seed}`];
  const scenario: Scenario = {
    ...oddsScenario(formulas, overrides),
    replayWords: ({ variant }) => [`--odds=${variant}`, ...seed],
  };
  await playAll([{ scenario, name: "odds", folder: options.out }], {
    threads,
    queue: options.queue,
    json: options.json,
  });
}
