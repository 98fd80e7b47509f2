// A page's charts, compiled to Vega so that the browser has only to draw them.
import type { Spec as VegaSpec } from "vega";
import { compile, type TopLevelSpec } from "vega-lite";
import { counted } from "../language/names.ts";
import type { Results } from "../study/results.ts";
import { type Chart, chartsOf, draw, type OutcomeChart } from "./charts/charts.ts";
import type { Spec } from "./charts/theme.ts";
import { questionTip, type Tip, tipOf } from "./charts/tips.ts";
import { clipped } from "./clipped.ts";

export type Reading = "distribution" | "at-least" | "at-most";

export interface Drawing {
  /** Which position of the switch this is, for a number's distribution. */
  reading?: Reading;
  caption: string;
  /** Its data set called "rows" is empty, and is to be given `rows`. */
  spec: VegaSpec;
  /** Each has `tip`, its place in `tips`. */
  rows: Spec[];
  tips: Tip[];
  /** Whether its plot can be drawn at another width. */
  stretches: boolean;
}

export interface PageChart {
  /** Safe as a file's name, and unlike any other chart's. */
  name: string;
  title: string;
  drawings: Drawing[];
  /** The reading that the scenario asked for. */
  reading?: Reading;
}

const READINGS = ["distribution", "at-least", "at-most"] as const;
const FONT = "system-ui, Segoe UI, Roboto, DejaVu Sans, sans-serif";
/** More rows than these would hold a page up: in one drawing, and in all. */
const MOST_ROWS = 8000;
const MOST_IN_ALL = 40_000;
const MOST_KEPT = 100;

type Framed = TopLevelSpec & { data: { values: Spec[] }; title: { subtitle: string[] } };

/** Compiling is most of the work, and as trials arrive it is seldom more than a chart's rows that change. */
const compiled = new Map<string, VegaSpec>();

function toVega(spec: TopLevelSpec): VegaSpec {
  const bare = { ...spec, data: { name: "rows" }, config: { ...spec.config, font: FONT } };
  const key = JSON.stringify(bare);
  if (compiled.size > MOST_KEPT) compiled.clear();
  if (!compiled.has(key)) compiled.set(key, compile(bare).spec);
  return compiled.get(key)!;
}

const rowsOf = (spec: TopLevelSpec) => (spec as Framed).data.values;

function drawingOf(spec: TopLevelSpec, tips: Tip[], stretches: boolean): Drawing {
  return {
    caption: (spec as Framed).title.subtitle.join(" "),
    spec: toVega(spec),
    rows: rowsOf(spec).map((row, tip) => ({ ...row, tip })),
    tips: tips.map(({ heading, lines, ...rest }) => ({
      heading: clipped(heading, 200),
      lines: lines.map(([name, figure]) => [clipped(name, 200), figure]),
      ...rest,
    })),
    stretches,
  };
}

function questionChart({ name, title, spec }: Chart): PageChart {
  const written = JSON.stringify({ ...spec, data: null });
  const unit = /"format":"[^"]*?([%$])/.exec(written)?.[1];
  // A fixed range of numbers has the room for labels worked into it, for one width.
  const stretches = !/"domain":\[-?\d/.test(written);
  const tips = rowsOf(spec).map((row) => questionTip(row, unit));
  return { name, title: clipped(title, 300), drawings: [drawingOf(spec, tips, stretches)] };
}

function outcomeChart(chart: OutcomeChart): PageChart {
  const { name, title, view, request } = chart;
  const outcome = view.outcome(request.outcome);
  const reading = outcome.kind === "number" ? READINGS.find((one) => one === request.kind) : undefined;
  const drawings = (reading ? READINGS : [undefined]).flatMap((kind): Drawing | [] => {
    const { spec, points } = kind === reading ? chart : draw(view, { ...request, kind: kind! })!;
    if (points.length > MOST_ROWS) return [];
    const tips = points.map((point) => tipOf(view, outcome, point));
    return { ...drawingOf(spec, tips, request.kind !== "heatmap"), ...(kind && { reading: kind }) };
  });
  return reading
    ? { name, title: `Distribution of ${clipped(outcome.name, 300)}`, drawings, reading }
    : { name, title: clipped(title, 300), drawings };
}

export function pageCharts(results: Results): { charts: PageChart[]; notes: string[] } {
  const { asked, ofOutcomes, notes } = chartsOf(results);
  let room = MOST_IN_ALL;
  const charts = [...asked, ...ofOutcomes].flatMap((one: Chart | OutcomeChart) => {
    if (rowsOf(one.spec).length > Math.min(room, MOST_ROWS)) return [];
    const chart = "view" in one ? outcomeChart(one) : questionChart(one);
    for (const { rows } of chart.drawings) room -= rows.length;
    return chart;
  });
  const left = asked.length + ofOutcomes.length - charts.length;
  if (left > 0) notes.push(`Left out here: ${counted(left, "chart")} with more points than a page can draw quickly.`);
  return { charts, notes };
}
