// The form, drawn from a scenario's outline.
import { fold } from "../../language/names.ts";
import { element } from "../../page/element.ts";
import type { Field } from "../engine/fields.ts";
import type { Outline } from "../engine/outline.ts";
import { overlaps, setModel, setTitle } from "./changes.ts";
import { sweepsOf, variantsOf } from "./comparisons.ts";
import { type Actions, classed, fieldFinder, folding, input, wrapping } from "./controls.ts";
import { keyed } from "./morph.ts";
import { type Drawing, isFound, rowsOf } from "./parameters.ts";

const MOST_ROWS = 200;
const MOST_VARIED = 50;
const FEW = 8;
const OWN_RULES = "script";

export interface Filter {
  typed: string;
  /** The parameters that come first. They don't move while the form is being used. */
  leading: ReadonlySet<string>;
}

/** What the scenario sets or varies, and the scene. */
export function leadingIn({ fields, sweeps, variants, solved = "" }: Outline): Set<string> {
  const paths = [solved, ...[...sweeps, ...variants.flatMap(({ settings }) => settings)].map(({ path }) => path)];
  const named = new Set(paths.map((path) => fold(path.split(".")[0]!)));
  const leads = (field: Field): boolean => field.leads || field.isChanged || !!field.span || !!field.parts?.some(leads);
  return new Set(fields.filter((field) => leads(field) || named.has(fold(field.path))).map(({ path }) => path));
}

function modelPicker({ models, model, hasScript }: Outline, actions: Actions): HTMLElement {
  function onchange({ target }: Event): void {
    const { value } = target as HTMLSelectElement;
    const told = "Changed the model. What was written for the old one is kept in the text, as comments.";
    actions.change((text) => setModel(text, value === OWN_RULES ? undefined : value), told);
  }
  const select = element(
    "select",
    { ariaLabel: "Model", onchange },
    element("option", { value: "", disabled: true, hidden: true }, "Choose a model"),
    element("option", { value: OWN_RULES }, "Your own rules (a script)"),
    ...models.map(({ name }) => element("option", { value: name }, name)),
  );
  return Object.assign(select, { value: model ?? (hasScript ? OWN_RULES : "") });
}

function parameters(outline: Outline, filter: Filter, actions: Actions): HTMLElement {
  const { fields, solved } = outline;
  const sweeps = outline.sweeps.slice(0, MOST_VARIED);
  const sought = fold(filter.typed);
  const drawing: Drawing = {
    actions,
    sought,
    room: MOST_ROWS,
    variedBy(path) {
      if (sweeps.some((sweep) => overlaps(sweep.path, path))) return "swept";
      return solved && overlaps(solved, path) ? "solved for" : undefined;
    },
  };
  const found = fields.filter((field) => isFound(field, sought));
  const isFirst = ({ path }: Field) => sought !== "" || fields.length <= FEW || filter.leading.has(path);
  const [first, rest] = [found.filter(isFirst), found.filter((field) => !isFirst(field))];
  const find = (typed: string) => {
    filter.typed = typed;
    actions.redraw();
  };
  const box = Object.assign(input("Find a parameter", filter.typed, find, "Find a parameter"), { type: "search" });
  const summary = [element("span", { className: "more" }, `The other rules (${rest.length})`)];
  return element(
    "section",
    {},
    element("h2", {}, "Parameters"),
    keyed(
      "hint",
      classed("about", "Compare tries a house rule beside the rule as it stands. Sweep tries a range of values."),
    ),
    (fields.length > FEW || sought !== "") && box,
    ...rowsOf(first, drawing, (field) => first.length <= 3 || field === first.find(({ parts }) => parts)),
    rest.length > 0 &&
      folding("the rest", first.length === 0, actions, summary, () => rowsOf(rest, drawing, () => false)),
    found.length === 0 && classed("about", "No parameter has that in its name or its description."),
  );
}

export function formOf(outline: Outline, filter: Filter, actions: Actions): HTMLElement[] {
  const about = outline.models.find(({ name }) => name === outline.model)?.about;
  const title = wrapping(
    "Title",
    outline.title,
    (typed) => actions.change((text) => setTitle(text, typed)),
    about ?? "Your question",
  );
  const question = element(
    "section",
    { className: "question" },
    element("label", {}, "Title", title),
    element("label", {}, "Model", modelPicker(outline, actions)),
    about && classed("about", about),
  );
  return [
    question,
    variantsOf(outline, fieldFinder(outline.fields), actions),
    sweepsOf(outline, actions),
    outline.fields.length > 0 && keyed("parameters", parameters(outline, filter, actions)),
  ].filter((part) => part !== false);
}
