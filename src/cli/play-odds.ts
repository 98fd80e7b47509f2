import { oddsScenario } from "../scenario/odds.ts";
import type { Overrides } from "../scenario/options.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { PlayOptions } from "../workers/run.ts";
import { playAll } from "./play.ts";

export async function playOdds(
  formulas: readonly string[],
  overrides: Overrides,
  { seed, out, ...options }: PlayOptions & { json: boolean; seed?: string | undefined; out?: string | undefined },
): Promise<void> {
  const scenario: Scenario = {
    ...oddsScenario(formulas, overrides),
    replayWords: ({ variant }) => [`--odds=${variant}`, ...(seed === undefined ? [] : [`--seed=${seed}`])],
  };
  await playAll([{ scenario, name: "odds", folder: out }], { ...options, models: [] });
}
