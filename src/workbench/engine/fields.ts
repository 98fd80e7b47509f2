// A model's parameters as the form lays them out, each with what the scenario makes of it.
import Papa from "papaparse";
import { fold, match } from "../../words/names.ts";
import { isName } from "../../language/syntax/parse.ts";
import { rowKeys } from "../../model/constants.ts";
import { sameSetting } from "../../model/identity.ts";
import { ownTable } from "../../model/own-table.ts";
import {
  type Basis,
  diceIn,
  type Fields,
  type Param,
  type ParamOf,
  pathTo,
  type RowSetting,
  type Setting,
  type Settings,
} from "../../model/params.ts";
import { headingOf } from "../../scenario/keyed-sheet.ts";
import { KITS } from "../../scenario/kits.ts";
import { bare, type Typed } from "../../scenario/typed.ts";
import { numberIn } from "../../scenario/words.ts";
import { listOf, mappingOf, textOf, type Value } from "../editor/quoting.ts";
import { byPath, foldPath, partOf, type Written, writtenOf } from "./written.ts";

export interface Field extends Written {
  path: string;
  kind: Param["kind"];
  about: string;
  basis?: Basis | undefined;
  /** It sets the scene, or the scenario declared it. */
  leads: boolean;
  /** The scenario declared it, or a file that it uses did. */
  isOwn: boolean;
  /** What it holds when `set` leaves it alone. */
  usual: Value;
  isChanged: boolean;
  /** The path at which the scenario declares it, if that is where its value comes from. */
  ownPath?: string[] | undefined;
  unit?: string | undefined;
  /** The value as a number, where it is one. */
  amount?: number | undefined;
  whole?: boolean | undefined;
  /** Of a number, or of a list's length. */
  min?: number | undefined;
  max?: number | undefined;
  /** What it can be, or what a list's items can. A hook or text can be other things too. */
  options?: readonly string[] | undefined;
  /** For a scenario's own word, the table whose rows it names. */
  table?: string | undefined;
  /** What a hook can name besides the parameters. */
  sees?: { name: string; about: string }[];
  items?: Value[];
  newItem?: Value;
  parts?: Field[];
  /** A table's header and first rows. */
  rows?: string[][];
  /** Every row's roll or name. */
  keys?: string[];
  /** As a formula names them. */
  columns?: string[];
  /** The file that the scenario reads it from. */
  file?: string | undefined;
  /** A model's or a kit's table as CSV, to edit. One that the scenario declares is edited in its file, or in the text. */
  sheet?: string | undefined;
}

const MOST_FIELDS = 3000;
const MOST_ROWS = 100;
const MOST_COLUMNS = 20;
const MOST_ITEMS = 50;
const LONGEST_CELL = 200;
const NONE = "none";
const YES_OR_NO = ["yes", "no"];
const DATA: Param = { kind: "data", about: "" };

const isList = (setting: Setting): setting is readonly Setting[] => Array.isArray(setting);
const isWhole = (setting: Setting) => typeof setting === "object" && setting !== null && diceIn(setting) === undefined;

/** As it would be typed. A group gives only what sets it apart. */
function typedAs(param: Param, setting: Setting): Value {
  if (setting === null) return NONE;
  if (diceIn(setting) !== undefined) return diceIn(setting)!;
  if (typeof setting === "boolean") return setting ? "yes" : "no";
  if (typeof setting === "number")
    return param.kind === "number" && param.unit === "%" ? `${Number((setting * 100).toPrecision(12))}%` : `${setting}`;
  if (typeof setting === "string") {
    if (param.kind !== "hook") return setting;
    if (setting === "true" || setting === "false") return setting === "true" ? "yes" : "no";
    return setting.replace(/^"([^"]*)"$/, "$1");
  }
  if (param.kind === "table") return "";
  if (isList(setting)) return listOf(setting.map((item) => typedAs(param.kind === "list" ? param.item : DATA, item)));
  const fieldOf = (name: string) => (param.kind === "group" ? param.fields[name]! : DATA);
  const changed = Object.entries(setting).filter(
    ([name, held]) => !sameSetting(fieldOf(name), held, fieldOf(name).default ?? null),
  );
  return mappingOf(changed.map(([name, held]) => [name, typedAs(fieldOf(name), held)]));
}

