import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import { formulaModel } from "../model/formula-model.ts";
import type { Model } from "../model/model.ts";
import { type Executor, inlineExecutor } from "../study/executor.ts";
import { startPool } from "./pool.ts";

/** Threads take a few tenths of a second to start and warm up, so a shorter run is quicker without them. */
const WORTH_THREADS_SECONDS = 1;

export interface ThreadOptions {
  /** The most to use. The default is one a core. */
  threads?: number | undefined;
  worthSeconds?: number;
  /** Files of models, which each thread loads for itself, and every model once they are loaded. */
  load?: readonly string[] | undefined;
  models?: readonly Model[];
}

/** Starts on the calling thread, and moves to a pool once the rest of the run looks long enough. */
export class ThreadExecutor implements Executor {
  private readonly inline: Executor;
  private readonly load: readonly string[];
  private readonly threads: number;
  private readonly worthSeconds: number;
  private pool: Promise<Piscina> | undefined;
  private inlineSeconds = 0;

  constructor(options: ThreadOptions = {}) {
    const { threads = availableParallelism(), worthSeconds = WORTH_THREADS_SECONDS, load = [], models = [] } = options;
    this.inline = inlineExecutor([...models, formulaModel]);
    this.load = load;
    this.threads = threads;
    this.worthSeconds = worthSeconds;
  }

  width(secondsLeft: number): number {
    // A question may be many short runs, none of which looks long.
    const isLong = secondsLeft >= this.worthSeconds || this.inlineSeconds >= 2 * this.worthSeconds;
    if (this.threads > 1 && isLong)
      this.pool ??= startPool(new URL("thread.js", import.meta.url), this.load, this.threads);
    // Jobs in reserve keep every thread busy while the oldest is waited for.
    return this.pool ? this.threads * 3 : 1;
  }

  readonly play: Executor["play"] = async (job, signal) => {
    if (!this.pool) {
      const answer = await this.inline.play(job, signal);
      this.inlineSeconds += answer.seconds;
      return answer;
    }
    const pool = await this.pool;
    signal.throwIfAborted();
    return pool.run(job);
  };

  /** Stops the threads at once, with whatever they were playing. */
  async close(): Promise<void> {
    await (await this.pool)?.destroy();
  }
}
