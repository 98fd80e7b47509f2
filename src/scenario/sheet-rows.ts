// A file's rows as the settings of a table.
import { readRolls } from "../chance/roll-table.ts";
import { readColumn } from "../model/cells.ts";
import { numberIn } from "../model/numbers.ts";
import { isOtherwise } from "../model/own-table.ts";
import type { ParamOf, RowSetting, RowSource, Setting } from "../model/params.ts";
import { listOut } from "../words/lists.ts";
import { type KeyedSheet, matchColumns, type SheetColumn } from "./keyed-sheet.ts";
import type { Problems } from "./problems.ts";
import { notARoll } from "./rolls.ts";
import type { Entry, Word } from "./typed.ts";
import { flagIn } from "./words.ts";

type TableParam = ParamOf<"table">;

const MOST_TOLD = 3;

/** A heading or a total among the rows would be one more creature to `pick`. */
function warnOfStrayRows({ sheet, key, columns }: KeyedSheet, { warnings }: Problems): void {
  const strays = [...sheet.rows.keys()].filter(
    (row) => columns.length > 1 && columns.every(({ place }) => sheet.rows[row]!.cells[place] === ""),
  );
  for (const row of strays.slice(0, MOST_TOLD))
    warnings.add(
      sheet.cell(row, key.place),
      "This has nothing beside it, so it is a row of blanks. If it is a heading or a note, remove it.",
    );
  const last = sheet.cell(sheet.rows.length - 1, key.place);
  if (/^((grand )?totals?|sum|average):?$/i.test(last.text))
    warnings.add(last, `"${last.text}" is read as one more row. If it sums up the others, remove it.`);
}

/** Cells stay as text until a script reads them, so that no cell can stop a run that has no use for it. */
export function ownRows(
  table: TableParam,
  keyed: KeyedSheet,
  name: string,
  problems: Problems,
): RowSetting[] | undefined {
  const { sheet, key } = keyed;
  const before = problems.count;
  const found = matchColumns(table, keyed, name, problems);
  const columns = Object.entries(table.columns).map(([column, param]) => ({ column, param, from: found.get(column) }));
  const missing = columns.filter(({ param, from }) => !from && param.default === undefined).map(({ column }) => column);
  if (missing.length > 0 && problems.count === before)
    problems.add(sheet.headings[key.place], `As ${name}, this file also needs a column for ${listOut(missing)}.`);
  if (table.by === "roll") {
    const keys = sheet.rows.map(({ cells }) => cells[key.place]!);
    const wrong = [...keys.keys()].filter((row) => !readRolls(keys[row]!) && !isOtherwise(keys[row]!));
    const hint = "If this column isn't a roll, name the one that names the rows with key:.";
    for (const row of wrong.slice(0, MOST_TOLD)) problems.add(sheet.cell(row, key.place), notARoll(keys[row]!, hint));
  }
  if (problems.count > before) return undefined;
  if (table.by === "name") warnOfStrayRows(keyed, problems);

  return sheet.rows.map((row, i): RowSetting => {
    const [typed, faults]: [string, string][][] = [[], []];
    const cells = columns.map(({ column, param, from }): [string, Setting] => {
      const text = from ? row.cells[from.place]! : "";
      const setting = param.kind === "flag" ? flagOf(text) : param.kind === "hook" ? amountOf(text) : text;
      if (setting === undefined)
        problems.add(sheet.cell(i, from!.place), `The column "${from!.heading}" needs yes or no, not "${text}".`);
      const [original = text, fault] = from ? [row.typed?.get(from.place), row.faults?.get(from.place)] : [];
      if (original !== setting) typed!.push([column, original]);
      if (fault) faults!.push([column, fault]);
      return [column, setting ?? false];
    });
    const source: RowSource = {
      file: sheet.file,
      row: row.number,
      ...(typed!.length > 0 && { typed: Object.fromEntries(typed!) }),
      ...(faults!.length > 0 && { faults: Object.fromEntries(faults!) }),
    };
    return { key: row.cells[key.place] || `row ${row.number}`, cells: Object.fromEntries(cells), source };
  });
}

const flagOf = (text: string) => flagIn(text) ?? (/^[01-]?$/.test(text) ? text === "1" : undefined);

/** A number in its standard form, as a sweep or `sensitivity` expects to find it. */
function amountOf(text: string): string {
  if (/^(0|[1-9]\d{0,14})$/.test(text)) return text;
  const number = text === "" ? 0 : numberIn(text, {});
  return typeof number === "number" && Number.isFinite(number) ? String(number) : text;
}

/** The cells of a column that a model reads, as they would be written in a scenario. Blank ones are left out. */
function modelCells(
  { sheet }: KeyedSheet,
  { place, heading }: SheetColumn,
  param: TableParam["columns"][string],
  problems: Problems,
) {
  const isNumber = param.kind === "number" || (param.kind === "hook" && /^(number|whole)$/.test(String(param.gives)));
  const read = readColumn(
    sheet.rows.map(({ cells }) => cells[place]!),
    { inFile: true },
  );
  return read.map(({ text, number, formula, blank, fault, isWords }, row): Word | undefined => {
    const cell = { ...sheet.cell(row, place), quoted: true };
    if (text === "" || (isNumber && blank)) return undefined;
    // The model knows which names a formula may use, and whether 1,000 can have a decimal comma.
    const why = sheet.rows[row]!.faults?.get(place) ?? (isWords || numberIn(text, {}) ? undefined : fault);
    if (isNumber && why) return problems.add(cell, `In the column "${heading}", "${text}" ${why}`);
    if (!isNumber || fault || numberIn(text, {}) !== undefined) return cell;
    return { ...cell, text: number === undefined ? formula! : String(number), number };
  });
}

/** The rows for a table of a built-in model, which reads every cell of the columns that it has. */
export function modelRows(table: TableParam, keyed: KeyedSheet, name: string, problems: Problems): Entry[] {
  const { sheet } = keyed;
  const columns = [...matchColumns(table, keyed, name, problems)].map(([column, from]) => ({
    key: { ...sheet.headings[from.place]!, text: column },
    cells: modelCells(keyed, from, table.columns[column]!, problems),
  }));
  return sheet.rows.map((_, row) => {
    const key = sheet.cell(row, keyed.key.place);
    const entries = columns.flatMap((column) =>
      column.cells[row] ? { key: column.key, value: column.cells[row] } : [],
    );
    return { key, value: { kind: "mapping", entries, place: key.place } };
  });
}
