import type { Job, Played } from "../engines/job.ts";
import { sample } from "../engines/sample.ts";
import type { Model } from "../model/model.ts";

/** Whatever plays a study's jobs. Results never depend on which. */
export interface Executor {
  /** How many jobs to keep under way, given about how long the rest would take on one thread. */
  width(secondsLeft: number): number;
  /** `seconds` is the time spent playing, without any spent waiting. */
  play(job: Job, signal: AbortSignal): Promise<{ played: Played; seconds: number }>;
}

const BREATHE_EVERY_MS = 30;

/** Plays on the calling thread, and lets timers and signals in now and then. */
export function inlineExecutor(models: readonly Model[]): Executor {
  let lastBreath = performance.now();
  return {
    width: () => 1,
    async play(job, signal) {
      const start = performance.now();
      const playing = sample(job, models);
      for (;;) {
        const step = playing.next();
        if (performance.now() - lastBreath > BREATHE_EVERY_MS) {
          // oxlint-disable-next-line no-await-in-loop -- the pause is the point
          await new Promise((resume) => setTimeout(resume));
          lastBreath = performance.now();
        }
        signal.throwIfAborted();
        if (step.done) return { played: step.value, seconds: (performance.now() - start) / 1000 };
      }
    },
  };
}
