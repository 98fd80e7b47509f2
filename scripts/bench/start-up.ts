import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { median } from "simple-statistics";
import { line, times, whole } from "./timing.ts";

const COMMAND = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const ROUNDS = 21;

// Each of these slows every start of Node, which would flatter the ratio.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined };

function timed(...words: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, words, { env });
  return performance.now() - start;
}

export function startUp(): void {
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ours: timed(COMMAND, "odds", "3d6"),
    node: timed("-e", "0"),
  }));
  const [ours, node] = [median(rounds.map((one) => one.ours)), median(rounds.map((one) => one.node))];
  line(
    "longodds odds 3d6 against node -e 0",
    `${whole(ours)} and ${whole(node)} ms, ${times(ours / node)}`,
    ours <= 4 * node,
  );
}
