// Threads load compiled files, so these use the build.
import { expect, test } from "vitest";
import { runOnThreads } from "../../dist/workers/run.js";
import { ThreadExecutor } from "../../dist/workers/threads.js";
import { read } from "../support/play.js";

test("any number of threads gives the same bytes", async () => {
  const variants = { honest: {}, cheat: { "player.cheat": "net < 0" } };
  const scenario = read({
    model: "boot-hill/poker",
    trials: 20_500,
    set: { "player.skill": 15 },
    variants,
    derive: { rate: "net / hands_played" },
  });
  const bytes = async (threads) => JSON.stringify(await runOnThreads(scenario, { threads, worthSeconds: 0 }));
  const alone = await bytes(1);
  expect(await bytes(2)).toBe(alone);
  expect(await bytes(3)).toBe(alone);
});

test("and the same error", async () => {
  const scenario = read({ model: "boot-hill/court", trials: 1e6, set: { verdict_roll: "d20 / (d20000 > 1)" } });
  const message = (threads) => runOnThreads(scenario, { threads, worthSeconds: 0 }).catch((error) => error.message);
  expect(await message(1)).toMatch(/divides by zero/);
  expect(await message(3)).toBe(await message(1));
});

test("a short run stays on one thread, and a long one takes them all", async () => {
  const executor = new ThreadExecutor({ threads: 2 });
  expect(executor.width(0.2)).toBe(1);
  expect(executor.width(60)).toBeGreaterThanOrEqual(2);
  await executor.close();
});
