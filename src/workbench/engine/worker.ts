// What each Web Worker runs. Everything that a scenario can make slow is done here, and never on the page's thread.
import { expose, releaseProxy, type Remote } from "comlink";
import type { Job } from "../../engines/job.ts";
import { formulaModel } from "../../model/formula-model.ts";
import { type AllStates, statesIn } from "../../questions/play/answer-states.ts";
import type { Pick } from "../../report/charts/tips.ts";
import { type Page, pageOf } from "../../report/page.ts";
import { builtIns } from "../../rulesets/index.ts";
import { InputError, type Problem } from "../../scenario/problems.ts";
import { inlineExecutor } from "../../study/executor.ts";
import { replayStudy, type Wanted } from "../../study/replay.ts";
import type { Results } from "../../study/results.ts";
import { sharpening } from "../../study/sharpen.ts";
import type { SavedWork } from "../work.ts";
import { modelsAndKits, type Outline, outlineOf } from "./outline.ts";
import { poolExecutor } from "./pool-executor.ts";
import { readWork } from "./read-work.ts";
import { policyFile, resultFiles } from "./result-files.ts";
import { tableUses } from "./table-uses.ts";
import { sheetsOf, withFilesAsText } from "./workbooks.ts";

/** What the page hears of a run, in this order. */
export interface RunListener {
  outline(outline: Outline): void;
  checked(warnings: readonly Problem[]): void;
  progress(share: number, secondsLeft: number): void;
  page(page: Page, results: string, isFinal: boolean, states: AllStates | undefined): void;
  refused(problems: readonly Problem[]): void;
  spawnSamplers(): Promise<MessagePort[]>;
}

const inline = inlineExecutor([...builtIns, formulaModel]);
let running = new AbortController();
let replaying = new AbortController();

function problemsOf(error: unknown): readonly Problem[] {
  return error instanceof InputError ? error.problems : [{ message: `longodds failed: ${(error as Error).message}` }];
}

async function run(given: SavedWork, listener: Remote<RunListener>, signal: AbortSignal): Promise<void> {
  const work = await withFilesAsText(given);
  // Waiting for the page also lets a later change get in first.
  if (work.formula === "") await listener.outline(outlineOf(work.text, work.files, builtIns));
  signal.throwIfAborted();
  const scenario = readWork(work, builtIns);
  void listener.checked(scenario.warnings);
  const show = (results: Results, isFinal: boolean) => {
    signal.throwIfAborted();
    return listener.page(pageOf(results), JSON.stringify(results), isFinal, statesIn(results));
  };
  const results = await sharpening(
    scenario,
    poolExecutor(inline, () => listener.spawnSamplers()),
    { signal, onProgress: ({ done, total, secondsLeft }) => void listener.progress(done / total, secondsLeft) },
    (early) => void show(early, false),
  );
  await show(results, true);
}

const engine = {
  stop(): void {
    running.abort();
    replaying.abort();
  },

  async run(work: SavedWork, given: RunListener): Promise<void> {
    const listener = given as unknown as Remote<RunListener>;
    const { signal } = (running = new AbortController());
    await run(work, listener, signal).catch((error: unknown) =>
      signal.aborted ? undefined : listener.refused(problemsOf(error)),
    );
    listener[releaseProxy]();
  },

  /** It rejects with a message for the visitor. */
  async replay(work: SavedWork, pick: Pick, wanted: Wanted) {
    replaying.abort();
    const { signal } = (replaying = new AbortController());
    try {
      const scenario = readWork(await withFilesAsText(work), builtIns, pick.where);
      const cases = scenario.cases.filter(
        ({ variant, sweep }) =>
          variant === pick.variant && Object.entries(sweep).every(([path, value]) => pick.sweep[path] === value),
      );
      return await replayStudy({ ...scenario, cases }, wanted, { signal });
    } catch (error) {
      throw new Error(problemsOf(error)[0]!.message, { cause: error });
    }
  },

  play: (job: Job) => inline.play(job, running.signal),
  models: () => modelsAndKits(builtIns),
  policyFile,
  resultFiles,
  sheetsOf,
  tableUses,
};

export type Engine = typeof engine;

expose(engine);
