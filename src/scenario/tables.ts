// Tables in a scenario: written whole, or changed a row or a cell at a time.
import { readRolls, writeRolls } from "../chance/roll-table.ts";
import { advice, fold, listOut, match } from "../language/names.ts";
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
import { dateMessage, isDate } from "./dates.ts";
import type { Draft } from "./draft.ts";
import type { Problems } from "./problems.ts";
import { type Entry, isEmpty, type Typed, word } from "./typed.ts";
import { readWord } from "./words.ts";

type Table = ParamOf<"table">;

/** A roll table's key, as one more column. */
const ROLL = "roll";
/** The one column of a scenario's own table whose rows are single values. */
export const VALUE = "value";
const MOST_ROWS = 1000;
const ROLL_FORMS = "Write a roll as 7, 1-6, 16+ or 3 or less.";

const showsRoll = ({ by, columns }: Table) => by === "roll" && !Object.hasOwn(columns, ROLL);

/** A row as a group of its cells, so that paths and mappings work in it as they do anywhere. */
function asGroup(table: Table): ParamOf<"group"> {
  const { columns } = table;
  const roll: Param = { kind: "text", about: "The rolls that it covers" };
  return { kind: "group", about: "", fields: showsRoll(table) ? { ...columns, [ROLL]: roll } : columns };
}

function cellsOf(table: Table, { key, cells }: RowSetting): Settings {
  return showsRoll(table) ? { ...cells, [ROLL]: key } : cells;
}

function rowFrom(draft: Draft, table: Table, key: string, held: Settings, at: Cursor): RowSetting | undefined {
  if (!showsRoll(table)) return { key, cells: held };
  const { [ROLL]: roll, ...cells } = held;
  if (readRolls(roll as string)) return { key: roll as string, cells };
  return draft.problems.add(at.key, `"${roll as string}" isn't a roll. ${ROLL_FORMS}`);
}

/** A row written as one value gives its first column. Empty cells keep their defaults. */
function asMapping(table: Table, typed: Typed): Typed {
  const [first, second] = Object.keys(table.columns);
  const key = word(first!, typed.place);
  if (typed.kind === "mapping") {
    // A table of single values has no name for its column, and the file that replaces it has to give one.
    const unnamed = table.own && first === VALUE && second === undefined && typed.entries.length === 1;
    const entries = unnamed ? [{ ...typed.entries[0]!, key }] : typed.entries;
    return { ...typed, entries: entries.filter(({ value }) => !isEmpty(value)) };
  }
  return { kind: "mapping", entries: [{ key, value: typed }], place: typed.place };
}

function readRow(draft: Draft, table: Table, { key, value }: Entry, at: Cursor, hint: string): RowSetting | undefined {
  const { columns } = table;
  const cursor = { ...into(at, key.text), key };
  const before = draft.problems.count;
  const start = cellsOf(table, { key: key.text, cells: defaultsOf(columns) });
  const cells = draft.read(asGroup(table), start, asMapping(table, value), cursor) as Settings;
  if (draft.problems.count > before) return undefined;
  const missing = Object.keys(columns).filter((name) => cells[name] === undefined);
  if (missing.length === 0) return rowFrom(draft, table, key.text, cells, cursor);
  return draft.problems.add(key, `The row "${key.text}" of ${at.asked} also needs ${listOut(missing)}. ${hint}`.trim());
}

/** Rows may be listed, each with its own `roll` or `name`. */
export function listedRow(by: Table["by"], row: Typed, name: string, problems: Problems): Entry[] {
  const key = row.kind === "mapping" ? row.entries.find((entry) => fold(entry.key.text) === by)?.value : undefined;
  if (row.kind !== "mapping" || key?.kind !== "word") {
    problems.add(row, `Each row in a list for ${name} needs its "${by}".`);
    return [];
  }
  return [{ key, value: { ...row, entries: row.entries.filter(({ value }) => value !== key) } }];
}

export function readTable(draft: Draft, table: Table, written: Typed, at: Cursor): RowSetting[] | undefined {
  const { problems } = draft;
  const before = problems.count;
  const typed = draft.files.resolve(written);
  if (!typed) return undefined;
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
  if (entries.length > MOST_ROWS) return problems.add(at.key, "A table can have 1,000 rows at most.");
  if (entries.length === 0) return problems.add(at.key, `${at.asked} needs at least one row.`);

  const names = new Set<string>();
  const rows = entries.flatMap((entry) => {
    const { key } = entry;
    if (table.by === "roll" && !readRolls(key.text))
      problems.add(
        key,
        isDate(key.text) ? dateMessage(key.text) : `"${key.text}" isn't a roll. ${ROLL_FORMS} ${hint}`.trim(),
      );
    else if (table.by === "name" && names.has(fold(key.text)))
      problems.add(key, `There is already a row "${key.text}".`);
    else if (readWord(key, "A row", "a name", problems)) {
      names.add(fold(key.text));
      return readRow(draft, table, entry, at, hint) ?? [];
    }
    return [];
  });
  return problems.count > before ? undefined : rows;
}

/** Whether a path's step means this row: by its name, or by its rolls. */
function isCalled(table: Table, row: RowSetting, step: string): boolean {
  if (match(step, [rowName(table, row)]) !== undefined) return true;
  const rolls = table.by === "roll" && readRolls(step);
  return rolls ? writeRolls(rolls) === writeRolls(readRolls(row.key)!) : false;
}

export function editTable(
  draft: Draft,
  table: Table,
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
  const rest = onlyColumn && at.value?.kind !== "mapping" ? Object.keys(table.columns) : steps.slice(length);
  return rows.map((row) => {
    if (!isCalled(table, row, step)) return row;
    const cursor = { ...into(at, row.key), asked: pathTo(at.asked, rowName(table, row)) };
    const cells = draft.follow(asGroup(table), cellsOf(table, row), rest, cursor, arrive);
    return (cells && rowFrom(draft, table, row.key, cells as Settings, cursor)) || row;
  });
}

/** A whole row under a new name is added to a table of names. */
function addRow(draft: Draft, table: Table, rows: readonly RowSetting[], steps: string[], at: Cursor) {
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
