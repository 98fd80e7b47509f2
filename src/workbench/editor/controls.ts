// The pieces that the form is drawn from.
import { fold, match } from "../../language/names.ts";
import { element } from "../../page/element.ts";
import type { Field } from "../engine/fields.ts";
import type { Written } from "../engine/written.ts";
import { keyed } from "./morph.ts";
import { textOf, type Value } from "./quoting.ts";
import { parsed, Refusal } from "./tree.ts";

export type Change = (text: string) => string;

/** What the form's parts can ask of the desk. */
export interface Actions {
  /** `told` is said once it is done, with an offer to undo it. */
  change(change: Change, told?: string): void;
  compare(field: Field): void;
  sweep(field: Field): void;
  pasteTable(field: Field): void;
  /** The first error at this place in the text. */
  errorAt(span: Written["span"]): string | undefined;
  /** Which folds the user has opened or shut. */
  readonly folds: Map<string, boolean>;
  redraw(): void;
}

export const classed = (className: string, ...children: (Node | string | false | undefined)[]) =>
  element("div", { className }, ...children);

export function button(text: string, name: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", className: "small", ariaLabel: name, title: name, onclick }, text);
}

const valueIn = ({ target }: Event): string => (target as HTMLInputElement).value;
const UNCORRECTED = { spellcheck: false, autocomplete: "off", autocapitalize: "off" } as const;

export function input(name: string, value: string, onInput: (typed: string) => void, placeholder = "") {
  return element("input", {
    ...UNCORRECTED,
    ariaLabel: name,
    value,
    placeholder,
    oninput: (event) => onInput(valueIn(event).trim()),
  });
}

/** One line that wraps, as a formula or a title may be wider than the form. */
export function wrapping(name: string, value: string, onInput: (typed: string) => void, placeholder = "") {
  return element("textarea", {
    ...UNCORRECTED,
    ariaLabel: name,
    rows: 1,
    value,
    placeholder,
    oninput: (event) => onInput(valueIn(event).trim()),
    onkeydown(event) {
      if (event.key === "Enter" && !event.isComposing) event.preventDefault();
    },
  });
}

/** A list's brackets may be left out. */
function bracketed(typed: string): Value {
  const yaml = /^[[{]/.test(typed) ? typed : `[${typed}]`;
  const isWhole = !yaml.includes("\n") && parsed(`[${yaml}]`) && parsed(yaml);
  if (!isWhole) throw new Refusal("Write a list as [one, two], or names with values as { hp: 20 }.");
  return { yaml };
}

/** The right control for a value. `write` gives the change that a new value makes, and nothing typed is "". */
export function control(
  name: string,
  value: Value,
  field: Field | undefined,
  actions: Actions,
  write: (value: Value) => Change,
): HTMLElement {
  const { kind, options = [] } = field ?? {};
  const give = (typed: string) => actions.change(write(typed));
  if (typeof value !== "string" || field?.items) {
    const onInput = (typed: string) => actions.change((text) => write(typed && bracketed(typed))(text));
    return wrapping(name, textOf(value), onInput);
  }
  if (kind === "flag" || kind === "choice" || kind === "row") {
    const chosen = match(value, options);
    const all = chosen === undefined ? [value, ...options] : options;
    const select = element(
      "select",
      { ariaLabel: name, onchange: (event) => give(valueIn(event)) },
      ...all.map((option) => element("option", { value: option }, option)),
    );
    return Object.assign(select, { value: chosen ?? value });
  }
  const usual = field && !field.home ? textOf(field.usual) : "";
  return kind === "number" ? input(name, value, give, usual) : wrapping(name, value, give, usual);
}

export function checkbox(name: string, checked: boolean, onChange: (checked: boolean) => void): HTMLInputElement {
  const onchange = ({ target }: Event) => onChange((target as HTMLInputElement).checked);
  return element("input", { type: "checkbox", ariaLabel: name, checked, onchange });
}

export function errorLine({ span }: Pick<Written, "span">, actions: Actions): HTMLElement | false {
  const message = actions.errorAt(span);
  return message !== undefined && keyed("error", classed("error", message));
}

/** What is inside is drawn only while it is open. */
export function folding(
  key: string,
  isOpenAtFirst: boolean,
  actions: Actions,
  summary: (Node | string | false)[],
  inside: () => (Node | false)[],
): HTMLElement {
  const open = actions.folds.get(key) ?? isOpenAtFirst;
  function ontoggle({ target }: Event): void {
    if ((target as HTMLDetailsElement).open === open) return;
    actions.folds.set(key, !open);
    actions.redraw();
  }
  return keyed(
    key,
    element("details", { open, ontoggle }, element("summary", {}, ...summary), ...(open ? inside() : [])),
  );
}

export const everyField = (fields: readonly Field[]): Field[] =>
  fields.flatMap((field) => [field].concat(everyField(field.parts ?? [])));

/** A path to every item of a list finds the first one's field. */
export function fieldFinder(fields: readonly Field[]): (path: string) => Field | undefined {
  const all = everyField(fields);
  const broad = all.toReversed().map((field) => [fold(field.path.replaceAll(/\.\d+(?=\.)/g, "")), field] as const);
  const byPath = new Map([...broad, ...all.map((field) => [fold(field.path), field] as const)]);
  return (path) => byPath.get(fold(path));
}
