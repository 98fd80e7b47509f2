// From a CSV or TSV file to rows, as if they had been written in the scenario.
import Papa from "papaparse";
import { readRolls } from "../chance/roll-table.ts";
import { groupBy } from "../language/groups.ts";
import { fold } from "../language/names.ts";
import { dateMessage, isDate } from "./dates.ts";
import type { Problems } from "./problems.ts";
import { type Entry, MAX_NODES, type Mapping, type Source, type Typed, word, type Word } from "./typed.ts";

type Row = Word[];

/** A comma is last, as it also turns up in titles and decimals. */
const DELIMITERS = ["\t", ";", ","];

const filled = (row: Row) => row.filter(({ text }) => text !== "").length;

function split(source: Source, delimiter: string): { rows: Row[]; unclosed: Word | undefined } {
  const rows: Row[] = [];
  let unclosed: Word | undefined;
  let start = 0;
  Papa.parse<string[]>(source.text, {
    delimiter,
    newline: "\n",
    step({ data, errors, meta }) {
      const line = source.text.slice(start, meta.cursor);
      let at = 0;
      const row = data.map((cell) => {
        const text = cell.replaceAll(/\s+/g, " ").trim();
        const from = Math.max(at, line.indexOf(text, at));
        at = line.startsWith(text, from) ? from + text.length : from;
        return word(text, { source, start: start + from, end: start + at });
      });
      if (errors.length > 0) unclosed ??= row[0];
      if (filled(row) > 0) rows.push(row);
      start = meta.cursor;
    },
  });
  return { rows, unclosed };
}

/** The commonest of some counts, and how often it comes. Of equals, the largest. */
function commonest(counts: readonly number[]): { count: number; times: number } {
  const tallies = [...groupBy(counts, (count) => count)].map(([count, same]) => ({ count, times: same.length }));
  return tallies.toSorted((a, b) => b.times - a.times || b.count - a.count)[0] ?? { count: 0, times: 0 };
}

/** A title may come first, and the header of a roll table is the row before the first roll. */
function headerIn(rows: readonly Row[]): number {
  const startsWithRoll = (row: Row) => {
    const first = row.find(({ text }) => text !== "")!.text;
    return filled(row) > 1 && (readRolls(first) !== undefined || isDate(first));
  };
  const full = rows.filter((row) => filled(row) > 1);
  if (full.filter(startsWithRoll).length >= full.length / 2) return rows.findIndex(startsWithRoll) - 1;
  const usual = commonest(full.map(filled)).count;
  const first = full.at(-1)!.findIndex(({ text }) => text !== "");
  // The corner above the names may be blank.
  return rows.findIndex((row) => filled(row.slice(first + 1)) >= usual - 1);
}

/** Rewrites numbers such as 2,5 and 1.000 with a decimal point, by what the file's other numbers show. */
function settleDecimals(cells: readonly Word[], delimiter: string, problems: Problems): void {
  const shaped = (shape: string) => {
    const pattern = new RegExp(`^[-−+]?\\$? ?(${shape}) ?%?$`);
    return cells.filter(({ text }) => pattern.test(text));
  };
  const fraction = (mark: string) => String.raw`\d+${mark}(\d{1,2}|\d{4,})|0${mark}\d+|\d{4,}${mark}\d+`;
  const grouped = (mark: string, tail: string) => String.raw`[1-9]\d{0,2}(${mark}\d{3})+${tail}`;
  const commas = shaped(`${fraction(",")}|${grouped("[. ]", String.raw`,\d+`)}`);
  const points = shaped(`${fraction("\\.")}|${grouped(",", String.raw`\.\d+`)}`);
  const [withComma, withPoint] = [shaped(grouped(",", "")), shaped(grouped("\\.", ""))];
  if (commas.length > 0 && points.length === 0) {
    for (const cell of [...commas, ...withComma, ...withPoint])
      cell.text = cell.text.replaceAll(".", "").replace(",", ".");
    for (const cell of [...commas, ...withComma]) cell.text = cell.text.replace(/(?<=\.\d{3})(?!\d)/, "0");
  } else if (points.length > 0 && commas.length === 0) {
    for (const cell of withComma) cell.text = cell.text.replaceAll(",", "");
  } else if (delimiter === ";" || commas.length > 0) {
    for (const cell of withPoint)
      problems.add(
        cell,
        `${cell.text} could mean ${cell.text.replaceAll(".", "")}, or have a decimal point. Save it without the dot, or with fewer decimals.`,
      );
  }
}

/** `named` is where the scenario names the file. */
export function readSheet(file: Source, named: Typed, problems: Problems): Mapping | undefined {
  const source = { ...file, text: file.text.replace(/^\ufeff/, "").replaceAll(/\r\n?/g, "\n") };
  const before = problems.count;
  const tries = DELIMITERS.map((delimiter) => {
    const { rows, unclosed } = split(source, delimiter);
    const widths = rows.filter((row) => filled(row) > 1).map((row) => row.length);
    return { delimiter, rows, unclosed, score: commonest(widths).times };
  });
  const { delimiter, rows, unclosed, score } = tries.toSorted((a, b) => b.score - a.score)[0]!;
  if (unclosed) return problems.add(unclosed, 'A " in this row is never closed, or is in the middle of a cell.');
  if (score === 0)
    return problems.add(named, `${file.name} needs a header and rows, with two columns or more. Save it as CSV.`);
  if (rows.reduce((total, row) => total + filled(row), 0) > MAX_NODES)
    return problems.add(named, "A table file can hold 100,000 cells at most.");

  const top = headerIn(rows);
  const [header, ...body] = rows.slice(Math.max(0, top));
  if (top < 0)
    return problems.add(
      header![0],
      'The first row has to name the columns, as in "roll,result". Add a header above this.',
    );
  if (body.length === 0) return problems.add(header![0], "This header has no rows under it.");
  const first = body.reduce(
    (least, row) =>
      Math.min(
        least,
        row.findIndex(({ text }) => text !== ""),
      ),
    Infinity,
  );
  const columns = header!.flatMap((key, place) => (place > first && key.text !== "" ? { key, place } : []));
  for (const [, [, twin]] of groupBy(columns, ({ key }) => fold(key.text)))
    if (twin) problems.add(twin.key, `There are two columns called "${twin.key.text}".`);

  const entries = body.map((row): Entry => {
    const key = row[first] ?? row[0]!;
    if (key.text === "")
      problems.add(
        row.find(({ text }) => text !== ""),
        "This row has no roll or name in its first column.",
      );
    const stray = row.find(({ text }, place) => place > first && text !== "" && !header![place]?.text);
    const fix = delimiter === "," ? " If a comma has split a value, put that value in quotes." : "";
    if (stray) problems.add(stray, `"${stray.text}" is in a column with no heading.${fix}`);
    const cells = columns.flatMap(({ key: column, place }) =>
      row[place]?.text ? { key: column, value: { ...row[place], quoted: true } } : [],
    );
    return { key, value: { kind: "mapping", entries: cells, place: key.place } };
  });
  const byColumn = groupBy(
    entries.flatMap(({ value }) => (value as Mapping).entries),
    ({ key }) => key,
  );
  const cells = [...byColumn.values()].map((column) => column.map(({ value }) => value as Word));
  for (const column of cells.filter((all) => all.some(({ text }) => /^\d+([-–]\d+)?$/.test(text))))
    for (const cell of column) if (isDate(cell.text)) problems.warnings.add(cell, dateMessage(cell.text));
  settleDecimals(cells.flat(), delimiter, problems);
  return problems.count > before ? undefined : { kind: "mapping", entries, place: named.place };
}
