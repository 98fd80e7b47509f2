// Charts of means with their intervals: lines with bands, points with whiskers, bars, and heat maps.
import { groupBy } from "../../language/groups.ts";
import { listOut } from "../../language/names.ts";
import type { Difference } from "../../study/results.ts";
import { type Figure, level, levelAlone, type Unit } from "../figures.ts";
import { type Dimension, type Placed } from "../view.ts";
import { arrange, atMost, shown } from "./arrange.ts";
import type { Marks } from "./marks.ts";
import { type Plot, plotted } from "./points.ts";
import { axisFormat, GREY, seriesColour, seriesShape, type Spec, withUnit } from "./theme.ts";

export type Estimate = Placed & {
  figure: Figure;
  value?: string | undefined;
  verdict?: string;
  difference?: Difference;
};

export interface EstimateChart {
  title: string;
  subtitle: string[];
  items: Estimate[];
  x: Dimension;
  by: Dimension | undefined;
  rest: Dimension[];
  /** What the figures are. */
  axisTitle: string;
  unit: Unit;
  style: "line" | "difference" | "bars";
  /** It has no intervals to draw. */
  isExact: boolean;
  marks?: Marks | undefined;
}

const MOST_ROWS = 40;
const MOST_MARKED = 30;
/** The room for labels can reach past the ends, and there is no chance of 120%. */
const SHARES_ONLY = { labelExpr: "inrange(datum.value, [0, 1]) ? datum.label : ''" };
const INTERVALS = "95% intervals";

function rounded({ mean, low, high }: Figure): Figure {
  const short = (value: number) => Number(value.toPrecision(12));
  return { mean: short(mean), low: short(low), high: short(high) };
}

function tickValues({ values, unit }: Dimension, most: number): Spec {
  const numbers = values.map(Number).toSorted((a, b) => a - b);
  const even = numbers.every(
    (value, i) => i < 2 || Math.abs(value - numbers[i - 1]! - (numbers[1]! - numbers[0]!)) < 1e-9,
  );
  const whole = numbers.every(Number.isInteger);
  if (even && numbers.length <= most) return { values: numbers, ...(whole && { format: axisFormat(unit, ".0") }) };
  return whole ? { tickMinStep: 1 } : {};
}

export function estimateChart(chart: EstimateChart): Plot {
  return chart.x.numeric && chart.style !== "bars" ? alongNumbers(chart) : downTheSide(chart);
}

function alongNumbers(chart: EstimateChart): Plot {
  const { title, subtitle, items, x, by, rest, axisTitle, unit, style, isExact, marks } = chart;
  const { rows, legend, panels, notes } = arrange(items, by, rest);
  const small = panels.length > 1;
  const valueAxis = {
    type: "quantitative",
    title: axisTitle,
    scale: { padding: 8, nice: false },
    axis: { format: axisFormat(unit), tickCount: 6 },
  };
  const colour = seriesColour(legend);
  const y = { y: { field: "mean", ...valueAxis } };
  const span = { y: { field: "low", ...valueAxis }, y2: { field: "high" } };
  const marked = x.values.length <= MOST_MARKED;
  const across = {
    x: {
      field: "x",
      type: "quantitative",
      title: withUnit(x.name, x.unit),
      scale: { zero: false, nice: false, padding: 12 },
      axis: {
        format: axisFormat(x.unit),
        grid: false,
        labelFlush: false,
        labelOverlap: true,
        ...tickValues(x, small ? 6 : 13),
      },
    },
    ...colour,
  };
  const whiskers = style === "difference" && marked && !isExact;
  const layer: Spec[] = [
    {
      mark: whiskers ? { type: "rule", strokeWidth: 2 } : { type: "area", opacity: 0.2 },
      encoding: { ...across, ...span },
    },
    {
      mark: { type: "line", strokeWidth: whiskers ? 1 : 2, opacity: whiskers ? 0.4 : 1 },
      encoding: { ...across, ...y },
    },
  ];
  if (isExact) layer.shift();
  const points = { type: "point", filled: true, size: 45, opacity: 1 };
  if (marked) layer.push({ mark: points, encoding: { ...across, ...y, ...seriesShape(legend) } });
  if (style === "difference") layer.unshift(ruledAt("y", 0));
  layer.unshift(...(marks?.levels ?? []).map((at) => ruledAt("y", at)));
  if (marks?.isAnswer) {
    const ring = { type: "point", filled: false, size: 260, strokeWidth: 2, opacity: 1, stroke: "black" };
    layer.push({
      transform: [{ filter: { field: "answer", equal: true } }],
      mark: ring,
      encoding: { x: across.x, ...y },
    });
  }
  const data = rows.map(({ item, ...place }) => ({
    point: { item },
    x: x.of(item),
    ...place,
    ...rounded(item.figure),
    verdict: item.verdict,
    answer: marks?.isAnswer?.(item),
  }));
  const key = isExact ? [] : [`${whiskers ? "Whiskers" : "Bands"} are ${INTERVALS}.`];
  const frame = { title, subtitle: [...subtitle, ...key, ...hiddenLines(data), ...notes], rows: data, panels };
  return plotted(frame, { width: small ? 250 : 520, height: small ? 200 : 300, layer });
}