/** `typed` is what the scenario's own text has for the table, if anything. */
function tableParts(path: string, table: ParamOf<"table">, rows: readonly RowSetting[], typed: Typed | undefined) {
  const columns = Object.entries(table.columns);
  const cells = (row: RowSetting) =>
    columns.map(([name, cell]) => (row.cells[name] === null ? "" : textOf(typedAs(cell, row.cells[name] ?? ""))));
  const lines = (some: typeof rows) => [
    [table.keyHeading ?? table.by, ...columns.map(([name]) => headingOf(table, name))],
    ...some.map((row) => [row.key, ...cells(row)]),
  ];
  const named = partOf(typed, "file") ?? typed;
  const file = named?.kind === "word" ? bare(named) : rows[0]?.source?.file;
  // A file's cell can't hold a list.
  const isWritable = !table.own && file === undefined && !columns.some(([, { kind }]) => kind === "list");
  const samples = KITS.flatMap((kit) => Object.entries(kit.files).filter(([name]) => `${kit.name}/${name}` === file));
  const aliases = table.own ? ownTable(path, table, rows).columns.map(({ names }) => names) : [];
  return {
    rows: lines(rows.slice(0, MOST_ROWS)).map((row) =>
      row.slice(0, 1 + MOST_COLUMNS).map((cell) => cell.slice(0, LONGEST_CELL)),
    ),
    keys: rows.map(({ key }) => key),
    columns: columns.map(([name], i) => aliases[i]?.find(isName) ?? name),
    file,
    sheet: isWritable ? Papa.unparse(lines(rows), { newline: "\n" }) : samples[0]?.[1],
  } satisfies Partial<Field>;
}

function paramFor(part: Setting): Param {
  if (typeof part === "number") return { kind: "number", unlimited: false, about: "" };
  if (diceIn(part) !== undefined) return { kind: "hook", gives: "number", sees: [], about: "" };
  return isWhole(part) ? DATA : { kind: typeof part === "boolean" ? "flag" : "text", about: "" };
}

/** A scenario's own word is most often the name of a row. */
function tableOf(param: Param, held: Setting, params: Fields, all: Settings): string | undefined {
  if (param.kind !== "text" || typeof held !== "string") return param.kind === "row" ? param.table : undefined;
  return Object.keys(params).find((name) => params[name]!.kind === "table" && match(held, rowKeys(all, name)));
}

function optionsOf(
  param: Param,
  path: string,
  held: Setting,
  params: Fields,
  all: Settings,
): readonly string[] | undefined {
  const none = param.default === null ? [NONE] : [];
  switch (param.kind) {
    case "flag":
      return [...YES_OR_NO, ...none];
    case "choice":
      return [...none, ...param.options];
    case "row":
    case "text": {
      const table = tableOf(param, held, params, all);
      return table === undefined ? undefined : [...(param.kind === "row" ? none : []), ...rowKeys(all, table)];
    }
    case "list": {
      // Free words, such as a fighter's skills, are the rows of the table of the same name.
      const name = path.split(".").at(-1)!;
      if (param.item.kind === "text" && params[name]?.kind === "table") return rowKeys(all, name);
      return optionsOf(param.item, path, null, params, all);
    }
    case "hook":
      return param.gives === "flag" ? YES_OR_NO : typeof param.gives === "string" ? undefined : param.gives;
    default:
      return undefined;
  }
}

