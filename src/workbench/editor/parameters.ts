// The form's rows of parameters.
import { counted, fold, listOut } from "../../language/names.ts";
import { element } from "../../page/element.ts";
import type { Field } from "../engine/fields.ts";
import { addItem, put, removeItem, setParam } from "./changes.ts";
import { type Actions, button, type Change, checkbox, classed, control, errorLine, folding } from "./controls.ts";
import { keyed } from "./morph.ts";
import { listOf, textOf, type Value } from "./quoting.ts";
import { houseRulesFor } from "./suggestions.ts";

export interface Drawing {
  actions: Actions;
  /** How the scenario varies a path, if it does. */
  variedBy: (path: string) => "swept" | "solved for" | undefined;
  /** What the filter box holds, folded. */
  sought: string;
  /** How many more rows the page can bear. */
  room: number;
}

const BASES = {
  reading: ["our reading", "The game's text allows this among other readings"],
  assumed: ["assumed", "The game's text is silent, so this is our assumption"],
} as const;
const CELLS_FOR_A_ROW = 15;

const isNamed = (field: Field, sought: string) => fold(`${field.path} ${field.about}`).includes(sought);
export const isFound = (field: Field, sought: string): boolean =>
  isNamed(field, sought) || (field.parts ?? []).some((part) => isFound(part, sought));

/** An empty value is the usual one. */
export function writeField({ path, home, usual, kind }: Field, value: Value): Change {
  if (home) return (text) => (value === "" ? text : put(text, home, value));
  const [ours, theirs] = [textOf(value), textOf(usual)];
  const isUsual = ours === "" || ours === theirs || (kind === "number" && Number(ours) === Number(theirs));
  return (text) => setParam(text, path, isUsual ? usual : value, isUsual);
}

function heading(field: Field, { variedBy }: Drawing): (Node | false)[] {
  const { path, basis, isChanged } = field;
  const mark = basis !== undefined && basis !== "printed" && BASES[basis];
  const varied = !field.parts && variedBy(path);
  return [
    element("span", { className: "name" }, path),
    mark && element("span", { className: "mark basis", title: mark[1] }, mark[0]),
    isChanged && element("span", { className: "mark" }, "changed"),
    !!varied && element("span", { className: "mark" }, varied),
  ];
}

function buttons(field: Field, { actions }: Drawing): HTMLElement {
  const { path } = field;
  const canVary = houseRulesFor(field).length > 0;
  const paste = field.sheet === undefined ? "Paste a table" : "Edit or paste rows";
  const reset = () => actions.change(writeField(field, ""));
  return keyed(
    "buttons",
    classed(
      "buttons",
      canVary && button("Compare", `Compare ${path} with a house rule`, () => actions.compare(field)),
      canVary && button("Sweep", `Sweep ${path}`, () => actions.sweep(field)),
      field.rows && button(paste, `${paste} for ${path}`, () => actions.pasteTable(field)),
      field.isChanged && !field.home && button("Reset", `Reset ${path}`, reset),
    ),
  );
}

function about({ kind, about: text, sees = [], options }: Field): HTMLElement {
  const names = sees.map((seen) => element("code", { title: seen.about }, seen.name));
  const listed = options && kind === "hook" && ` It gives ${listOut(options, "or")}.`;
  const sentence = (names.length > 0 || listed) && text && !text.endsWith(".") ? `${text}.` : text;
  return keyed(
    "about",
    classed(
      "about",
      sentence,
      listed,
      names.length > 0 && " It can use ",
      ...names.flatMap((name, i) => [name, i + 1 < names.length ? ", " : "."]),
    ),
  );
}

/** For a list of names, which nobody should have to know by heart. */
function adder(field: Field, { actions }: Drawing): HTMLElement | false {
  const { path, items, options, max = Infinity } = field;
  if (!items || !options || items.length >= max) return false;
  function onchange({ target }: Event): void {
    actions.change(writeField(field, listOf([...items!, (target as HTMLSelectElement).value])));
  }
  const choices = options.map((option) => element("option", { value: option }, option));
  const prompt = element("option", { value: "" }, "Add…");
  return element("select", { className: "adder", ariaLabel: `Add to ${path}`, onchange }, prompt, ...choices);
}