/** A line that lies exactly on another can't be seen, so say so. */
function hiddenLines(points: readonly { series: string; mean: number }[]): string[] {
  const lines = [...groupBy(points, ({ series }) => series)];
  const alike = [...groupBy(lines, ([, line]) => line.map(({ mean }) => mean).join()).values()].filter(
    ({ length }) => length > 1,
  );
  if (alike[0]?.length === lines.length) return ["All the lines coincide."];
  return alike.map((group) => `The lines of ${listOut(group.map(([series]) => series))} coincide.`);
}

function ruledAt(channel: "x" | "y", datum: number): Spec {
  return {
    transform: [{ aggregate: [{ op: "count", as: "rows" }] }],
    mark: { type: "rule", color: GREY, strokeDash: [4, 3] },
    encoding: { [channel]: { datum, type: "quantitative" } },
  };
}

/** A row for each name, which leaves room to read long ones. */
function downTheSide(chart: EstimateChart): Plot {
  const { title, subtitle, items, x, by, rest, axisTitle, unit, style, isExact, marks } = chart;
  const { rows, legend, panels, notes } = arrange(items, by, rest);
  const names = atMost([...new Set(rows.map(({ item }) => shown(x, x.of(item))))], MOST_ROWS, x.numeric, "rows", notes);
  const text = (figure: Figure) =>
    (style === "difference" && figure.mean > 0 ? "+" : "") + levelAlone(figure, unit).replace("-", "−");
  const data = rows
    .map(({ item, ...place }) => ({
      point: { item },
      name: shown(x, x.of(item)),
      ...place,
      ...rounded(item.figure),
      label: text(item.figure),
      verdict: item.verdict,
    }))
    .map((row) => (row.verdict === "undecided" ? { ...row, label: `${row.label} (undecided)` } : row))
    .filter(({ name }) => names.includes(name));

  const several = legend.series.length > 1;
  const down = {
    y: {
      field: "name",
      type: "nominal",
      title: x.name in items[0]!.sweep ? withUnit(x.name, x.unit) : null,
      scale: { domain: names, paddingInner: 0.25 },
      axis: { ticks: false, domain: false, labelPadding: 8, grid: several, tickBand: "extent" },
    },
    ...(several && { yOffset: { field: "series", type: "nominal", scale: { domain: legend.series } } }),
  };
  const longest = data.reduce((most, { label }) => Math.max(most, label.length), 0);
  const room = style === "difference" && data.every(({ mean }) => mean >= 0) ? 16 : 16 + Math.min(longest, 16) * 6;
  // One bar alone would fill the chart whatever its length.
  const scale =
    style !== "bars"
      ? { nice: false, padding: room, zero: style === "difference" }
      : data.length === 1
        ? { domain: [0, 1] }
        : several
          ? // A label past the plot's edge would run into the legend.
            {
              domainMax:
                1.18 * data.reduce((most, { high }) => Math.max(most, high), Math.max(0, ...(marks?.levels ?? []))),
              nice: false,
            }
          : {};
  const isShare = unit === "%" && style !== "difference" && data.every(({ low, high }) => low >= 0 && high <= 1);
  const along = (field: string) => ({
    field,
    type: "quantitative",
    title: axisTitle,
    scale,
    axis: { format: axisFormat(unit), tickCount: 6, ...(isShare && SHARES_ONLY) },
  });
  const colour = seriesColour(legend);
  const whisker = { x: along("low"), x2: { field: "high" } };
  const layer: Spec[] =
    style === "bars"
      ? [
          { mark: "bar", encoding: { ...down, x: { ...along("mean"), stack: null }, ...colour } },
          { mark: { type: "rule", color: "black" }, encoding: { ...down, ...whisker } },
        ]
      : [
          { mark: { type: "rule", strokeWidth: 2 }, encoding: { ...down, ...whisker, ...colour } },
          {
            mark: { type: "point", filled: true, size: 60, opacity: 1 },
            encoding: { ...down, x: along("mean"), ...colour, ...seriesShape(legend) },
          },
        ];
  if (isExact) layer.splice(style === "bars" ? 1 : 0, 1);
  // A label goes on the side away from zero, where the zero line can't hide its sign.
  const label = (side: "low" | "high") => ({
    transform: [{ filter: { field: "mean", [side === "low" ? "lt" : "gte"]: 0 } }],
    mark: {
      type: "text",
      align: side === "low" ? "right" : "left",
      dx: side === "low" ? -8 : 8,
      fontSize: 10,
      color: GREY,
    },
    encoding: { ...down, x: along(side), text: { field: "label" } },
  });
  layer.push(label("low"), label("high"));
  if (style === "difference") layer.unshift(ruledAt("x", 0));
  layer.push(...(marks?.levels ?? []).map((at) => ruledAt("x", at)));
  const height = names.length * (several ? legend.series.length * 13 + 10 : 28);
  const frame = {
    title,
    subtitle: [...subtitle, ...(isExact ? [] : [`Whiskers are ${INTERVALS}.`]), ...notes],
    rows: data,
    panels,
    across: 2,
  };
  return plotted(frame, { width: panels.length > 1 ? 280 : 440, height, layer });
}

