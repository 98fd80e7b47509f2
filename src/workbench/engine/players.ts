// The executor of a browser: it starts on its own worker, and moves to the others once a run looks long.
import type { Job } from "../../engines/job.ts";
import { sample } from "../../engines/sample.ts";
import type { Model } from "../../model/model.ts";
import { type Executor, inlineExecutor } from "../../study/executor.ts";

type Answer = Awaited<ReturnType<Executor["play"]>>;

const WORTH_PLAYERS_SECONDS = 1;

export class Players implements Executor {
  private readonly inline: Executor;
  private ask: (() => void) | undefined;
  /** Each answers its jobs in the order sent. */
  private players: { port: MessagePort; waiting: ((answer: Answer | { error: string }) => void)[] }[] = [];

  constructor(models: readonly Model[], ask: () => void) {
    this.inline = inlineExecutor(models);
    this.ask = ask;
  }

  add(ports: readonly MessagePort[]): void {
    this.players = ports.map((port) => {
      const waiting: Players["players"][number]["waiting"] = [];
      port.addEventListener("message", ({ data }: MessageEvent<Answer>) => waiting.shift()!(data));
      port.start();
      return { port, waiting };
    });
  }

  /** The page ends the other workers whenever a run ends early. */
  dismiss(ask: () => void): void {
    [this.players, this.ask] = [[], ask];
  }

  width(secondsLeft: number): number {
    if (secondsLeft >= WORTH_PLAYERS_SECONDS) {
      this.ask?.();
      this.ask = undefined;
    }
    return Math.max(1, 2 * this.players.length);
  }

  play(job: Job, signal: AbortSignal): Promise<Answer> {
    const [idlest] = this.players.toSorted((a, b) => a.waiting.length - b.waiting.length);
    if (!idlest) return this.inline.play(job, signal);
    return new Promise((resolve, reject) => {
      idlest.waiting.push((answer) => ("error" in answer ? reject(new Error(answer.error)) : resolve(answer)));
      idlest.port.postMessage(job, []);
    });
  }
}

export function playFor(port: MessagePort, models: readonly Model[]): void {
  port.addEventListener("message", ({ data: job }: MessageEvent<Job>) => {
    const [start, playing] = [performance.now(), sample(job, models)];
    try {
      let step = playing.next();
      while (!step.done) step = playing.next();
      port.postMessage({ played: step.value, seconds: (performance.now() - start) / 1000 });
    } catch (error) {
      port.postMessage({ error: String(error) });
    }
  });
  port.start();
}