function valueRow(field: Field, drawing: Drawing): HTMLElement {
  const { actions } = drawing;
  const { path, value, unit } = field;
  const write = (given: Value) => writeField(field, given);
  const isTicked = field.kind === "flag" && field.options?.length === 2;
  const made = isTicked
    ? checkbox(path, value === "yes", (checked) => actions.change(write(checked ? "yes" : "no")))
    : control(path, value, field, actions, write);
  const error = errorLine(field, actions);
  if (error) made.ariaInvalid = "true";
  made.setAttribute("aria-description", field.about);

  const after = isTicked ? textOf(value) : unit === "%" ? undefined : unit;
  // A sweep takes the place of whatever is set.
  const varied = drawing.variedBy(path);
  const entry = varied
    ? classed("value unit", varied === "swept" ? "Set by its sweep" : "Set by solve")
    : element("label", { className: "value" }, made, after && element("span", { className: "unit" }, after));
  return classed(
    field.isChanged ? "row changed" : "row",
    keyed("head", classed("head", ...heading(field, drawing))),
    keyed("entry", classed("entry", entry, buttons(field, drawing))),
    !varied && adder(field, drawing),
    error,
    about(field),
  );
}

function tableOf({ path, rows = [], rowCount = 0 }: Field): HTMLElement {
  const [header = [], ...body] = rows;
  const table = element(
    "table",
    {},
    element("tr", {}, ...header.map((name) => element("th", { scope: "col" }, name))),
    ...body.map((row) => element("tr", {}, ...row.map((cell) => element("td", {}, cell)))),
  );
  const more = rowCount > body.length && classed("about", `…and ${counted(rowCount - body.length, "more row")}.`);
  return element("div", { className: "rows", tabIndex: 0, role: "group", ariaLabel: `Rows of ${path}` }, table, more);
}

function itemButtons(field: Field, { actions }: Drawing): HTMLElement | false {
  const { path, items, newItem, min = 1, max = Infinity } = field;
  if (!items) return false;
  const at = field.home ?? ["set", ...path.split(".")];
  const write = (all: Value[], inPlace: (text: string) => string | undefined) => () =>
    actions.change((text) => inPlace(text) ?? writeField(field, listOf(all))(text));
  const added = items.at(-1) ?? newItem;
  return classed(
    "buttons",
    added !== undefined &&
      items.length < max &&
      button(
        "Add one",
        `Add one to ${path}`,
        write([...items, added], (text) => addItem(text, at, added)),
      ),
    ...(items.length > min ? items : []).map((_, i) =>
      button(
        `Remove ${i + 1}`,
        `Remove ${path}.${i + 1}`,
        write(items.toSpliced(i, 1), (text) => removeItem(text, at, i)),
      ),
    ),
  );
}

function holder(field: Field, drawing: Drawing, isOpen: boolean): HTMLElement {
  const { path, parts = [], rowCount, items } = field;
  const { sought } = drawing;
  const size = rowCount === undefined ? items && counted(items.length, "item") : counted(rowCount, "row");
  const summary = [...heading(field, drawing), !!size && element("span", { className: "unit" }, size)];
  // What the filter opens is shut again without it.
  return folding(`${path} ${sought}`, isOpen || sought !== "", drawing.actions, summary, () => {
    if (field.rows) drawing.room -= field.rows.flat().length / CELLS_FOR_A_ROW;
    const shown = isNamed(field, sought) ? parts : parts.filter((part) => isFound(part, sought));
    return [
      about(field),
      !!field.rows && tableOf(field),
      !!field.rows && errorLine(field, drawing.actions),
      !!(field.rows ?? items) && buttons(field, drawing),
      ...rowsOf(shown, drawing, () => parts.length === 1),
      itemButtons(field, drawing),
    ];
  });
}

export function rowsOf(fields: readonly Field[], drawing: Drawing, isOpen: (field: Field) => boolean): HTMLElement[] {
  const rows = [];
  for (const field of fields) {
    if (drawing.room-- <= 0)
      return [...rows, classed("about", `…and ${fields.length - rows.length} more. Find one by its name.`)];
    rows.push(
      field.parts || field.rows ? holder(field, drawing, isOpen(field)) : keyed(field.path, valueRow(field, drawing)),
    );
  }
  return rows;
}
