import { isAnyDice } from "../../anydice/recognise.ts";
import type { Model } from "../../model/model.ts";
import { fromAnyDice } from "../../scenario/anydice/source.ts";
import { fromYaml } from "../../scenario/from-yaml.ts";
import { oddsScenario } from "../../scenario/odds.ts";
import { Problems } from "../../scenario/problems.ts";
import { readScenario } from "../../scenario/read.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Opener } from "../../scenario/table-files.ts";
import { word } from "../../scenario/typed.ts";
import type { SavedWork } from "../work.ts";

/** Several formulas are parted by `;`. Their reader parts them at `vs`. */
function formulasIn(typed: string): string[] {
  const parts = isAnyDice(typed) ? [typed] : typed.split(";");
  return parts.map((one) => one.trim()).filter(Boolean);
}

export function openerFor(files: SavedWork["files"]): Opener {
  return (name) =>
    Object.hasOwn(files, name)
      ? { name, text: files[name]!, isFile: true }
      : { refusal: `${name} isn't here. Drop the file on this page.` };
}

/** Its files are all text. `where` is what a replay is to look for. Throws an InputError. */
export function readWork({ text, files, formula }: SavedWork, models: readonly Model[], where?: string): Scenario {
  const sought = where === undefined ? undefined : word(where);
  if (formula !== "") return oddsScenario(formulasIn(formula), { sought });
  const [source, problems] = [{ name: "scenario", text, isFile: true }, new Problems()];
  const root = fromAnyDice(source) ?? fromYaml(source, problems);
  return readScenario(root, models, { open: openerFor(files), sought }, problems);
}
