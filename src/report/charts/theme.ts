// What all charts share. Fields have fixed names, so a user's text is only ever data.
import type { TopLevelSpec } from "vega-lite";
import type { Unit } from "../figures.ts";
import { printable } from "../view.ts";

export type Spec = Record<string, unknown>;

/** The first is bundled for PNGs; Verdana has nearly its widths, for an SVG on a machine without it. */
const FONT = "DejaVu Sans, Verdana, sans-serif";

/** Okabe and Ito's colours, which colour-blind readers can tell apart, without their faint yellow. */
const COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"];
/** Paul Tol's muted set, for more series than that. */
const MORE_COLOURS = [
  "#332288",
  "#CC6677",
  "#117733",
  "#88CCEE",
  "#882255",
  "#44AA99",
  "#999933",
  "#AA4499",
  "#DDCC77",
  "#000000",
  "#EE7733",
  "#888888",
];
const SHAPES = ["circle", "square", "triangle-up", "diamond", "triangle-down", "cross"];

export const GREY = "#555555";

/** A chart's series. `slots` are their places among the colours, so that a variant has the same one on every chart. */
export interface Legend {
  series: string[];
  slots: number[];
  title: string;
}

function seriesChannel({ series, slots, title }: Legend, marks: readonly string[]): Spec {
  const range = slots.map((slot) => marks[slot % marks.length]);
  return { field: "series", type: "nominal", title, scale: { domain: series, range } };
}

/** Tells series apart by colour. With one series there is no legend. */
export function seriesColour(legend: Legend): Spec {
  if (legend.series.length < 2) return { color: { value: COLOURS[legend.slots[0] ?? 0] ?? COLOURS[0] } };
  return { color: seriesChannel(legend, legend.slots.every((slot) => slot < COLOURS.length) ? COLOURS : MORE_COLOURS) };
}

/** Shapes back up the colours, for print. */
export function seriesShape(legend: Legend): Spec {
  return legend.series.length < 2 ? {} : { shape: seriesChannel(legend, SHAPES) };
}

export function axisFormat(unit: Unit, decimals = ""): string {
  return unit === "%" ? `${decimals}%` : `${unit === "$" ? "$" : ""},${decimals}f`;
}

export function withUnit(title: string, unit: Unit): string {
  return unit && !title.endsWith(unit) ? `${title} (${unit})` : title;
}

function wrapped(text: string, width: number): string[] {
  return (
    printable(text)
      .trim()
      .match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S{${width}}`, "gu"))
      ?.slice(0, 6) ?? []
  );
}

export interface Frame {
  title: string;
  subtitle: string[];
  rows: Spec[];
  panels: readonly string[];
  /** How many panels go side by side. */
  across?: number;
}

/** A whole Vega-Lite spec: `plot` once, or in a panel for each of `panels`. */
export function framed({ title, subtitle, rows, panels, across = 3 }: Frame, plot: Spec): TopLevelSpec {
  const facet = { field: "panel", type: "nominal", title: null, sort: { field: "panel_order", op: "min" } };
  const columns = panels.length === 4 ? 2 : Math.min(across, panels.length);
  const body = panels.length > 1 ? { facet, columns, spec: plot, resolve: { axis: { x: "independent" } } } : plot;
  const spec: Spec = {
    $schema: "https://vega.github.io/schema/vega-lite/v6.json",
    title: { text: wrapped(title, 60), subtitle: wrapped(subtitle.join(" "), panels.length > 1 ? 110 : 88) },
    ...body,
    config: {
      font: FONT,
      background: "white",
      padding: 16,
      // Vega-Lite builds each mark's description by pasting titles into an expression.
      aria: false,
      view: { stroke: null },
      title: {
        anchor: "start",
        frame: "bounds",
        fontSize: 16,
        subtitleFontSize: 12,
        subtitleColor: GREY,
        subtitlePadding: 6,
        offset: 14,
      },
      axis: {
        labelFontSize: 11,
        titleFontSize: 12,
        titleFontWeight: "normal",
        titlePadding: 8,
        gridColor: "#e8e8e8",
        labelLimit: 280,
      },
      axisX: { labelSeparation: 8 },
      legend: { labelFontSize: 11, titleFontSize: 12, titleFontWeight: "normal", labelLimit: 280, symbolOpacity: 1 },
      header: { labelFontSize: 12, labelFontWeight: "bold", labelLimit: 320 },
    },
    data: { values: rows },
  };
  return spec as unknown as TopLevelSpec;
}
