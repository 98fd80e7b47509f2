// Works out what kind of table a scenario has written: what it is looked up by, and what each column holds.
import { readRolls } from "../chance/roll-table.ts";
import { isFunction } from "../language/functions.ts";
import { groupBy } from "../language/groups.ts";
import { fold } from "../language/names.ts";
import { parse } from "../language/parse.ts";
import { nodesIn } from "../language/syntax.ts";
import type { Param } from "../model/params.ts";
import { isDate } from "./dates.ts";
import type { Problems } from "./problems.ts";
import type { TableFiles } from "./table-files.ts";
import { listedRow, VALUE } from "./tables.ts";
import { bare, type Entry, isEmpty, type Typed, word, type Word } from "./typed.ts";
import { numberIn } from "./words.ts";

const MOST_COLUMNS = 100;

function isAmount(cell: Word, names: ReadonlySet<string>): boolean {
  const text = bare(cell);
  if (cell.number !== undefined || numberIn(text, {}) !== undefined) return true;
  const { tree } = parse(text);
  const sound = nodesIn(tree).every(
    (node) =>
      (node.kind !== "name" || names.has(fold(node.name))) &&
      (node.kind !== "call" || isFunction(node.name) || names.has(fold(node.name))),
  );
  return tree !== undefined && tree.kind !== "text" && tree.kind !== "flag" && sound;
}

function columnOf(name: string, cells: readonly Word[], names: ReadonlySet<string>, { warnings }: Problems): Param {
  if (cells.length > 0 && cells.every((cell) => /^(yes|no|true|false|y|n)$/i.test(bare(cell))))
    return { kind: "flag", about: "" };
  const words = cells.filter((cell) => !isAmount(cell, names));
  if (words.length > 0) {
    if (words.length < cells.length / 2)
      warnings.add(
        words[0],
        `"${words[0]!.text}" isn't a number or a formula, so all of the column ${name} is read as text.`,
      );
    return { kind: "text", about: "" };
  }
  for (const cell of cells) {
    const [, low, high] = /^(\d+)[-–](\d+)$/.exec(bare(cell)) ?? [];
    if (low)
      warnings.add(cell, `${cell.text} is read as ${low} minus ${high}. For a range, write between(${low}, ${high}).`);
  }
  return { kind: "hook", gives: "number", sees: [], about: "" };
}

function rowsIn(typed: Typed, name: string, problems: Problems): Entry[] {
  if (typed.kind !== "list") return typed.kind === "mapping" ? typed.entries : [];
  const hasRoll = (row: Typed) => row.kind === "mapping" && row.entries.some(({ key }) => fold(key.text) === "roll");
  const by = typed.items.some(hasRoll) ? "roll" : "name";
  return typed.items.flatMap((row) => listedRow(by, row, name, problems));
}

const EMPTY_CELLS = { flag: false, text: "", hook: "0" };

/** The declaration, and the rows to lay on it. */
export function declareTable(
  name: string,
  written: Typed,
  names: ReadonlySet<string>,
  files: TableFiles,
  problems: Problems,
): [Param, Typed] {
  const typed = files.resolve(written);
  if (!typed) problems.throwIfAny();
  const rows = rowsIn(typed!, name, problems);
  if (rows.length === 0)
    problems.stop(written, `${name} needs rows, as in { 1-4: sun, 5-6: rain }, or a file: { file: ${name}.csv }`);
  const cellsOf = ({ value }: Entry): Entry[] =>
    value.kind === "mapping" ? value.entries : [{ key: word(VALUE), value }];
  const byColumn = groupBy(rows.flatMap(cellsOf), ({ key }) => fold(key.text));
  if (byColumn.size === 0 || byColumn.size > MOST_COLUMNS)
    problems.stop(written, `A table needs from 1 to ${MOST_COLUMNS} columns.`);
  const fromFile = typed !== written;
  const columns = Object.fromEntries(
    [...byColumn].map(([column, cells]): [string, Param] => {
      const filled = cells.flatMap(({ value }) => (value.kind === "word" && !isEmpty(value) ? value : []));
      const param = columnOf(column, filled, names, problems);
      // People leave a spreadsheet's cell blank for nothing. A cell missing from a written row is more likely misspelt.
      return [column, fromFile ? { ...param, default: EMPTY_CELLS[param.kind as keyof typeof EMPTY_CELLS] } : param];
    }),
  );
  const rolls = rows.filter(({ key }) => readRolls(key.text) ?? isDate(key.text)).length;
  const by = rolls >= rows.length / 2 ? "roll" : "name";
  // It stands in if the rows are refused, so that the rest of the scenario can still be checked.
  const blank = Object.entries(columns).map(([column, { kind }]) => [
    column,
    EMPTY_CELLS[kind as keyof typeof EMPTY_CELLS],
  ]);
  const standIn = { key: by === "roll" ? "1" : rows[0]!.key.text, cells: Object.fromEntries(blank) };
  return [
    { kind: "table", by, columns, default: [standIn], about: "" },
    { kind: "mapping", entries: rows, place: typed!.place },
  ];
}
