// `odds` with no options, which needs neither yargs nor a reader of YAML.
import { conclude } from "./conclude.ts";
import { playOdds } from "./play-odds.ts";

export function plainOdds(formulas: readonly string[]): Promise<void> {
  return conclude(() => playOdds(formulas, {}, { json: false }));
}
