// A scenario's own tables. A row is made only of the columns that the program reads, so no other can fail or cost anything.
import { type Builder, constant, type Expr } from "../ir/builder.ts";
import { opaque } from "../ir/dice.ts";
import { external, type Operand } from "../ir/ir.ts";
import { produced } from "../ir/lists.ts";
import { after, conditional, given, kept, known, operation, recordLiteral, runtimeCall } from "../ir/values.ts";
import { fold } from "../../words/names.ts";
import { asKey } from "../generated.ts";
import { COMPANIONS, companion, LookupTable, splitCompanion } from "../runtime.ts";
import { parse } from "../syntax/parse.ts";
import { type Expression, nodesIn, type Span } from "../syntax/tree.ts";
import { ANY, FLAG, inWords, joinAll, NUMBER, overlap, partOf, recordOf, type Sheet } from "../types.ts";
import { type SheetColumn, textOf, type Type, type TypeOf } from "../types.ts";
import { type Checked, type Context, EVERY_FIELD, fresh } from "./context.ts";
import { statementsIn } from "./variables.ts";

type CheckedTable = Checked & { type: TypeOf<"table"> };

const MOST_COMPARED = 12;

/** A column as the arrays that a trial reads, one item a row. They are made once, for every case. */
class ColumnData {
  readonly texts: string[];
  readonly textType: Type;
  readonly numbers: (number | undefined)[];
  /** What `roll()` takes: each cell's formula or, where it has none, its number. */
  readonly dice: (string | number | undefined)[];
  readonly faults: (string | undefined)[] | undefined;
  /** The formulas that give a cell its value, each with the first row that has it. */
  readonly formulas = new Map<string, number>();
  readonly hasDice: boolean;
  /** One of each kind of part that those formulas have, and each name. */
  readonly parts: ReturnType<typeof nodesIn>;

