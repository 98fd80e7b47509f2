// Owns a run.
import type { Scenario } from "../scenario/scenario.ts";
import { solved } from "./exact.ts";
import type { Executor } from "./executor.ts";
import type { Results } from "./results.ts";
import { sampled } from "./sampled.ts";
import type { Watcher } from "./schedule.ts";

export async function runStudy(scenario: Scenario, executor: Executor, watcher: Watcher = {}): Promise<Results> {
  const exact = scenario.method !== "sample" && (await solved(scenario, watcher));
  return exact || sampled(scenario, executor, watcher);
}
