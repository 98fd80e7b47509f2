// The quick version of `npm run calibrate`.
import { expect, test } from "vitest";
import { PROMISES, timesIn } from "../../scripts/calibration.ts";

const SEEDS = 100;
/** At a true 5%, 13 or more of 100 come up once in 700 sets of seeds. */
const MOST_WRONG = 12;

test.each(PROMISES)("$what", async (promised) => {
  const times = await timesIn(promised, SEEDS);
  expect(promised.least ? SEEDS - times : times).toBeLessThanOrEqual(MOST_WRONG);
});
