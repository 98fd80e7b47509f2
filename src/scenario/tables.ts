// Tables in a scenario: written whole, or changed a row or a cell at a time.
import { readRolls, writeRolls } from "../chance/roll-table.ts";
import { advice, fold, match } from "../words/names.ts";
import { listOut } from "../words/lists.ts";
import { columnNames, readCell } from "../model/cells.ts";
import { isOtherwise } from "../model/own-table.ts";
import {
  defaultsOf,
  type Param,
  type ParamOf,
  pathTo,
  rowName,
  type RowSetting,
  type Settings,
} from "../model/params.ts";
import { type Arrival, type Cursor, into } from "./cursor.ts";
import type { Draft } from "./draft.ts";
import { headingOf, keyedSheet, VALUE } from "./keyed-sheet.ts";
import type { Problems } from "./problems.ts";
import { notARoll } from "./rolls.ts";
import { modelRows, ownRows } from "./sheet-rows.ts";
import type { FileReference } from "./table-files.ts";
import { type Entry, isEmpty, type Typed, word } from "./typed.ts";
import { readWord } from "./words.ts";

type TableParam = ParamOf<"table">;

/** A roll table's key, as one more column. */
const ROLL = "roll";
/** A built-in model readies every cell for every case. */
const MOST_MODEL_ROWS = 1000;
const TOO_MANY = "A built-in model's table can have 1,000 rows at most.";

const isRoll = ({ own }: TableParam, key: string) => readRolls(key) !== undefined || (own && isOtherwise(key));

const showsRoll = ({ by, columns }: TableParam) => by === "roll" && !Object.hasOwn(columns, ROLL);

/** A model's table also takes numbers in columns that a house rule names. Any other is more likely misspelt. */
function withOwnColumns({ houseRules }: Draft, { columns, own }: TableParam): TableParam["columns"] {
  const added = own
    ? []
    : houseRules.fields.filter((name) => !Object.hasOwn(columns, name) && name !== "name" && name !== ROLL);
  if (added.length === 0) return columns;
  const column: Param = { kind: "number", unlimited: false, about: "" };
  return { ...columns, ...Object.fromEntries(added.map((name) => [name, column])) };
}

/** A row as a group of its cells, so that paths and mappings work in it as they do anywhere. */
function asGroup(draft: Draft, table: TableParam): ParamOf<"group"> {
  const columns = withOwnColumns(draft, table);
  const roll: Param = { kind: "text", about: "The rolls that it covers" };
  return { kind: "group", about: "", fields: showsRoll(table) ? { ...columns, [ROLL]: roll } : columns };
}

function cellsOf(table: TableParam, { key, cells }: RowSetting): Settings {
  return showsRoll(table) ? { ...cells, [ROLL]: key } : cells;
}

function rowFrom(draft: Draft, table: TableParam, key: string, held: Settings, at: Cursor): RowSetting | undefined {
  if (!showsRoll(table)) return { key, cells: held };
  const { [ROLL]: roll, ...cells } = held;
  if (isRoll(table, roll as string)) return { key: roll as string, cells };
  return draft.problems.add(at.key, notARoll(roll as string));
}

/** The column that a heading or an alias means, such as `price` for "Price (gp)". */
function columnCalled(table: TableParam, typed: string): string {
  if (!table.headings) return typed;
  const columns = Object.keys(table.columns);
  const names = columnNames(columns.map((column) => headingOf(table, column)));
  return columns.find((_, i) => names[i]!.includes(fold(typed))) ?? typed;
}

function withColumnNames(table: TableParam, entries: Entry[]): Entry[] {
  return entries.map(({ key, value }) => ({ key: { ...key, text: columnCalled(table, key.text) }, value }));
}

/** A row written as one value gives its first column. Empty cells keep their defaults. */
function asMapping(table: TableParam, typed: Typed): Typed {
  const [first, second] = Object.keys(table.columns);
  const key = word(first!, typed.place);
  if (typed.kind === "mapping") {
    // A table of single values has no name for its column, and the file that replaces it has to give one.
    const unnamed = table.own && first === VALUE && second === undefined && typed.entries.length === 1;
    const entries = unnamed ? [{ ...typed.entries[0]!, key }] : withColumnNames(table, typed.entries);
    return { ...typed, entries: entries.filter(({ value }) => !isEmpty(value)) };
  }
  return { kind: "mapping", entries: [{ key, value: typed }], place: typed.place };
}

