// What runs on each worker thread.
import { workerData } from "piscina";
import type { Job, Played } from "../engines/job.ts";
import { sample } from "../engines/sample.ts";
import { formulaModel } from "../model/formula-model.ts";
import { loadModels } from "./load-models.ts";

export const models = [...(await loadModels(workerData as string[])), formulaModel];

export default function play(job: Job): { played: Played; seconds: number } {
  const start = performance.now();
  const playing = sample(job, models);
  let step = playing.next();
  while (!step.done) step = playing.next();
  return { played: step.value, seconds: (performance.now() - start) / 1000 };
}
