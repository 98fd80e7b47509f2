// What each row of a chart's data stands for. A page's tooltips and replays need it, and a .vl.json file doesn't.
import type { TopLevelSpec } from "vega-lite";
import type { Difference } from "../../study/results.ts";
import type { Figure } from "../figures.ts";
import type { Placed } from "../view.ts";
import { type Frame, framed, type Spec } from "./theme.ts";

/** Some of a number's values. */
export type Span = { is: number } | { upTo: number } | { from: number; below?: number } | { below: number };

/** The chance of a span, or else a mean or its change. */
export type Point =
  | { item: Placed; span: Span; p: number }
  | { item: Placed & { figure: Figure; value?: string | undefined; difference?: Difference } };

export interface Plot {
  spec: TopLevelSpec;
  /** One for each row of the spec's data. */
  points: Point[];
}

export function plotted(frame: Omit<Frame, "rows"> & { rows: (Spec & { point: Point })[] }, plot: Spec): Plot {
  const rows = frame.rows.map(({ point: _point, ...row }) => row);
  return { spec: framed({ ...frame, rows }, plot), points: frame.rows.map(({ point }) => point) };
}
