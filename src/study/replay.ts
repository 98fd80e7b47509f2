// Chooses which trial of which cases to tell.
import { MOST_SEARCHED } from "../engines/one-trial.ts";
import { findTrial, type Replayed, type Story, tellTrial } from "../engines/replay.ts";
import { advice, counted, match } from "../language/names.ts";
import { InputError, type Problem } from "../scenario/problems.ts";
import type { Case, Scenario } from "../scenario/scenario.ts";
import { unhurried } from "./breathe.ts";
import type { SweepPoint } from "./results.ts";
import type { Watcher } from "./schedule.ts";

export interface ToldCase extends Omit<Story, "failure"> {
  variant: string;
  sweep: SweepPoint;
  /** The error that ended the trial. */
  problem?: Problem;
}

export interface Replay {
  title: string;
  seed: string;
  /** From 1. */
  trial: number;
  /** One, or two to set side by side. */
  cases: ToldCase[];
  notes: string[];
}

export interface Wanted {
  /** From 1. */
  trial?: number | undefined;
  variants?: readonly string[] | undefined;
}

function chooseCases({ cases }: Scenario, wanted: readonly string[]): Case[] {
  const names = [...new Set(cases.map(({ variant }) => variant))];
  if (wanted.length > 2) throw new InputError("A replay shows one variant, or two side by side.");
  const chosen = wanted.map((typed) => {
    const name = match(typed, names);
    if (name === undefined) throw new InputError(`There is no variant "${typed}". ${advice(typed, names)}`);
    return name;
  });
  const variants = chosen.length > 0 ? chosen : names.slice(0, names.length === 2 ? 2 : 1);
  return variants.map((name) => cases.find(({ variant }) => variant === name)!);
}

function search(one: Replayed, { signal, onProgress }: Watcher): Promise<number | undefined> {
  const started = performance.now();
  return unhurried(findTrial(one), signal, (done) => {
    const secondsLeft = ((performance.now() - started) / 1000) * (MOST_SEARCHED / (done + 1) - 1);
    onProgress?.({ done, total: MOST_SEARCHED, secondsLeft });
  });
}

export async function replayStudy(scenario: Scenario, wanted: Wanted, watcher: Watcher = {}): Promise<Replay> {
  const { model, additions, seed, title, trials, axes } = scenario;
  const { sought } = additions;
  if (sought !== undefined && wanted.trial !== undefined)
    throw new InputError("Give a trial or a where formula, not both.");
  const chosen = chooseCases(scenario, wanted.variants ?? []);
  const replayed = chosen.map(({ settings }) => ({ model, settings, additions, seed }));
  const place = sought === undefined ? (wanted.trial ?? 1) - 1 : await search(replayed[0]!, watcher);
  if (place === undefined) {
    const message = `No trial in a million met this${additions.given === undefined ? "" : " and given"}, so it may be impossible.`;
    throw new InputError([chosen[0]!.problem({ path: "sought", message })]);
  }
  const cases = chosen.map((one, i): ToldCase => {
    const { failure, ...story } = tellTrial(replayed[i]!, place);
    return { variant: one.variant, sweep: one.sweep, ...story, ...(failure && { problem: one.problem(failure) }) };
  });
  const others = new Set(scenario.cases.map(({ variant }) => variant)).size - chosen.length;
  const unpinned = axes.find(({ path }) => scenario.cases.some(({ sweep }) => sweep[path] !== chosen[0]!.sweep[path]));
  const notes = [
    sought !== undefined &&
      cases[0]!.counted &&
      `This is the first trial${chosen.length > 1 ? ` of ${chosen[0]!.variant}` : ""} where ${sought}.`,
    place >= trials &&
      scenario.method === "sample" &&
      `A run of this scenario plays ${counted(trials, "trial")}, so it stops before this one.`,
    others > 0 &&
      !wanted.variants?.length &&
      "For another variant add --variant NAME, and add two to see them side by side.",
    unpinned && `This is the sweep's first point. For another, add --set ${unpinned.path}=VALUE.`,
  ];
  return { title, seed, trial: place + 1, cases, notes: notes.filter((note) => typeof note === "string") };
}
