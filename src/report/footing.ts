// What a result rests on: how it was played, and what the game's text leaves open.
import { counted, listOut } from "../language/names.ts";
import type { Assumption } from "../model/model.ts";
import type { Results } from "../study/results.ts";
import { level, settingText } from "./figures.ts";
import { keptOf, unfinishedOf } from "./view.ts";

function methodLine({ method, cases, seed }: Results): string {
  const each = cases.length > 1 ? ` for each of ${counted(cases.length, "case")}` : "";
  if (method === "sample") return `Sampled: ${counted(cases[0]!.trials!, "trial")}${each}, with the seed "${seed}".`;
  const left = cases.reduce((most, one) => Math.max(most, unfinishedOf(one) ? 0 : one.unfinished), 0);
  const rest = left > 0 ? `, but for a chance of ${left.toPrecision(2)} that is too rare to follow` : "";
  return `Exact: every way that the dice can fall was worked out${each}${rest}.`;
}

export function howPlayed(results: Results): string[] {
  const { cases, method, given, model, source, outcomes, report, differences } = results;
  const lines = [methodLine(results)];
  if (source) lines.push(`Model: ${model}, after ${source}.`);
  if (given !== undefined) {
    const byShare = cases.toSorted((a, b) => a.kept - b.kept);
    const shares = [byShare[0]!, byShare.at(-1)!].map((one) => level(keptOf(one), "%"));
    lines.push(`Counting only trials where ${given.trim()}: ${[...new Set(shares)].join(" to ")} of them.`);
  }
  const derived = outcomes.filter((outcome) => outcome.derived && report.includes(outcome.name));
  lines.push(...derived.map(({ name, about }) => `${name}: ${about.trim()}`));
  if (differences.length > 1 && method === "sample")
    lines.push("Verdicts allow for how many comparisons were made, so they are stricter than the intervals.");
  if (results.looks !== undefined) {
    const widened = results.expect || results.precision?.wanted === "decided" ? "intervals and verdicts" : "verdicts";
    lines.push(
      `The run could stop early, and looked ${results.looks === 1 ? "once" : `${results.looks} times`}. Its ${widened} allow for that.`,
    );
  }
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
