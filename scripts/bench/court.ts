// A built-in model against a plain script that works out the same figures.
import { type Results, run } from "longodds";
import { plainCourt } from "./plain-court.ts";
import { line, race, times, whole } from "./timing.ts";

const TRIALS = 1_000_000;

function checkAgreement({ cases }: Results, plain: ReturnType<typeof plainCourt>): void {
  for (const name of ["acquitted", "executed", "fine", "days", "fee_paid", "probation_days", "penitentiary"] as const) {
    const ours = cases[0]!.outcomes[name]!;
    if (ours.kind === "category") continue;
    // The interval is 3.92 standard errors wide, and both sides have that error.
    const allowed = (4.5 * Math.SQRT2 * (ours.high! - ours.low!)) / 3.92;
    if (Math.abs(ours.mean! - plain[name].mean) > allowed) throw new Error(`The two disagree on ${name}.`);
  }
}

export async function court(): Promise<void> {
  const play = () => run({ model: "boot-hill/court" }, { trials: TRIALS, threads: 1 });
  checkAgreement(await play(), plainCourt(TRIALS, 0, false));
  const [ours, plain, bare] = await race(7, [
    [TRIALS, play],
    [TRIALS, () => plainCourt(TRIALS, 0, false)],
    [TRIALS, () => plainCourt(TRIALS, 0, true)],
  ]);
  line("boot-hill/court on one thread", `${whole(ours)} ns a trial`);
  line("a plain script with the same figures", `${whole(plain)} ns, ${times(plain / ours)} ours`, plain >= 3 * ours);
  line("a plain script with means only", `${whole(bare)} ns, ${times(bare / ours)} ours`);
}