const MOST_CELLS = 50;
const MOST_LABELLED = 14;

export function heatMap({ title, subtitle, items, x, by, rest, axisTitle, unit }: EstimateChart): Plot {
  const y = by!;
  const { rows, panels, notes } = arrange(items, undefined, rest);
  const side = (one: Dimension) => {
    const values = one.numeric ? one.values.toSorted((a, b) => Number(a) - Number(b)) : one.values;
    return atMost(values, MOST_CELLS, one.numeric, `values of ${one.name}`, notes).map((value) => shown(one, value));
  };
  const [columns, lines] = [side(x), y.numeric ? side(y).toReversed() : side(y)];
  const cells = rows
    .map(({ item, ...place }) => ({
      point: { item },
      x: shown(x, x.of(item)),
      y: shown(y, y.of(item)),
      ...place,
      ...rounded(item.figure),
      label: level(item.figure, unit),
    }))
    .filter((cell) => columns.includes(cell.x) && lines.includes(cell.y));
  const means = cells.map(({ mean }) => mean).toSorted((a, b) => a - b);
  const middle = (means[0]! + means.at(-1)!) / 2;

  const labelled = columns.length <= MOST_LABELLED && lines.length <= 2 * MOST_LABELLED;
  const step = Math.max(40, 7 * cells.reduce((most, { label }) => Math.max(most, label.length), 0) + 8);
  const slanted = labelled ? columns.some((name) => name.length * 7 > step) : !x.numeric;
  const axis = (one: Dimension, field: string, domain: string[], more: Spec) => ({
    field,
    type: "ordinal",
    title: withUnit(one.name, one.unit),
    scale: { domain },
    axis: { ticks: false, domain: false, labelPadding: 6, labelOverlap: one.numeric, labelSeparation: 6, ...more },
  });
  const place = { x: axis(x, "x", columns, { labelAngle: slanted ? -40 : 0 }), y: axis(y, "y", lines, {}) };
  const legend = { format: axisFormat(unit) };
  const layer: Spec[] = [
    {
      mark: "rect",
      encoding: {
        ...place,
        fill: { field: "mean", type: "quantitative", title: axisTitle, scale: { scheme: "viridis" }, legend },
      },
    },
  ];
  const ink = { condition: { test: { field: "mean", lt: middle }, value: "white" }, value: "black" };
  if (labelled)
    layer.push({ mark: { type: "text", fontSize: 11 }, encoding: { ...place, text: { field: "label" }, color: ink } });
  const size = labelled
    ? { width: columns.length * step, height: lines.length * 28 }
    : { width: 480, height: Math.max(240, lines.length * 12) };
  return plotted({ title, subtitle: [...subtitle, ...notes], rows: cells, panels, across: 2 }, { ...size, layer });
}
