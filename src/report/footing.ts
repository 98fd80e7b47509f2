// What a result rests on: how it was played, and what the game's text leaves open.
import { counted, listOut } from "../language/names.ts";
import type { Assumption } from "../model/model.ts";
import type { Results } from "../study/results.ts";
import { level, settingText } from "./figures.ts";
import { keptOf } from "./view.ts";

export function howPlayed({ cases, seed, given, model, source, outcomes, report, differences }: Results): string[] {
  const each = cases.length > 1 ? ` for each of ${counted(cases.length, "case")}` : "";
  const lines = [`Sampled: ${counted(cases[0]!.trials, "trial")}${each}, with the seed "${seed}".`];
  if (source) lines.push(`Model: ${model}, after ${source}.`);
  if (given !== undefined) {
    const byShare = cases.toSorted((a, b) => a.kept - b.kept);
    const shares = [byShare[0]!, byShare.at(-1)!].map((one) => level(keptOf(one), "%"));
    lines.push(`Counting only trials where ${given.trim()}: ${[...new Set(shares)].join(" to ")} of them.`);
  }
  const derived = outcomes.filter((outcome) => outcome.derived && report.includes(outcome.name));
  lines.push(...derived.map(({ name, about }) => `${name}: ${about.trim()}`));
  if (differences.length > 1)
    lines.push("Verdicts allow for how many comparisons were made, so they are stricter than the intervals.");
  return lines;
}

const HEADINGS = {
  reading: "Readings: the game's text allows more than one",
  assumed: "Assumptions: the game's text is silent, and these are ours",
};

function line({ path, values, unit, about }: Assumption): string {
  if (!values) return `${path}: ${about}.`;
  const shown = values.length > 6 ? "varied" : listOut(values.map((value) => settingText(value, unit)));
  const units = unit && !"$%".includes(unit) ? ` ${shown === "1" ? unit.replace(/(?<=ch)es$|s$/, "") : unit}` : "";
  return `${path} (${shown}${units}): ${about}.`;
}

export function restsOn({ assumptions }: Results): { heading: string; lines: string[] }[] {
  return (["reading", "assumed"] as const)
    .map((basis) => ({ heading: HEADINGS[basis], lines: assumptions.filter((one) => one.basis === basis).map(line) }))
    .filter(({ lines }) => lines.length > 0);
}
