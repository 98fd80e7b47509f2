// What the questions' sentences, tables and sheets share.
import type { Target } from "../../scenario/questions/targets.ts";
import type { Results } from "../../study/results.ts";
import { level, type Unit } from "../figures.ts";
import { type Dimension, labelOf, type Placed, trackName, unfinishedOf, unitOf, type View } from "../view.ts";

const MOST_SENTENCES = 8;

export const nameOf = (view: View, { outcome, value }: Target): string =>
  trackName({ outcome: infoOf(view, outcome), value });

export const unitFor = (view: View, { outcome }: Target): Unit => unitOf({ outcome: infoOf(view, outcome) });

/** A value of a series that no trial set isn't among the outcomes. */
function infoOf({ results }: View, name: string): Results["outcomes"][number] {
  return results.outcomes.find((outcome) => outcome.name === name) ?? { name, kind: "number", about: "" };
}

/** "tough, hp 25: …", or the sentence alone where there is one case. */
export function about(placed: Placed, dimensions: readonly Dimension[], body: string): string {
  const subject = labelOf(placed, dimensions);
  return `${subject && `${subject}: `}${body}.`;
}

export function firstFew(sentences: readonly string[]): string[] {
  const more = sentences.length - MOST_SENTENCES;
  return more > 1 ? [...sentences.slice(0, MOST_SENTENCES), `…and ${more} more, in the table.`] : [...sentences];
}

/** Unfinished trials could overturn any answer, so they are told with it. */
export function leftOut({ cases }: Results): string[] {
  const share = unfinishedOf(cases.reduce((worst, one) => (one.unfinished > worst.unfinished ? one : worst)));
  const whose = cases.length > 1 ? "a case's" : "the";
  return share
    ? [`${cases.length > 1 ? "Up to " : ""}${level(share, "%")} of ${whose} trials never finished, and are left out.`]
    : [];
}

/** A row for each of `rows`: its variant and sweep, then `columns`. */
export function sheetOf<Row extends Placed>(
  paths: readonly string[],
  columns: readonly (keyof Row & string)[],
  rows: readonly Row[],
): unknown[][] {
  const cells = (row: Row) => [
    row.variant,
    ...paths.map((path) => row.sweep[path]),
    ...columns.map((name) => row[name]),
  ];
  return [["variant", ...paths, ...columns], ...rows.map(cells)];
}

export const cellsOf = (placed: Placed, dimensions: readonly Dimension[]): string[] =>
  dimensions.map((one) => one.text(one.of(placed)));

export const namesOf = (dimensions: readonly { name: string }[]): string[] => dimensions.map(({ name }) => name);

export const pathsOf = ({ swept }: Results): string[] => swept.map(({ path }) => path);
