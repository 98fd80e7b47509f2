// What runs on each worker thread.
import type { Job, Played } from "../engines/job.ts";
import { sample } from "../engines/sample.ts";
import { playable } from "./models.ts";

export default function play(job: Job): { played: Played; seconds: number } {
  const start = performance.now();
  const playing = sample(job, playable);
  let step = playing.next();
  while (!step.done) step = playing.next();
  return { played: step.value, seconds: (performance.now() - start) / 1000 };
}
