// Vega draws a chart once and is let go. What is kept is its SVG, and where each bar or point fell.
import { parse, type Spec, View } from "vega";
import { expressionInterpreter } from "vega-interpreter";
import type { Drawing } from "../report/page-charts.ts";
import { type Target, targetsOf } from "./targets.ts";

export interface Picture {
  svg: SVGSVGElement;
  width: number;
  targets: Target[];
}

const NARROW = 560;
const LEAST_PLOT = 150;
const MOST_PLOT = 760;
/** About what a panel takes, with its axis and the gap beside it. */
const PANEL = 310;

async function withView<Made>(spec: Spec, rows: Drawing["rows"], use: (view: View) => Promise<Made>): Promise<Made> {
  const view = new View(parse(spec, {}, { ast: true }), { expr: expressionInterpreter, renderer: "none" });
  try {
    // Vega marks the rows that it is given.
    return await use(view.data("rows", structuredClone(rows)));
  } finally {
    view.finalize();
  }
}

/** The page has the title. Where there is little room, the legend goes below and panels wrap sooner. */
function fitted({ title: _title, ...spec }: Spec, room: number): Spec {
  const { config = {}, layout } = spec;
  const { columns } = (layout ?? {}) as { columns?: number };
  const hasPanels = columns !== undefined;
  const legend = { ...config.legend, orient: "bottom", direction: "vertical" } as const;
  return {
    ...spec,
    background: "transparent",
    padding: 4,
    ...(hasPanels && {
      layout: { ...layout, columns: Math.max(1, Math.min(columns, Math.floor(room / PANEL))) },
    }),
    config: {
      ...config,
      ...((room < NARROW || hasPanels) && { legend }),
      ...(room < NARROW && { axis: { ...config.axis, labelLimit: 120 } }),
    },
  };
}

/** A chart as near to `room` pixels wide as it can be drawn. */
export function pictureOf({ spec, rows, stretches }: Drawing, room: number): Promise<Picture> {
  return withView(fitted(spec, room), rows, async (view) => {
    const holder = document.createElement("div");
    await view.renderer("svg").initialize(holder).runAsync();
    const widthNow = () => Number(holder.querySelector("svg")!.getAttribute("width"));
    if (stretches && typeof spec.width === "number")
      await view.width(Math.max(LEAST_PLOT, Math.min(MOST_PLOT, spec.width + room - widthNow()))).runAsync();
    // A copy has none of the links from Vega's elements back to the view.
    const svg = holder.querySelector("svg")!.cloneNode(true) as SVGSVGElement;
    return { svg, width: widthNow(), targets: targetsOf(view, 4) };
  });
}

/** A chart with its title, on white, as the command line writes it. */
export function fileOf({ spec, rows }: Drawing, kind: "svg" | "png"): Promise<Blob | null> {
  return withView(spec, rows, async (view) => {
    if (kind === "svg") return new Blob([await view.toSVG()], { type: "image/svg+xml" });
    const canvas = await view.toCanvas(2);
    return new Promise((done) => canvas.toBlob(done));
  });
}