/** `declared` is the settings before `set`, and `settings` after it. */
export function fieldsOf(params: Fields, declared: Settings, settings: Settings, root: Typed): Field[] {
  const written = byPath(partOf(root, "set"));
  const own = byPath(partOf(root, "decks"), "decks", byPath(partOf(root, "params"), "params"));
  let room = MOST_FIELDS;

  function declarationOf(name: string, { kind, own: isOwn }: Param): string[] | undefined {
    if (!isOwn || kind === "table") return undefined;
    const ownPath = [kind === "deck" ? "decks" : "params", name];
    // What a used file declares is changed under `set`.
    if (!own.has(foldPath(ownPath.join(".")))) return undefined;
    return [...ownPath, ...["default", "formula"].filter((part) => own.has(foldPath([...ownPath, part].join("."))))];
  }

  function fieldOf(param: Param, path: string, held: Setting, before: Setting, declaration?: string[]): Field {
    room--;
    const { kind, about, basis } = param;
    const inSet = written.get(foldPath(path)) ?? written.get(foldPath(path).replace(/\.1(?=\.)/, ""));
    const ownPath = inSet && !(kind === "data" && inSet.kind === "mapping") ? undefined : declaration;
    const typed = inSet ?? (ownPath && own.get(foldPath(ownPath.join("."))));
    const field: Field = {
      path,
      kind,
      about,
      basis,
      ownPath,
      leads: Boolean(param.scene ?? param.own),
      isOwn: param.own === true,
      ...(typed && writtenOf(typed)),
      value: typed?.kind === "word" && !isWhole(held) ? typed.text.trim() : typedAs(param, held),
      usual: typedAs(param, before),
      isChanged: held !== before && !sameSetting(param, held, before),
      options: optionsOf(param, path, held, params, settings),
      table: kind === "text" ? tableOf(param, held, params, settings) : undefined,
    };
    // A choice is shown in its proper spelling.
    if (kind === "flag" || kind === "choice") field.value = typedAs(param, held);
    const part = (step: string | number, inner: Param, value: Setting, usual: Setting | undefined) =>
      room > 0
        ? [
            fieldOf(
              inner,
              pathTo(path, step),
              value,
              usual === undefined ? value : usual,
              ownPath && [...ownPath, `${step}`],
            ),
          ]
        : [];

    if (param.kind === "number") {
      const { unit, min, max, whole } = param;
      return { ...field, unit, min, max, whole, amount: typeof held === "number" ? held : undefined };
    }
    if (param.kind === "hook") {
      const amount = numberIn(textOf(field.value), param);
      const sees = [...param.sees, ...(param.takes ?? []).map((name) => ({ name, about: "" }))];
      return {
        ...field,
        unit: param.unit,
        amount: typeof amount === "number" && !field.options ? amount : undefined,
        sees: sees.map((seen) => ({ name: seen.name, about: seen.about })),
      };
    }
    if (param.kind === "table") {
      const typedAt = inSet ?? partOf(partOf(root, "tables"), fold(path));
      return { ...field, ...tableParts(path, param, held as readonly RowSetting[], typedAt) };
    }
    if (!isWhole(held) || kind === "deck") return field;
    const usualOf = (step: string | number) => (before as Settings | null)?.[step];
    if (!isList(held)) {
      const parts = Object.entries(held as Settings).flatMap(([name, value]) =>
        part(name, param.kind === "group" ? param.fields[name]! : paramFor(value), value, usualOf(name)),
      );
      return { ...field, parts };
    }
    const item = param.kind === "list" ? param.item : undefined;
    const isOpened = held.length <= MOST_ITEMS && (item ? item.kind === "group" : held.some(isWhole));
    // The items of a list that the scenario writes out start from their own defaults, not from the usual list's.
    const parts = (isOpened ? held : []).flatMap((value, i) =>
      part(i + 1, item ?? paramFor(value), value, inSet ? item?.default : usualOf(i)),
    );
    return {
      ...field,
      ...(param.kind === "list" && { min: param.min, max: param.max }),
      ...(item?.kind === "group" && { newItem: mappingOf([]) }),
      ...(isOpened && { parts }),
      items: held.map((value) => typedAs(item ?? DATA, value)),
    };
  }

  return Object.entries(params).map(([name, param]) =>
    fieldOf(param, name, settings[name] ?? null, declared[name] ?? null, declarationOf(name, param)),
  );
}
