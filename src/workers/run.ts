import type { Scenario } from "../scenario/scenario.ts";
import type { Results } from "../study/results.ts";
import type { Watcher } from "../study/schedule.ts";
import { runStudy } from "../study/study.ts";
import { ThreadExecutor, type ThreadOptions } from "./threads.ts";

export interface PlayOptions extends ThreadOptions, Watcher {
  /** The URL of a queue, whose workers play in place of this machine. */
  queue?: string | undefined;
  onNotice?: ((message: string) => void) | undefined;
}

export async function playScenario(scenario: Scenario, options: PlayOptions): Promise<Results> {
  if (options.queue === undefined) return runOnThreads(scenario, options);
  return (await import("./queue/run.ts")).runOnQueue(scenario, options);
}

/** Plays a scenario on this machine, and leaves no thread behind. */
export async function runOnThreads(scenario: Scenario, options: ThreadOptions & Watcher): Promise<Results> {
  const models = options.models ?? (await import("../rulesets/index.ts")).builtIns;
  const executor = new ThreadExecutor({ ...options, models });
  try {
    return await runStudy(scenario, executor, options);
  } finally {
    await executor.close();
  }
}
