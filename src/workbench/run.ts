// The run of whatever is being asked: how far it has got, what is wrong, and the latest answer.
import { batch, computed, signal } from "@preact/signals";
import { proxy } from "comlink";
import type { Page } from "../report/page.ts";
import type { Problem } from "../scenario/problems.ts";
import type { Outline } from "./engine/outline.ts";
import type { Answer } from "./engine/result-files.ts";
import type { RunListener } from "./engine/worker.ts";
import type { SavedWork } from "./work.ts";
import { callEngine, endSamplers, interrupt, spawnSamplers } from "./worker-pool.ts";

export interface RunOptions {
  onOutline(outline: Outline): void;
  onChecked(errors: readonly Problem[], warnings: readonly Problem[]): void;
}

export class Run {
  readonly state = signal<"idle" | "playing" | "done" | "stopped" | "refused">("idle");
  readonly progress = signal<{ share: number; secondsLeft: number } | undefined>(undefined);
  readonly problems = signal<readonly Problem[]>([]);
  /** The last answer, which stays on the page until there is another. */
  readonly shown = signal<(Answer & { page: Page }) | undefined>(undefined);
  private readonly asked = signal<SavedWork | undefined>(undefined);
  /** The answer, if it is of the work as it stands. Early figures don't outlast an error that a later trial finds. */
  readonly current = computed(() =>
    this.shown.value?.work === this.asked.value && this.state.value !== "refused" ? this.shown.value : undefined,
  );
  private readonly options: RunOptions;
  /** Once this is aborted, nothing more is heard of its run. */
  private listening = new AbortController();

  constructor(options: RunOptions) {
    this.options = options;
  }

  /** It starts after `pause` milliseconds, unless something else has been asked by then. */
  ask(work: SavedWork, pause = 0): void {
    this.listening.abort();
    const { signal: ended } = (this.listening = new AbortController());
    batch(() => ([this.asked.value, this.state.value, this.progress.value] = [work, "playing", undefined]));
    setTimeout(() => ended.aborted || this.start(work, ended), pause);
  }

  again(): void {
    this.ask(this.asked.value!);
  }

  stop(): void {
    this.listening.abort();
    interrupt();
    this.state.value = "stopped";
  }

  /** Forgets the answer, as the next is about something else. */
  clear(): void {
    this.stop();
    batch(() => ([this.state.value, this.shown.value, this.problems.value] = ["idle", undefined, []]));
  }

  private start(work: SavedWork, ended: AbortSignal): void {
    const unlessEnded =
      <Given extends unknown[]>(hear: (...given: Given) => void) =>
      (...given: Given) =>
        ended.aborted ? undefined : hear(...given);
    const listener: RunListener = {
      outline: unlessEnded((outline) => this.options.onOutline(outline)),
      checked: unlessEnded((warnings) => {
        this.problems.value = [];
        this.options.onChecked([], warnings);
      }),
      progress: unlessEnded((share, secondsLeft) => (this.progress.value = { share, secondsLeft })),
      page: unlessEnded((page, results, isFinal, states) => {
        this.shown.value = { work, page, results, isFinal, states };
        if (isFinal) this.finish("done");
      }),
      refused: unlessEnded((problems) => {
        this.options.onChecked(problems, []);
        // The editor may have taken back the click that caused them.
        if (ended.aborted) return;
        this.problems.value = problems;
        this.finish("refused");
      }),
      spawnSamplers: async () => (ended.aborted ? [] : spawnSamplers()),
    };
    interrupt();
    callEngine(async (engine) => ended.aborted || engine.run(work, proxy(listener))).catch(({ message }: Error) =>
      listener.refused([{ message: `longodds failed: ${message}` }]),
    );
  }

  private finish(state: "done" | "refused"): void {
    this.listening.abort();
    endSamplers();
    this.state.value = state;
  }
}
