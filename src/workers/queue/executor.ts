// A run's end of the queue.
import { randomUUID } from "node:crypto";
import type { Queue, QueueEvents } from "bullmq";
import type { Executor } from "../../study/executor.ts";
import { BEAT_MS, channelOf, type Greeting, pack, PREFIX, type Rules, RUNS, sweep, unpack } from "./protocol.ts";
import { Roster } from "./roster.ts";
import type { Server } from "./server.ts";

type Answer = Awaited<ReturnType<Executor["play"]>>;

/** Answers are taken in order, so jobs in reserve keep fast workers busy while a slow one is waited for. */
const JOBS_A_THREAD = 6;
/** Events carry the answers. They are trimmed as they are read, and BullMQ must not drop one sooner. */
const EVENTS_KEPT = 1e7;

export class QueueExecutor implements Executor {
  private readonly id = randomUUID();
  private readonly server: Server;
  private readonly rules: Rules;
  private readonly roster: Roster;
  private readonly waiting = new Map<string, { resolve: (text: string) => void; reject: (error: unknown) => void }>();
  private started: Promise<Queue> | undefined;
  private events: QueueEvents | undefined;
  private pulse: NodeJS.Timeout | undefined;
  private failure: unknown;
  private jobs = 0;

  constructor(server: Server, rules: Rules, notice: (message: string) => void) {
    this.server = server;
    this.rules = rules;
    this.roster = new Roster(server.name, notice);
    server.lost.addEventListener("abort", () => this.fail(server.lost.reason));
  }

  get wasUsed(): boolean {
    return this.jobs > 0;
  }

  width(): number {
    return Math.max(1, this.roster.threads) * JOBS_A_THREAD;
  }

  /** A study stops its jobs only when it ends, and then `close` removes them all. */
  readonly play: Executor["play"] = async (job) => {
    const jobId = `job-${++this.jobs}`;
    const queue = await (this.started ??= this.server.unlessLost(this.start()));
    if (this.failure) throw this.failure;
    const text = await new Promise<string>((resolve, reject) => {
      this.waiting.set(jobId, { resolve, reject });
      queue.add("play", pack({ rules: this.rules, job }), { jobId }).catch(this.server.lose);
    }).finally(() => this.waiting.delete(jobId));
    return unpack(text) as Answer;
  };

  async close(): Promise<void> {
    const { server } = this;
    this.fail(new Error("The run is over."));
    try {
      const queue = await this.started;
      if (queue) await server.unlessLost(sweep(queue, server.redis));
    } catch {
      // Without the server there is no more to do. If it is still there for a worker, that will sweep.
    }
    clearInterval(this.pulse);
    this.events?.close().catch(() => {});
  }

  private fail(error: unknown): void {
    this.failure ??= error;
    for (const { reject } of this.waiting.values()) reject(this.failure);
  }

  private async start(): Promise<Queue> {
    const { id, server, roster } = this;
    const { bull, redis } = server;
    // Workers sweep a run that isn't listening, so this comes first.
    const listener = redis.duplicate().on("message", (_, text: string) => {
      try {
        roster.hear(JSON.parse(text) as Greeting);
      } catch (error) {
        this.fail(error);
      }
    });
    await listener.subscribe(channelOf(id));
    await redis.hset(RUNS, id, JSON.stringify(this.rules));

    const shared = { connection: redis, prefix: PREFIX };
    const queue = new bull.Queue(id, {
      ...shared,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: EVENTS_KEPT } },
    }).on("error", server.lose);
    await queue.waitUntilReady();
    this.events = new bull.QueueEvents(id, { ...shared, lastEventId: "0", blockingTimeout: 0 })
      .on("error", server.lose)
      .on("completed", ({ jobId, returnvalue }, event) => {
        this.waiting.get(jobId)?.resolve(returnvalue);
        redis.xtrim(queue.toKey("events"), "MINID", event).catch(server.lose);
      })
      .on("failed", ({ failedReason }) => this.fail(new Error(`A worker couldn't play a job: ${failedReason}`)));
    await this.events.waitUntilReady();
    this.pulse = setInterval(() => {
      const error = roster.beat();
      if (error) this.fail(error);
    }, BEAT_MS).unref();
    return queue;
  }
}