function readRow(
  draft: Draft,
  table: TableParam,
  { key, value }: Entry,
  at: Cursor,
  hint: string,
): RowSetting | undefined {
  const { columns } = table;
  const cursor = { ...into(at, key.text), key };
  const before = draft.problems.count;
  const start = cellsOf(table, { key: key.text, cells: defaultsOf(columns) });
  const cells = draft.read(asGroup(draft, table), start, asMapping(table, value), cursor) as Settings;
  if (draft.problems.count > before) return undefined;
  const missing = Object.keys(columns).filter((name) => cells[name] === undefined);
  if (missing.length === 0) return rowFrom(draft, table, key.text, cells, cursor);
  return draft.problems.add(key, `The row "${key.text}" of ${at.asked} also needs ${listOut(missing)}. ${hint}`.trim());
}

/** Rows may be listed, each with its own `roll` or `name`. */
export function listedRow(by: TableParam["by"], row: Typed, name: string, problems: Problems): Entry[] {
  const key = row.kind === "mapping" ? row.entries.find((entry) => fold(entry.key.text) === by)?.value : undefined;
  if (row.kind !== "mapping" || key?.kind !== "word") {
    problems.add(row, `Each row in a list for ${name} needs its "${by}".`);
    return [];
  }
  return [{ key, value: { ...row, entries: row.entries.filter(({ value }) => value !== key) } }];
}

/** What was read from a file, so that the variants which name the same one share its rows. */
const readRows = new WeakMap<TableParam, Map<string, RowSetting[] | undefined>>();

function readFile(draft: Draft, table: TableParam, reference: FileReference, at: Cursor): RowSetting[] | undefined {
  const { problems, files } = draft;
  const before = problems.count;
  const sheet = files.sheet(reference);
  const keyed = sheet && keyedSheet(sheet, reference, problems);
  if (!keyed) return undefined;
  if (!table.own) {
    if (sheet.rows.length > MOST_MODEL_ROWS) return problems.add(at.key, TOO_MANY);
    const entries = modelRows({ ...table, columns: withOwnColumns(draft, table) }, keyed, at.asked, problems);
    return problems.count > before ? undefined : readTable(draft, table, { kind: "mapping", entries }, at);
  }
  draft.origins?.searchWith(at.path, (path, text) => {
    const row = sheet.rows.findIndex(
      ({ cells }) =>
        path.startsWith(`${at.path}.${cells[keyed.key.place]}.`) && cells.some((cell) => cell.includes(text)),
    );
    return row < 0
      ? undefined
      : sheet.cell(
          row,
          sheet.rows[row]!.cells.findIndex((cell) => cell.includes(text)),
        );
  });
  const known = readRows.get(table) ?? new Map<string, RowSetting[] | undefined>();
  const id = `${keyed.key.place} ${sheet.file} ${reference.sheet?.text}`;
  if (!known.has(id)) known.set(id, ownRows(table, keyed, at.asked, problems));
  readRows.set(table, known);
  return known.get(id);
}

export function readTable(draft: Draft, table: TableParam, typed: Typed, at: Cursor): RowSetting[] | undefined {
  const { problems } = draft;
  const before = problems.count;
  const reference = draft.files.reference(typed);
  if (reference) return readFile(draft, table, reference, at);
  const sample = (table.default as readonly RowSetting[])[0]!;
  const column = Object.keys(table.columns).findLast((name) => sample.cells[name] !== null);
  const cell = `${at.asked}.${rowName(table, sample)}.${column}`;
  const replaces = !table.own || draft.settings[at.path] !== table.default;
  const hint = replaces ? `This replaces the whole table. To change one cell, write a path such as ${cell}` : "";
  if (typed.kind === "word") return problems.add(at.key, `${at.asked} needs rows, as in { ${sample.key}: … }. ${hint}`);
  const entries =
    typed.kind === "mapping"
      ? typed.entries
      : typed.items.flatMap((row) => listedRow(table.by, row, at.asked, problems));
  if (!table.own && entries.length > MOST_MODEL_ROWS) return problems.add(at.key, TOO_MANY);
  if (entries.length === 0) return problems.add(at.key, `${at.asked} needs at least one row.`);

  // Every case would copy the origin of every cell, so a scenario's own are looked for only when one is to blame.
  const reader = table.own ? draft.copy(false) : draft;
  const names = new Set<string>();
  const rows = entries.flatMap((entry) => {
    const { key } = entry;
    if (table.by === "roll" && !isRoll(table, key.text)) problems.add(key, notARoll(key.text, hint));
    else if (table.by === "name" && names.has(fold(key.text)))
      problems.add(key, `There is already a row "${key.text}".`);
    else if (readWord(key, "A row", "a name", problems)) {
      names.add(fold(key.text));
      return readRow(reader, table, entry, at, hint) ?? [];
    }
    return [];
  });
  return problems.count > before ? undefined : rows;
}

