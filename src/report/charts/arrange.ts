// Shares out what the cases differ in among a chart's x axis, series and panels, and keeps to what can be read.
import { counted, listOut } from "../../language/names.ts";
import type { SweepValue } from "../../scenario/sweep.ts";
import { type Dimension, labelOf, type Placed, printable } from "../view.ts";

import type { Legend } from "./theme.ts";

export const MOST_SERIES = 12;
const MOST_PANELS = 24;

export interface Arranged<Item> {
  rows: { item: Item; series: string; panel: string; panel_order: number }[];
  legend: Legend;
  panels: string[];
  /** What was left out. */
  notes: string[];
}

/** Numbers are thinned evenly, ends included; of anything else the first are kept. */
export function atMost<Value>(
  values: readonly Value[],
  most: number,
  evenly: boolean,
  things: string,
  notes: string[],
): Value[] {
  if (values.length <= most) return [...values];
  const named = !evenly && values.length - most <= 5 ? `, without ${listOut(values.slice(most).map(String))}` : "";
  notes.push(`Showing ${most} of ${counted(values.length, things, things)}${named}.`);
  if (!evenly) return values.slice(0, most);
  return Array.from({ length: most }, (_, i) => values[Math.round((i * (values.length - 1)) / (most - 1))]!);
}

export function shown(dimension: Dimension, value: SweepValue): string {
  const text = printable(dimension.text(value));
  // Vega looks names up in plain objects, where "constructor" is already taken. It trims the space when it draws.
  return text in Object.prototype ? `${text} ` : text;
}

export function arrange<Item extends Placed>(
  items: readonly Item[],
  by: Dimension | undefined,
  rest: readonly Dimension[],
): Arranged<Item> {
  const notes: string[] = [];
  const seriesOf = (item: Item) => (by ? shown(by, by.of(item)) : "");
  const panelOf = (item: Item) => printable(labelOf(item, rest));
  const pick = (of: (item: Item) => string, most: number, dimensions: readonly Dimension[], things: string) =>
    atMost([...new Set(items.map(of))], most, dimensions.length === 1 && dimensions[0]!.numeric, things, notes);
  const series = pick(seriesOf, MOST_SERIES, by ? [by] : [], "series");
  const panels = pick(panelOf, MOST_PANELS, rest, "panels");
  const rows = items
    .map((item) => ({ item, series: seriesOf(item), panel: panelOf(item) }))
    .filter((row) => series.includes(row.series) && panels.includes(row.panel))
    .map((row) => ({ ...row, panel_order: panels.indexOf(row.panel) }));
  const all = by && by.values.length <= MOST_SERIES ? by.values.map((value) => shown(by, value)) : series;
  return {
    rows,
    legend: { series, slots: series.map((name) => all.indexOf(name)), title: by?.name ?? "" },
    panels,
    notes,
  };
}