  constructor(sheet: Sheet, column: SheetColumn) {
    const { cells } = column;
    this.texts = cells.map(({ text }) => asKey(text));
    const inOrder = sheet.rolls?.rows.map(({ row }) => this.texts[row]!) ?? this.texts;
    this.textType = joinAll([textOf([]), textOf(inOrder)]);
    this.numbers = cells.map(({ number }) => number);
    this.dice = cells.map(({ number, formula }) => formula ?? number);
    const isFaulty = column.holds === "both" && cells.some(({ fault }) => fault);
    this.faults = isFaulty ? cells.map(({ fault }, row) => fault && sheet.faultOf(row, column)) : undefined;
    for (const [row, { number, formula }] of cells.entries())
      if (formula !== undefined && number === undefined && !this.formulas.has(formula)) this.formulas.set(formula, row);
    const parts = [...this.formulas.keys()].flatMap((formula) => nodesIn(parse(formula).tree));
    const keyOf = (part: (typeof parts)[number]) => (part.kind === "name" ? ` ${part.name}` : part.kind);
    this.parts = [...new Map(parts.map((part) => [keyOf(part), part])).values()];
    this.hasDice = cells.some(({ formula }) => formula !== undefined && /d[\d%(f]/i.test(formula));
  }
}

const data = new WeakMap<SheetColumn, ColumnData>();
const dataOf = (sheet: Sheet, column: SheetColumn) =>
  data.get(column) ?? data.set(column, new ColumnData(sheet, column)).get(column)!;

const itemOf = (items: readonly unknown[], row: Expr, type: Type) => operation("item", [known(items, ANY), row], type);

/** A cell's number, where some cells of its column are formulas. */
function workedOut(cx: Context, span: Span, sheet: Sheet, column: SheetColumn, row: Expr): Expr {
  const [{ numbers, dice, formulas, parts }, site] = [dataOf(sheet, column), cx.site(span)];
  const pathOf = (at: number) => `${sheet.name}.${sheet.rows[at]!.key}.${column.name}`;
  for (const [formula, at] of formulas) cx.host.usesFormula(formula, pathOf(at));
  const isHook = (name: string) => cx.host.constants.hooks?.has(fold(name));
  const cell = external(({ stored }) => {
    // A column's rows share their dice, so cases keep their luck whichever row they land on.
    const roll = stored.roller(site, `${sheet.name}.${column.name}`, "all");
    const paths: string[] = [];
    return (at: number) => numbers[at - 1] ?? roll(dice[at - 1]!, (paths[at] ??= pathOf(at - 1)));
  });
  const mayRoll = parts.some(
    (node) => /dice|call|index|field/.test(node.kind) || (node.kind === "name" && isHook(node.name)),
  );
  if (!mayRoll) return runtimeCall("invoke", undefined, [given(cell, ANY), row], NUMBER);
  cx.notes.push({ kind: "act", span });
  const value = opaque(given(cell, ANY), [row], NUMBER, site);
  const functions = [...(cx.host.constants.functions?.values() ?? [])];
  if (!functions.some(({ body }) => statementsIn(body).some(({ kind }) => kind === "stop"))) return value;
  cx.notes.push({ kind: "stop", span });
  const stopping = (b: Builder, result: Operand) => (b.stopIf(result), result);
  return { type: NUMBER, lower: (b) => stopping(b, value.lower(b)) };
}

function isText({ host }: Context, { holds, usually }: SheetColumn): boolean {
  if (holds !== "both") return holds === "text";
  return (host.readsBothAs() ?? usually) === "text";
}

/** A field of a row, by a column's name or by that of one of its companions. Nothing where the row has no such field. */
function fieldOfRow(cx: Context, span: Span, sheet: Sheet, row: Expr, field: string): Expr | undefined {
  const [kind, name] = splitCompanion(field);
  const column = sheet.column(name);
  if (!column) return undefined;
  const { texts, textType, numbers, dice, faults, formulas } = dataOf(sheet, column);
  if (kind === "text") return column.holds === "both" ? itemOf(texts, row, textType) : undefined;
  if (kind === "dice") return column.holds === "text" ? undefined : itemOf(dice, row, NUMBER);
  if (kind === "fault") return faults && itemOf(faults, row, textOf([]));
  if (isText(cx, column)) return itemOf(texts, row, textType);
  if (formulas.size > 0) return workedOut(cx, span, sheet, column, row);
  return itemOf(numbers, row, column.holds === "flag" ? FLAG : NUMBER);
}

/** A row as a record, of the columns and companions that anything reads. */
function wholeRow(cx: Context, span: Span, sheet: Sheet, row: Expr): Expr {
  const wanted = cx.host.wantedFields();
  const fields = new Map<string, Expr>();
  const works: ((b: Builder) => void)[] = [];
  for (const column of [...sheet.columns, sheet.key]) {
    const names = column.names.filter(
      (name, i) => wanted.has(name) || (i === 0 && column !== sheet.key && wanted.has(EVERY_FIELD)),
    );
    // Two names for one column get one roll.
    const value = names.length > 0 && kept(fieldOfRow(cx, span, sheet, row, names[0]!)!);
    if (value) works.push(value.work);
    for (const name of column.names) {
      if (value && names.includes(name)) fields.set(name, value.value);
      for (const kind of COMPANIONS) {
        const isNeeded =
          value &&
          names.includes(name) &&
          (kind === "fault" ||
            (kind === "dice" &&
              dataOf(sheet, column).hasDice &&
              !isText(cx, column) &&
              dataOf(sheet, column).formulas.size > 0));
        const part =
          (isNeeded || wanted.has(companion(kind, name))) && fieldOfRow(cx, span, sheet, row, companion(kind, name));
        if (part) fields.set(companion(kind, name), part);
        if (part && isNeeded && kind === "dice") cx.host.rolledFields.add(name);
      }
    }
  }
  for (const name of sheet.names) cx.host.columnNames.add(name);
  const type = recordOf([...fields].map(([name, field]) => [name, field.type]));
  return after((b) => works.forEach((work) => work(b)), recordLiteral(fields, type));
}

/** What `make` gives for whichever sheet the table turns out to be. Nothing if it gives nothing for any. */
function forSheet(table: CheckedTable, make: (sheet: Sheet) => Expr | undefined): Expr | undefined {
  const made = table.type.sheets.flatMap((sheet) => [make(sheet) ?? []].flat().map((value) => ({ sheet, value })));
  if (made.length < table.type.sheets.length) return undefined;
  const which = kept(table);
  const isSheet = (sheet: Sheet) => operation("==", [which.value, known(LookupTable.of(sheet), ANY)], FLAG);
  const chosen = made.slice(1).reduce((rest, one) => conditional(isSheet(one.sheet), one.value, rest), made[0]!.value);
  return { ...after(which.work, chosen), indexed: made.length === 1 ? chosen.indexed : undefined };
}

function checkKey(cx: Context, sheet: Sheet, part: Expression, key: Checked): boolean {
  const isName = sheet.canName && partOf(key.type, "text");
  if (!isName && (sheet.by === "name" || !overlap(key.type, NUMBER))) {
    const how = sheet.by === "roll" ? "a roll, as in [d20]" : `a name, as in ["${sheet.keys[0]}"]`;
    cx.fault(part.span, `This table is looked up by ${how}, and this is ${inWords(key.type)}.`);
    return false;
  }
  if (sheet.by === "roll" && overlap(key.type, NUMBER))
    for (const fault of sheet.faults) cx.host.refuse(sheet.name, fault);
  const missing = part.kind === "text" && sheet.rowNamed(part.value);
  if (typeof missing === "string") cx.remark("doubts", part.span, missing);
  return true;
}

/** A name that can be only a few words is compared with each, which is quicker than looking it up. */
function amongFew([sheet, other]: readonly Sheet[], key: Expr): Expr | undefined {
  const words = key.type.kind === "text" && !other && key.type.values.length <= MOST_COMPARED ? key.type.values : [];
  const rows = words.map((word) => sheet!.rowNamed(word));
  if (rows.length === 0 || rows.some((row) => typeof row === "string")) return undefined;
  const lower = (b: Builder) => {
    const name = key.lower(b);
    const ifSame = (row: Operand, word: string, i: number) =>
      b.op("select", [b.op("mask", [b.op("==", [name, constant(word)])]), (rows[i + 1] as number) + 1, row]);
    return words.slice(1).reduce(ifSame, (rows[0] as number) + 1);
  };
  return { type: NUMBER, lower };
}

/** With `only`, just that field is wanted, and the row is never built. */
export function lookUp(
  cx: Context,
  span: Span,
  table: CheckedTable,
  part: Expression,
  typed: Checked,
  only?: string,
): Checked {
  const { sheets } = table.type;
  const key = (sheets[0]!.by === "name" && typed.asText?.()) || typed;
  if (!sheets.every((sheet) => checkKey(cx, sheet, part, key))) return given(0, ANY);
  const which = kept(table);
  const helper = key.type.kind === "text" ? "rowNamed" : overlap(key.type, textOf([])) ? "rowAt" : "rowRolled";
  const row = kept(amongFew(sheets, key) ?? runtimeCall(helper, cx.site(span), [which.value, key], NUMBER));
  const inRow = (make: (sheet: Sheet) => Expr | undefined) => {
    const value = forSheet({ ...which.value, type: table.type }, make);
    return value && fresh(after((b) => (which.work(b), row.work(b)), value));
  };
  const fieldIn = (name: string) => inRow((sheet) => fieldOfRow(cx, span, sheet, row.value, name));
  const named = only !== undefined && splitCompanion(only)[1];
  if (named && sheets.every((sheet) => sheet.column(named))) return { ...given(0, recordOf([])), fieldIn };
  const [single, ...others] = new Set(sheets.flatMap(({ columns }) => columns.map(({ name }) => name)));
  if (single !== undefined && others.length === 0) return { ...given(0, recordOf([])), fieldIn, single };
  return cx.told(
    span,
    inRow((sheet) => wholeRow(cx, span, sheet, row.value))!,
  );
}

/** The table as a list of its rows. */
export function rowsOf(cx: Context, span: Span, table: CheckedTable): Checked {
  const list = forSheet(table, (sheet) => {
    const place = { name: "" };
    const row = wholeRow(cx, span, sheet, { type: NUMBER, lower: (b) => b.variable(place, "number") });
    const at = (b: Builder, i: Operand) => (b.bind(place, i), row.lower(b));
    const { length } = sheet.keys;
    const each: Expr["each"] = (b, visit) => {
      b.spend(length);
      b.count(
        () => length,
        (i) => visit(at(b, i)),
      );
    };
    return { ...produced(row.type, each, cx.site(span)), indexed: { length, at } };
  });
  return fresh(list!, true);
}
