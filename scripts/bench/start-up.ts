import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { median } from "simple-statistics";

const COMMAND = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const ROUNDS = 21;

// Each of these slows every start of Node, which would flatter the ratio.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined };

function timed(...words: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, words, { env });
  return performance.now() - start;
}

/** The median times of `longodds odds 3d6` and of `node -e 0`, in ms, from interleaved runs. */
export function startUpRatio(): { ours: number; node: number } {
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ours: timed(COMMAND, "odds", "3d6"),
    node: timed("-e", "0"),
  }));
  return { ours: median(rounds.map(({ ours }) => ours)), node: median(rounds.map(({ node }) => node)) };
}
