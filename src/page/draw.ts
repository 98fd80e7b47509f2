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

const PADDING = 4;
const NARROW = 560;
const LEAST_PLOT = 120;
const MOST_PLOT = 760;
/** About what a panel takes, with its axis and the gap beside it. */
const PANEL = 280;

async function withView<Made>(spec: Spec, rows: Drawing["rows"], use: (view: View) => Promise<Made>): Promise<Made> {
  const view = new View(parse(spec, {}, { ast: true }), { expr: expressionInterpreter, renderer: "none" });
  try {
    // Vega marks the rows that it is given.
    return await use(view.data("rows", structuredClone(rows)));
  } finally {
    view.finalize();
  }
}

const columnsOf = ({ layout }: Spec) => (layout as { columns?: number } | undefined)?.columns;

/** Vega-Lite also writes the number of columns into the data that gives each row of panels its axis. */
function rewrapped(spec: Spec, columns: number): Spec {
  const stop = { signal: `ceil(length(data("facet_domain")) / ${columns})` };
  const data = spec.data!.map((set) =>
    set.name === "facet_domain_row"
      ? { name: set.name, transform: [{ type: "sequence" as const, start: 0, stop }] }
      : set,
  );
  return { ...spec, data, layout: { ...spec.layout, columns } };
}

/** The page has the title. Where there is little room, the legend goes below and panels wrap sooner. */
function fitted({ title: _title, ...spec }: Spec, room: number): Spec {
  const [{ config = {} }, columns] = [spec, columnsOf(spec)];
  const legend = { ...config.legend, orient: "bottom", direction: "vertical" } as const;
  return {
    ...(columns ? rewrapped(spec, Math.max(1, Math.min(columns, Math.floor(room / PANEL)))) : spec),
    background: "transparent",
    padding: PADDING,
    config: {
      ...config,
      ...((room < NARROW || columns) && { legend }),
      ...(room < NARROW && { axis: { ...config.axis, labelLimit: 120 } }),
    },
  };
}

/** The x scale's padding is room for labels, and leaves that much less for the figures. */
function leastWidth({ scales = [] }: Spec): number {
  const { padding = 0 } = (scales.find(({ name }) => name === "x") ?? {}) as { padding?: number };
  return LEAST_PLOT + 2 * padding;
}

/** A chart as near to `room` pixels wide as it can be drawn. */
export function pictureOf({ spec, rows, stretches }: Drawing, room: number): Promise<Picture> {
  const shaped = fitted(spec, room);
  return withView(shaped, rows, async (view) => {
    const holder = document.createElement("div");
    await view.renderer("svg").initialize(holder).runAsync();
    const widthNow = () => Number(holder.querySelector("svg")!.getAttribute("width"));
    const columns = columnsOf(shaped);
    if (stretches && (columns || spec.width)) {
      const signal = columns ? "child_width" : "width";
      const width = Math.floor(view.signal(signal) + (room - widthNow()) / (columns ?? 1));
      await view.signal(signal, Math.max(leastWidth(spec), Math.min(MOST_PLOT, width))).runAsync();
    }
    // A copy has none of the links from Vega's elements back to the view.
    const svg = holder.querySelector("svg")!.cloneNode(true) as SVGSVGElement;
    return { svg, width: widthNow(), targets: targetsOf(view, PADDING) };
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
