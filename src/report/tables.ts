// A report's tables as plain text cells, for the terminal and Markdown alike.
import { chunks, groupBy } from "../language/groups.ts";
import { counted } from "../language/names.ts";
import type { NumberSummary } from "../statistics/summary.ts";
import type { CaseResult, OutcomeInfo } from "../study/results.ts";
import { bounds, changeCells, exactly, figureOf, level, withBounds } from "./figures.ts";
import {
  countOf,
  figureIn,
  keptOf,
  labelOf,
  type Placed,
  shareOf,
  type Track,
  trackName,
  unitOf,
  type View,
} from "./view.ts";

export interface Table {
  title: string;
  head: string[];
  rows: string[][];
  /** What is left out, and what marks mean. */
  notes: string[];
}

export interface Room {
  rows: number;
  /** Columns of figures. */
  columns: number;
}

const MARK = "†";
const MARK_NOTE = `${MARK} Always, or nearly always, the same in these trials. A rare event that they missed could change it.`;
const NONE = "none";

/** Makes only the rows that there is room for. */
function table<Item>(
  title: string,
  head: string[],
  items: readonly Item[],
  row: (item: Item) => string[],
  room: Room,
  file: string,
): Table {
  const rows = items.slice(0, room.rows).map(row);
  const notes =
    items.length > rows.length
      ? [`Left out here: ${counted(items.length - rows.length, "more row")}, which ${file} has.`]
      : [];
  return { title, head, rows, notes: rows.flat().some((text) => text.endsWith(MARK)) ? [...notes, MARK_NOTE] : notes };
}

function heading({ name, unit }: OutcomeInfo): string {
  return unit && unit !== "$" && unit !== "%" && !name.includes(unit) ? `${name} (${unit})` : name;
}

function placeCells(view: View, placed: Placed): string[] {
  return view.dimensions.map((one) => one.text(one.of(placed)));
}

function marks(one: CaseResult, { name }: OutcomeInfo): string {
  const summary = one.outcomes[name]!;
  const partly = summary.present < 1 ? `, set in ${level(shareOf(summary.present, countOf(one, 1)), "%")}` : "";
  return partly + (summary.kind === "number" && summary.unreliable ? ` ${MARK}` : "");
}

function cell(one: CaseResult, track: Track): string {
  const figure = figureIn(one, track);
  return figure ? withBounds(figure, unitOf(track)) + marks(one, track.outcome) : NONE;
}

function onlyCase(one: CaseResult, outcomes: readonly OutcomeInfo[], room: Room): Table {
  const row = (outcome: OutcomeInfo) => {
    const [summary, figure, unit] = [one.outcomes[outcome.name]!, figureIn(one, { outcome }), unitOf({ outcome })];
    if (!figure) return [heading(outcome), NONE, "", "", "", ""];
    const spread = summary.kind === "number" ? [summary.quantiles.p50, summary.min, summary.max] : [null, null, null];
    const interval = figure.low === figure.high ? "" : bounds(figure, unit);
    const seen = spread.map((value) => (value === null ? "" : exactly(Number(value.toPrecision(10)), unit)));
    return [heading(outcome), level(figure, unit) + marks(one, outcome), interval, ...seen];
  };
  const head = ["outcome", "chance or mean", "95% interval", "median", "least seen", "most seen"];
  const whole = table("Outcomes", head, outcomes, row, room, "summary.csv");
  const filled = [...head.keys()].filter((i) => whole.rows.some((cells) => cells[i] !== ""));
  return { ...whole, head: filled.map((i) => head[i]!), rows: whole.rows.map((cells) => filled.map((i) => cells[i]!)) };
}

function byCase(view: View, title: string, columns: [string, (one: CaseResult) => string][], room: Room): Table[] {
  return chunks(columns, room.columns).map((some) => {
    const head = [...view.dimensions.map(({ name }) => name), ...some.map(([name]) => name)];
    const row = (one: CaseResult) => [...placeCells(view, one), ...some.map(([, text]) => text(one))];
    return table(title, head, view.results.cases, row, room, "summary.csv");
  });
}

/** With a sweep, a few variants read best side by side: a table for each figure, and a column for each variant. */
function byVariant(view: View, [name, text]: [string, (one: CaseResult) => string], room: Room): Table {
  const [variants, ...axes] = view.dimensions;
  const points = [...groupBy(view.results.cases, ({ sweep }) => JSON.stringify(sweep)).values()];
  const row = (cases: CaseResult[]) => [
    ...placeCells(view, cases[0]!).slice(1),
    ...variants!.values.map((variant) => cases.filter((one) => one.variant === variant).map(text)[0] ?? ""),
  ];
  const head = [...axes.map((axis) => axis.name), ...variants!.values.map(String)];
  return table(`${name}, with 95% intervals`, head, points, row, room, "summary.csv");
}

