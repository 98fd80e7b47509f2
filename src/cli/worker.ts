import { InputError } from "../scenario/problems.ts";
import { readAddress } from "../workers/queue/address.ts";
import { work } from "../workers/queue/worker.ts";
import { tell } from "./output.ts";
import { readOptions, type RunOptions } from "./run-options.ts";

export async function worker(options: RunOptions): Promise<void> {
  if (options.queue === undefined)
    throw new InputError("Name the queue, as in: longodds worker --queue redis://HOST:6379");
  const { threads } = readOptions(options);
  const stop = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stop.abort());
  await work(readAddress(options.queue), { threads, load: options.load, signal: stop.signal, onNotice: tell });
}
