// The benchmark's peer: the default court as a programmer would script it, with the same figures at the end.
import seedrandom from "seedrandom";
import { max, mean, min, quantile, sampleStandardDeviation } from "simple-statistics";

type Row = [sentence: string, fine: number, days: number];

const INNOCENT: Row = ["innocent", 0, 0];
const ROWS: Row[] = [
  ...Array.from({ length: 6 }, () => INNOCENT),
  ["overnight", 0, 1],
  ["run-out-of-town", 0, 0],
  ["fine-50", 50, 0],
  ["fine-200", 200, 0],
  ["fine-500", 500, 0],
  ["work-gang-30", 30, 30],
  ["work-gang-90", 90, 90],
  ["probation", 0, 0],
  ["prison-short", 0, 0],
  ["prison-long", 0, 0],
  ["twenty-to-life", 0, 0],
  ["life", 0, 365 * 40],
  ["hanged", 0, 0],
  ["lynched", 0, 0],
];

function summary(values: number[]) {
  const quantiles = quantile(values, [0.05, 0.25, 0.5, 0.75, 0.95]);
  const distribution = new Map<number, number>();
  for (const value of values) distribution.set(value, (distribution.get(value) ?? 0) + 1);
  return {
    mean: mean(values),
    sd: sampleStandardDeviation(values),
    min: min(values),
    max: max(values),
    quantiles,
    distribution,
  };
}

/** With `meansOnly` it skips the sd, range, quantiles and distribution that longodds always gives. */
export function plainCourt(trials: number, fee: number, meansOnly: boolean) {
  const random = seedrandom("longodds");
  const between = (low: number, high: number) => low + Math.floor(random() * (high - low + 1));
  const points = Math.min(5, Math.floor(fee / 100));
  const sentences = new Map<string, number>();
  const [fines, days, fees, probations]: [number[], number[], number[], number[]] = [[], [], [], []];
  let [acquitted, executed, imprisoned] = [0, 0, 0];

  for (let trial = 0; trial < trials; trial++) {
    const roll = Math.max(1, between(1, 20) - points);
    const row = ROWS[roll - 1]!;
    let term = row[2];
    if (roll === 15) term = 30 * between(6, 24);
    else if (roll === 16) term = 365 * between(2, 20);
    else if (roll === 17) term = 365 * between(20, 40);
    if (roll <= 6) acquitted++;
    if (roll >= 19) executed++;
    if (roll >= 15 && roll <= 18) imprisoned++;
    sentences.set(row[0], (sentences.get(row[0]) ?? 0) + 1);
    fines.push(row[1]);
    days.push(term);
    fees.push(fee);
    probations.push(roll === 14 ? 90 : 0);
  }

  const figures = (values: number[]) => (meansOnly ? { mean: mean(values) } : summary(values));
  return {
    sentences,
    acquitted: { mean: acquitted / trials },
    executed: { mean: executed / trials },
    fine: figures(fines),
    days: figures(days),
    fee_paid: figures(fees),
    probation_days: figures(probations),
    penitentiary: { mean: imprisoned / trials },
  };
}