function category(view: View, outcome: OutcomeInfo, room: Room): Table[] {
  const { cases } = view.results;
  const tracks = view.tracks(outcome);
  const title = `${outcome.name}, with 95% intervals`;
  if (tracks.length <= room.columns && cases.length > room.columns) {
    return byCase(
      view,
      title,
      tracks.map((track) => [track.value!, (one) => cell(one, track)]),
      room,
    );
  }
  const groups = chunks(cases, room.columns);
  const tables = groups.slice(0, 2).map((some) => {
    const head = [outcome.name, ...some.map((one) => labelOf(one, view.dimensions) || "chance")];
    return table(
      title,
      head,
      tracks,
      (track) => [track.value!, ...some.map((one) => cell(one, track))],
      room,
      "summary.csv",
    );
  });
  const left = groups.slice(2).flat().length;
  if (left > 0) tables.at(-1)!.notes.push(`Left out here: ${counted(left, "more case")}, which summary.csv has.`);
  return tables;
}

function differences(view: View, room: Room): Table {
  const order = new Map(view.reported.map(({ name }, i) => [name, i]));
  const rank = ({ outcome, value }: { outcome: string; value?: string }) =>
    order.get(outcome)! + (value === undefined ? 0 : order.size);
  const rows = view.differences.toSorted((a, b) => rank(a) - rank(b));
  const against = view.severalBaselines ? ["against"] : [];
  const head = ["outcome", ...view.dimensions.map(({ name }) => name), ...against, "change", "95% interval", "verdict"];
  const title = view.severalBaselines ? "Differences" : `Differences from ${view.baselineName(rows[0]!)}`;
  const row = (difference: (typeof rows)[number]) => {
    const track = { outcome: view.outcome(difference.outcome), value: difference.value };
    const figure = figureOf(difference);
    return [
      trackName(track),
      ...placeCells(view, difference),
      ...against.map(() => difference.against),
      ...(figure ? changeCells(figure, unitOf(track)) : [NONE, ""]),
      difference.note
        ? `${difference.verdict}: ${difference.note}`
        : difference.verdict + (difference.unreliable ? ` ${MARK}` : ""),
    ];
  };
  return table(title, head, rows, row, room, "differences.csv");
}

const BAR_LENGTH = 24;

/** Each value's chance, as a dice calculator shows it. Where there are too many, the rarer end goes first. */
function chances(view: View, one: CaseResult, outcome: OutcomeInfo, summary: NumberSummary, room: Room): Table {
  const count = countOf(one, summary.present);
  let below = 0;
  const all = summary.distribution.map(({ value, p }) => ({ value, p, atLeast: 1 - below, atMost: (below += p) }));
  let [from, to] = [0, all.length];
  while (to - from > 2 * room.rows) {
    if (all[from]!.atMost < all[to - 1]!.atLeast) from++;
    else to--;
  }
  const tallest = all.reduce((most, { p }) => Math.max(most, p), 0);
  const rows = all
    .slice(from, to)
    .map(({ value, p, atLeast, atMost }) => [
      exactly(Number(value.toPrecision(10)), outcome.unit),
      ...[p, atLeast, atMost]
        .map((share) => shareOf(share, count))
        .map((share) => (share.mean === 1 ? "every trial" : level(share, "%"))),
      "█".repeat(Math.round((p / tallest) * BAR_LENGTH)),
    ]);
  const left = all.length - rows.length;
  return {
    title: labelOf(one, view.dimensions) || `Each value of ${outcome.name}`,
    head: [outcome.name, "chance", "at least", "at most", ""],
    rows,
    notes: left > 0 ? [`Left out here: ${counted(left, "value")} at the ends, which distributions.csv has.`] : [],
  };
}

export function tablesOf(view: View, room: Room): Table[] {
  const { cases, given } = view.results;
  const plain = view.reported.filter(({ kind }) => kind !== "category");
  const columns = plain.map((outcome): [string, (one: CaseResult) => string] => [
    heading(outcome),
    (one) => cell(one, { outcome }),
  ]);
  if (given !== undefined) columns.push(["trials counted", (one) => level(keptOf(one), "%")]);
  if (cases.some(({ unfinished }) => unfinished > 0))
    columns.push(["unfinished", (one) => level(shareOf(one.unfinished, one.trials), "%")]);

  const variants = new Set(cases.map(({ variant }) => variant)).size;
  let figures: Table[];
  if (columns.length === 0) figures = [];
  else if (cases.length === 1) figures = [onlyCase(cases[0]!, plain, room)];
  else if (view.sweeps.length > 0 && variants > 1 && variants <= room.columns)
    figures = columns.map((column) => byVariant(view, column, room));
  else figures = byCase(view, "Chances and means, with 95% intervals", columns, room);
  const lone =
    view.reported.length === 1 && view.sweeps.length === 0 && cases.length <= 6 ? view.reported[0] : undefined;
  const distributions = cases.flatMap((one) => {
    const summary = lone && one.outcomes[lone.name];
    return summary?.kind === "number" && !summary.binned ? chances(view, one, lone!, summary, room) : [];
  });
  return [
    ...figures,
    ...view.reported.filter(({ kind }) => kind === "category").flatMap((outcome) => category(view, outcome, room)),
    ...(view.differences.length > 0 ? [differences(view, room)] : []),
    ...distributions,
  ].filter(({ rows }) => rows.length > 0);
}