/** Whether a path's step means this row: by its name, or by its rolls. */
function isCalled(table: TableParam, row: RowSetting, step: string): boolean {
  if (match(step, [rowName(table, row)]) !== undefined) return true;
  if (table.by === "name") return false;
  if (isOtherwise(row.key)) return isOtherwise(step);
  const rolls = readRolls(step);
  if (rolls) return writeRolls(rolls) === writeRolls(readRolls(row.key)!);
  return table.own === true && typeof row.cells.name === "string" && fold(row.cells.name) === fold(step);
}

export function editTable(
  draft: Draft,
  table: TableParam,
  rows: readonly RowSetting[],
  steps: string[],
  at: Cursor,
  arrive: Arrival,
): readonly RowSetting[] {
  // A row's name may have dots of its own, as a .44 does.
  const length =
    steps.findIndex((_, i) => rows.some((row) => isCalled(table, row, steps.slice(0, i + 1).join(".")))) + 1;
  if (length === 0) return addRow(draft, table, rows, steps, at);
  const step = steps.slice(0, length).join(".");
  const onlyColumn = Object.keys(table.columns).length === 1 && steps.length === length;
  const path = onlyColumn && at.value?.kind !== "mapping" ? Object.keys(table.columns) : steps.slice(length);
  const rest = table.headings && path.length > 0 ? columnCalled(table, path.join(".")).split(".") : path;
  // A cell such as 4+ is kept as text, and can still be swept or solved for as a number.
  const atCell: Arrival = (param, held, end) => {
    const isText = table.own && param.kind === "text" && !end.path.endsWith(`.${ROLL}`) && held !== "";
    const isNumber = isText && !readCell(held as string, { inFile: true }).fault;
    return arrive(isNumber ? { kind: "hook", gives: "number", sees: [], about: "" } : param, held, end);
  };
  return rows.map((row) => {
    if (!isCalled(table, row, step)) return row;
    const cursor = { ...into(at, row.key), asked: pathTo(at.asked, rowName(table, row)) };
    const cells = draft.follow(asGroup(draft, table), cellsOf(table, row), rest, cursor, atCell);
    const changed = cells && rowFrom(draft, table, row.key, cells as Settings, cursor);
    return changed ? withSource(changed, row) : row;
  });
}

function withSource(changed: RowSetting, { cells, source }: RowSetting): RowSetting {
  if (!source) return changed;
  const edited = Object.keys(cells).filter((column) => changed.cells[column] !== cells[column]);
  return { ...changed, source: { ...source, edited: [...(source.edited ?? []), ...edited] } };
}

/** A whole row under a new name is added to a table of names. */
function addRow(draft: Draft, table: TableParam, rows: readonly RowSetting[], steps: string[], at: Cursor) {
  const name = word(steps[0]!.trim(), at.key.place);
  const fix = advice(
    name.text,
    rows.map((row) => rowName(table, row)),
  );
  const { value } = at;
  if (table.by === "roll" || steps.length > 1 || value?.kind !== "mapping") {
    draft.problems.add(at.key, `The table ${at.asked} has no row "${name.text}". ${fix}`);
    return rows;
  }
  const row = readRow(draft, table, { key: name, value }, at, `It is a new row. ${fix}`);
  return row ? [...rows, row] : rows;
}
