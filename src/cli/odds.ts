import { playOdds } from "./play-odds.ts";
import { commandOf, readOptions, type RunOptions } from "./run-options.ts";

export async function odds(formulas: readonly string[], options: RunOptions): Promise<void> {
  const { overrides, threads } = readOptions(options);
  const { seed, out, queue, json } = options;
  await playOdds(formulas, overrides, {
    threads,
    seed,
    out,
    queue,
    json,
    command: commandOf(["odds", ...formulas], options),
  });
}
