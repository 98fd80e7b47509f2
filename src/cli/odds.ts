import { oddsScenario } from "../scenario/odds.ts";
import { playAll } from "./play.ts";
import { readOptions, type RunOptions } from "./run-options.ts";

export async function odds(formulas: readonly string[], options: RunOptions): Promise<void> {
  const { overrides, threads } = readOptions(options);
  const scenario = oddsScenario(formulas, overrides);
  await playAll([{ scenario, name: "odds", folder: options.out }], { threads, json: options.json });
}
