// npm run bench: the built product against a plain script, in one run. It exits with 1 if a target is missed.
import { execFileSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { type Results, run } from "longodds";
import { median } from "simple-statistics";
import { plainCourt } from "./plain-court.ts";

const TRIALS = 2_000_000;
const ROUNDS = 7;
const MEMORY_TRIALS = 10_000_000;

async function nanoseconds(trials: number, work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return ((performance.now() - start) * 1e6) / trials;
}

/** Each is warmed up, then timed in turn, so that the machine's moods fall on all alike. */
async function race(trials: number, rounds: number, runners: (() => unknown)[]): Promise<number[]> {
  const times = runners.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [i, work] of runners.entries()) times[i]!.push(await nanoseconds(trials, work));
  }
  return times.map((all) => median(all.slice(1)));
}

function checkAgreement({ cases }: Results, plain: ReturnType<typeof plainCourt>): void {
  for (const name of ["acquitted", "executed", "fine", "days", "fee_paid", "probation_days", "penitentiary"] as const) {
    const ours = cases[0]!.outcomes[name]!;
    if (ours.kind === "category") continue;
    // The interval is 3.92 standard errors wide, and both sides have that error.
    const allowed = (4.5 * Math.SQRT2 * (ours.high! - ours.low!)) / 3.92;
    if (Math.abs(ours.mean! - plain[name].mean) > allowed) throw new Error(`The two disagree on ${name}.`);
  }
}

/** The most memory that a fresh process ever holds, in MB. */
function peakMemory(trials: number): number {
  const program = `const { run } = await import("longodds");
    await run({ model: "boot-hill/court" }, { trials: ${trials}, threads: 1 });
    console.log(process.resourceUsage().maxRSS / 1024);`;
  return Number(execFileSync(process.execPath, ["--input-type=module", "--eval", program], { encoding: "utf8" }));
}

function line(what: string, figure: string, met?: boolean): void {
  console.log(`${what.padEnd(58)}${figure}${met === undefined ? "" : met ? "  (target met)" : "  (TARGET MISSED)"}`);
  if (met === false) process.exitCode = 1;
}

const play = (model: string, trials: number, threads = 1) => run({ model }, { trials, threads });

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}\n`);
checkAgreement(await play("boot-hill/court", TRIALS), plainCourt(TRIALS, 0, false));
const [ours, plain, bare] = await race(TRIALS, ROUNDS, [
  () => play("boot-hill/court", TRIALS),
  () => plainCourt(TRIALS, 0, false),
  () => plainCourt(TRIALS, 0, true),
]);
line("boot-hill/court on one thread", `${ours!.toFixed(0)} ns a trial`);
line(
  "a plain script with the same figures",
  `${plain!.toFixed(0)} ns, ${(plain! / ours!).toFixed(1)} times ours`,
  plain! >= 3 * ours!,
);
line("a plain script with means only", `${bare!.toFixed(0)} ns, ${(bare! / ours!).toFixed(1)} times ours`);

const [few, many] = [peakMemory(MEMORY_TRIALS), peakMemory(10 * MEMORY_TRIALS)];
line(
  "peak memory at 10 and at 100 million trials",
  `${few.toFixed(0)} and ${many.toFixed(0)} MB, ${(many / few).toFixed(2)} times`,
  many <= 1.2 * few,
);

const OTHERS = { "blood-river/duel": 300_000, "boot-hill/poker": 100_000, "warband/skirmish": 10_000 };
for (const [model, trials] of Object.entries(OTHERS)) {
  const [time] = await race(trials, 3, [() => play(model, trials)]);
  line(`${model} on one thread`, `${Math.round(time!).toLocaleString("en-US")} ns a trial`);
}

const LONG_RUN = 6_000_000;
const [one, two] = await race(
  LONG_RUN,
  1,
  [1, 2].map((threads) => () => play("blood-river/duel", LONG_RUN, threads)),
);
line("two threads against one, 6 million duels", `${(one! / two!).toFixed(2)} times as fast`);

const DUEL = `def attack(target) { return if d20 + 4 >= target then d8 + 2 else 0 }
  hero = 20; orc = 20
  while hero > 0 and orc > 0 {
    orc -= attack(13)
    if orc > 0 { hero -= attack(13) }
  }
  outcome win = hero > 0`;
const [scripted] = await race(TRIALS, 3, [() => run({ script: DUEL }, { trials: TRIALS, threads: 1 })]);
line("a duel as a rule script, on one thread", `${scripted!.toFixed(0)} ns a trial`);

/** Five lines for each of `parts`. `salt` makes it new, so that nothing remembered serves again. */
function longScript(parts: number, salt: number): string {
  const part = (i: number) => `def hit${i}(foe) { foe.hp -= d6 + ${salt}; return foe.hp }
    for foe in foes {
      if foe.hp > ${i} { total += hit${i}(foe) } else { state = "down" }
    }
    seen${i} = [foe.hp for foe in foes]`;
  const lines = Array.from({ length: parts }, (_, i) => part(i));
  return ['foes = [{ hp: 9 }]; total = 0; state = "up"', ...lines, "outcome x = total"].join("\n");
}

let salt = 0;
const [short, long] = await race(
  1,
  5,
  [200, 2000].map((parts) => () => run({ script: longScript(parts, salt++) }, { trials: 1, threads: 1 })),
);
line(
  "compiling a script of 1,000 and of 10,000 lines",
  `${(short! / 1e6).toFixed(0)} and ${(long! / 1e6).toFixed(0)} ms, ${(long! / short!).toFixed(1)} times`,
  long! <= 15 * short!,
);
