// A worker's end of the queue. It greets every run, and takes jobs from those that it can play.
import { setMaxListeners } from "node:events";
import { availableParallelism, hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Piscina } from "piscina";
import { loadModels } from "../load-models.ts";
import { startPool } from "../pool.ts";
import type { Address } from "./address.ts";
import { BEAT_MS, channelOf, type Greeting, PREFIX, type Rules, RUNS, sweep } from "./protocol.ts";
import { objection, rulesOf } from "./rules.ts";
import { Server } from "./server.ts";

/** A dead worker's jobs are handed on within about 7 s. One that outlives ten workers may be what kills them. */
const LOCKS = { lockDuration: 5000, lockRenewTime: 2000, stalledInterval: 1000, maxStalledCount: 10 };

export interface WorkOptions {
  threads: number | undefined;
  load: readonly string[];
  signal: AbortSignal;
  onNotice: (message: string) => void;
}

class Shift {
  private readonly name = `${hostname()}/${process.pid}/${crypto.randomUUID().slice(0, 4)}`;
  private readonly server: Server;
  private readonly pool: Piscina;
  private readonly rules: Rules;
  private readonly notice: WorkOptions["onNotice"];
  /** The runs that have been met, and how to leave each. */
  private readonly runs = new Map<string, () => Promise<void>>();

  constructor(server: Server, pool: Piscina, rules: Rules, notice: WorkOptions["onNotice"]) {
    this.server = server;
    this.pool = pool;
    this.rules = rules;
    this.notice = notice;
    const threads = pool.maxThreads === 1 ? "1 thread" : `${pool.maxThreads} threads`;
    notice(`Worker ${this.name} is ready at ${server.name}, with ${threads}.`);
  }

  async beat(): Promise<void> {
    const listed = await this.server.redis.hgetall(RUNS);
    const ids = new Set([...Object.keys(listed), ...this.runs.keys()]);
    await Promise.all([...ids].map((id) => this.attend(id, listed[id])));
  }

  async leave(): Promise<void> {
    await Promise.all([...this.runs.values()].map((leave) => leave()));
  }

  private async attend(id: string, needs: string | undefined): Promise<void> {
    if (needs === undefined) return this.clear(id);
    const declines = objection(JSON.parse(needs) as Rules, this.rules);
    const greeting: Greeting = { worker: this.name, threads: this.pool.maxThreads, declines };
    const listeners = await this.server.redis.publish(channelOf(id), JSON.stringify(greeting));
    if (listeners === 0) return this.clear(id);
    if (this.runs.has(id)) return;
    this.notice(declines ? `Declined run ${id.slice(0, 8)}. ${declines}` : `Joined run ${id.slice(0, 8)}.`);
    this.runs.set(id, declines ? async () => {} : await this.join(id));
  }

  private async join(id: string): Promise<() => Promise<void>> {
    const { server, pool } = this;
    const over = new AbortController();
    setMaxListeners(0, over.signal);
    const worker = new server.bull.Worker<string, string>(id, ({ data }) => pool.run(data, { signal: over.signal }), {
      ...LOCKS,
      connection: server.redis,
      prefix: PREFIX,
      // One more is in hand, so that no thread waits for the network.
      concurrency: pool.maxThreads + 1,
    });
    // BullMQ's own errors are about jobs that were swept or handed on, which is no fault.
    worker.on("error", (error) => error.name === "ReplyError" && server.lose(error));
    await worker.waitUntilReady();
    return async () => {
      // Closed first, so that a job cut short isn't reported as failed.
      await worker.close(true);
      over.abort();
    };
  }

  /** The run may have been killed before it could sweep, and looking for its jobs makes keys anew. */
  private async clear(id: string): Promise<void> {
    const { bull, redis, lose } = this.server;
    await this.runs.get(id)?.();
    this.runs.delete(id);
    const queue = new bull.Queue(id, { connection: redis, prefix: PREFIX, skipMetasUpdate: true }).on("error", lose);
    await sweep(queue, redis);
    await queue.close();
  }
}

/** Plays jobs until `signal` aborts or the server is lost, and rejects with which it was. */
export async function work(address: Address, { threads, load, signal, onNotice }: WorkOptions): Promise<never> {
  const rules = await rulesOf(load, await loadModels(load));
  const server = await Server.open(address, signal);
  const pool = await startPool(new URL("thread.js", import.meta.url), load, threads ?? availableParallelism());
  const shift = new Shift(server, pool, rules, onNotice);
  try {
    /* oxlint-disable no-await-in-loop -- one beat at a time */
    for (;;) {
      await server.unlessLost(shift.beat());
      await sleep(BEAT_MS, undefined, { signal });
    }
    /* oxlint-enable no-await-in-loop */
  } finally {
    await server.unlessLost(shift.leave()).catch(() => {});
    server.close();
    await pool.destroy();
  }
}
