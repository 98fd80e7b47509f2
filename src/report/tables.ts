// A report's tables as plain text cells, for the terminal and Markdown alike.
import { chunks, groupBy } from "../language/groups.ts";
import { counted } from "../language/names.ts";
import type { NumberSummary } from "../statistics/summary.ts";
import { countOf } from "../study/estimates.ts";
import type { CaseResult, OutcomeInfo } from "../study/results.ts";
import { bounds, changeCells, exactly, figureOf, level, sameText, type Unit, withBounds } from "./figures.ts";
import {
  figureIn,
  keptOf,
  labelOf,
  type Placed,
  shareOf,
  type Track,
  trackName,
  unfinishedOf,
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
const MARK_NOTES = {
  sample: `${MARK} Always, or nearly always, the same in these trials. A rare event that they missed could change it.`,
  exact: `${MARK} Not settled: trials too rare to follow could still move it.`,
};
const NONE = "none";
const RARE_END = 1e-9;
/** An exact distribution's far tails are left to the CSV. */
const RARE_TAIL = 1e-5;

/** Makes only the rows that there is room for. */
export function table<Item>(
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
  return { title, head, rows, notes };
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
  return partly + (summary.unreliable ? ` ${MARK}` : "");
}

function cell(one: CaseResult, track: Track): string {
  const figure = figureIn(one, track);
  return figure ? withBounds(figure, unitOf(track)) + marks(one, track.outcome) : NONE;
}

function withoutBlanks(whole: Table): Table {
  const filled = [...whole.head.keys()].filter((i) => whole.rows.some((cells) => cells[i] !== ""));
  const some = (cells: string[]) => filled.map((i) => cells[i]!);
  return { ...whole, head: some(whole.head), rows: whole.rows.map(some) };
}

/** Where the exact engine stopped following the dice, the farthest value that it met isn't the end. */
function medianAndEnds(one: CaseResult, { quantiles, min, max, distribution }: NumberSummary, unit: Unit): string[] {
  const text = (value: number | null) => exactly(Number(value!.toPrecision(10)), unit);
  const isOpen = (end: number) =>
    one.trials === null && one.unfinished > 0 && (distribution.at(end)?.p ?? 0) < RARE_END;
  return [text(quantiles.p50), text(min) + (isOpen(0) ? " or less" : ""), text(max) + (isOpen(-1) ? " or more" : "")];
}

function onlyCase(one: CaseResult, outcomes: readonly OutcomeInfo[], room: Room): Table {
  const row = (outcome: OutcomeInfo) => {
    const [summary, figure, unit] = [one.outcomes[outcome.name]!, figureIn(one, { outcome }), unitOf({ outcome })];
    if (!figure) return [heading(outcome), NONE, "", "", "", ""];
    const interval = figure.low === figure.high ? "" : bounds(figure, unit);
    const seen = summary.kind === "number" ? medianAndEnds(one, summary, unit) : ["", "", ""];
    return [heading(outcome), level(figure, unit) + marks(one, outcome), interval, ...seen];
  };
  const ends = one.trials === null ? ["least", "most"] : ["least seen", "most seen"];
  const head = ["outcome", "chance or mean", "95% interval", "median", ...ends];
  return withoutBlanks(table("Outcomes", head, outcomes, row, room, "summary.csv"));
}

const withIntervals = ({ isExact }: View, title: string) => (isExact ? title : `${title}, with 95% intervals`);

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
  return table(withIntervals(view, name), head, points, row, room, "summary.csv");
}

function category(view: View, outcome: OutcomeInfo, room: Room): Table[] {
  const { cases } = view.results;
  const tracks = view.tracks(outcome);
  const title = withIntervals(view, outcome.name);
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
        : (difference.verdict === "same"
            ? sameText(difference, unitOf(track)).replace("the ", "")
            : difference.verdict) + (difference.unreliable ? ` ${MARK}` : ""),
    ];
  };
  const whole = table(title, head, rows, row, room, "differences.csv");
  return view.isExact ? withoutBlanks(whole) : whole;
}

const BAR_LENGTH = 24;

/** Each tail is summed from its own end, where taking from 1 would lose a rare value. Only the whole comes to 1. */
function cumulated(rows: NumberSummary["distribution"]) {
  const running = (inOrder: typeof rows) => {
    let total = 0;
    return inOrder.map(({ p }, i) => (i === rows.length - 1 ? 1 : Math.min((total += p), 1 - Number.EPSILON)));
  };
  const [atMost, atLeast] = [running(rows), running(rows.toReversed()).toReversed()];
  return rows.map(({ value, p }, i) => ({ value, p, atLeast: atLeast[i]!, atMost: atMost[i]! }));
}

/** Each value's chance, as a dice calculator shows it. Where there are too many, the rarer end goes first. */
function chances(view: View, one: CaseResult, outcome: OutcomeInfo, summary: NumberSummary, room: Room): Table {
  const count = countOf(one, summary.present);
  const all = cumulated(summary.distribution);
  const rarest = view.isExact && one.unfinished > 0 ? RARE_TAIL : 0;
  let [from, to] = [0, all.length];
  while (to - from > 2 * room.rows || Math.min(all[from]!.atMost, all[to - 1]!.atLeast) < rarest) {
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
        .map((share) => (share.mean === 1 && !view.isExact ? "every trial" : level(share, "%"))),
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
  if (cases.some(unfinishedOf))
    columns.push(["unfinished", (one) => level(unfinishedOf(one) ?? shareOf(0, one.trials ?? Infinity), "%")]);

  const variants = new Set(cases.map(({ variant }) => variant)).size;
  let figures: Table[];
  if (columns.length === 0) figures = [];
  else if (cases.length === 1) figures = [onlyCase(cases[0]!, plain, room)];
  else if (view.sweeps.length > 0 && variants > 1 && variants <= room.columns)
    figures = columns.map((column) => byVariant(view, column, room));
  else figures = byCase(view, withIntervals(view, "Chances and means"), columns, room);
  const lone =
    view.reported.length === 1 && view.sweeps.length === 0 && cases.length <= 6 ? view.reported[0] : undefined;
  const distributions = cases.flatMap((one) => {
    const summary = lone && one.outcomes[lone.name];
    return summary?.kind === "number" && !summary.binned ? chances(view, one, lone!, summary, room) : [];
  });
  const tables = [
    ...figures,
    ...view.reported.filter(({ kind }) => kind === "category").flatMap((outcome) => category(view, outcome, room)),
    ...(view.differences.length > 0 ? [differences(view, room)] : []),
    ...distributions,
  ].filter(({ rows }) => rows.length > 0);
  for (const { rows, notes } of tables)
    if (rows.flat().some((text) => text.endsWith(MARK))) notes.push(MARK_NOTES[view.results.method]);
  return tables;
}
