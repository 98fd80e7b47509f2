// The commands, as functions for a program.
import { manualOf, type ModelInfo } from "../report/manual.ts";
import { builtIns } from "../rulesets/index.ts";
import type { ChartRequest } from "../scenario/charts.ts";
import { fromData } from "../scenario/from-data.ts";
import { fromYaml } from "../scenario/from-yaml.ts";
import { oddsScenario } from "../scenario/odds.ts";
import type { Overrides } from "../scenario/options.ts";
import { Problems } from "../scenario/problems.ts";
import { readScenario } from "../scenario/read.ts";
import { readEntries } from "../scenario/words.ts";
import type { Results } from "../study/results.ts";
import type { Progress } from "../study/schedule.ts";
import { runOnThreads } from "../workers/run.ts";
import { findModel } from "./find-model.ts";
import { loadScenario } from "./load.ts";
import { readThreads } from "./run-options.ts";

/** Parameters by path. */
type Settings = Readonly<Record<string, unknown>>;

/** A scenario with the keys of its file. */
export interface ScenarioData {
  model: string;
  title?: string;
  seed?: string | number;
  method?: "auto" | "sample";
  trials?: number;
  set?: Settings;
  /** Use a Map for names such as "20" and "10", which an object would put in another order. */
  variants?: Readonly<Record<string, Settings>> | ReadonlyMap<string, Settings>;
  against?: string | Settings;
  sweep?: Readonly<Record<string, readonly unknown[] | { from: number; to: number; step?: number }>>;
  where?: string;
  derive?: Readonly<Record<string, string | { formula: string; unit?: string; about?: string }>>;
  given?: string;
  report?: readonly string[];
  charts?: readonly ChartRequest[];
}

/** Each beats the scenario, as the option of the same name does on the command line. */
export interface RunOptions {
  set?: Settings;
  trials?: number;
  seed?: string | number;
  /** The most to use. The default is one a core. */
  threads?: number;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

function overridesOf(options: RunOptions, problems: Problems): Overrides {
  const typed = (value: unknown) => (value === undefined ? undefined : fromData(value, problems));
  readThreads(typed(options.threads), problems);
  const set = readEntries(fromData(options.set, problems), "set", "{ lawyer_fee: 100 }", problems);
  return { set, trials: typed(options.trials), seed: typed(options.seed) };
}

/** Plays a scenario, given as an object or as YAML text. Rejects with an InputError if it is wrong. */
export async function run(scenario: ScenarioData | string, options: RunOptions = {}): Promise<Results> {
  const problems = new Problems();
  const root =
    typeof scenario === "string"
      ? fromYaml({ name: "scenario", text: scenario, isFile: true }, problems)
      : fromData(scenario, problems);
  return runOnThreads(readScenario(root, builtIns, overridesOf(options, problems), problems), options);
}

/** Plays a scenario file, a shipped scenario or a model, by name. */
export async function runFile(name: string, options: RunOptions = {}): Promise<Results> {
  const problems = new Problems();
  const { scenario } = await loadScenario(name, overridesOf(options, problems), problems);
  return runOnThreads(scenario, options);
}

/** The odds of a formula, as the outcome `result`. Several are compared with the first. */
export async function odds(formulas: string | readonly string[], options: RunOptions = {}): Promise<Results> {
  const problems = new Problems();
  return runOnThreads(oddsScenario([formulas].flat(), overridesOf(options, problems), problems), options);
}

export function listModels(): { id: string; about: string }[] {
  return builtIns.map(({ id, about }) => ({ id, about }));
}

export function describeModel(id: string): ModelInfo {
  return manualOf(findModel(id));
}
