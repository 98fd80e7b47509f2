// The form's lists of variants and sweeps.
import { element } from "../../page/element.ts";
import type { Field } from "../engine/fields.ts";
import type { Outline, Setting, Sweep } from "../engine/outline.ts";
import { put, removeFromVariant, removeSweep, removeVariant, renameVariant, setInVariant } from "./changes.ts";
import { type Actions, button, classed, control, errorLine, input } from "./controls.ts";
import { keyed } from "./morph.ts";
import type { Value } from "./quoting.ts";

const MOST_LISTED = 30;
const MOST_SETTINGS = 120;

export const settingName = (path: string, variant: string): string => `${path} in ${variant}`;
export const sweepName = (path: string): string => `Values of ${path}`;

/** The last is always drawn, as it is the one that was just added. */
function some<Item>(
  items: readonly Item[],
  draw: (item: Item, place: number) => HTMLElement,
  most = MOST_LISTED,
): HTMLElement[] {
  const drawn = items.slice(0, most).map(draw);
  const hidden = items.length - most - 1;
  if (hidden > 0) drawn.push(classed("about", `…and ${hidden} more, in the text.`));
  return hidden < 0 ? drawn : [...drawn, draw(items.at(-1)!, items.length - 1)];
}

function section(title: string, rows: HTMLElement[]): HTMLElement | false {
  return rows.length > 0 && keyed(title, element("section", {}, element("h2", {}, title), ...rows));
}

export function variantsOf({ variants }: Outline, fieldAt: (path: string) => Field | undefined, actions: Actions) {
  function settingRow(setting: Setting, name: string, place: number): HTMLElement {
    const { path, value } = setting;
    const write = (given: Value) => (text: string) => setInVariant(text, place, path, given);
    const remove = () => actions.change((text) => removeFromVariant(text, place, path));
    const entry = classed(
      "entry",
      classed("value", control(settingName(path, name), value, fieldAt(path), actions, write)),
      button("×", `Remove ${path} from ${name}`, remove),
    );
    return keyed(
      path,
      classed("setting", element("span", { className: "name" }, path), entry, errorLine(setting, actions)),
    );
  }

  const cards = some(variants, ({ name, settings }, place) => {
    const rename = (typed: string) => actions.change((text) => renameVariant(text, place, typed));
    const remove = () => actions.change((text) => removeVariant(text, name), `Removed the variant "${name}".`);
    return classed(
      "card variant",
      classed(
        "entry",
        input(`Name of variant ${place + 1}`, name, rename),
        button("Remove", `Remove the variant ${name}`, remove),
      ),
      ...some(
        settings,
        (setting) => settingRow(setting, name, place),
        Math.max(4, Math.floor(MOST_SETTINGS / variants.length)),
      ),
      settings.length === 0 && classed("about", "Changes nothing."),
    );
  });
  return section("Variants", cards);
}

export function sweepsOf({ sweeps }: Outline, actions: Actions) {
  function values({ path, value, range }: Sweep): HTMLElement {
    const at = ["sweep", ...path.split(".")];
    if (!range) {
      const list = typeof value === "string" ? { yaml: value } : value;
      return control(sweepName(path), list, undefined, actions, (given) => (text) => put(text, at, given));
    }
    const ends = Object.entries(range).map(([end, amount]) => {
      const unsaid = end === "step" ? "1" : "";
      const write = (typed: string) => actions.change((text) => put(text, [...at, end], typed || unsaid));
      return element("label", {}, end, input(`${sweepName(path)}: ${end}`, amount, write, unsaid));
    });
    return classed("range", ...ends);
  }

  const cards = some(sweeps, (sweep) => {
    const { path } = sweep;
    const remove = () => actions.change((text) => removeSweep(text, path), `Removed the sweep of ${path}.`);
    const head = classed(
      "entry",
      element("span", { className: "name" }, path),
      button("Remove", `Remove the sweep of ${path}`, remove),
    );
    return keyed(path, classed("card", head, values(sweep), errorLine(sweep, actions)));
  });
  return section("Sweeps", cards);
}
