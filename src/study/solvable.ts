import { TooLarge } from "../chance/odds.ts";
import { Meter } from "../engines/exact/meter.ts";
import { solveCase } from "../engines/exact/solve-case.ts";
import { playsAlike } from "../engines/replay.ts";
import type { Model } from "../model/model.ts";
import { defaultsOf } from "../model/params.ts";
import { BUDGET } from "./exact.ts";

/** Whether `auto` solves the model at its defaults. It finds out by trying, so the answer can't go stale. */
export function isSolvable(model: Model): boolean {
  const one = { model, settings: defaultsOf(model.params), additions: { derive: [] }, seed: "" };
  if (model.isLoaded && !playsAlike(one)) return false;
  const meter = new Meter(BUDGET.auto);
  const work = meter.paced(solveCase(one, meter));
  try {
    for (let step = work.next(); ; step = work.next())
      if (step.done) return "counted" in step.value && step.value.counted > 0;
  } catch (error) {
    if (error instanceof TooLarge) return false;
    throw error;
  }
}
