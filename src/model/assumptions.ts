import { sameSetting } from "./identity.ts";
import type { Assumption, Model } from "./model.ts";
import { type Fields, type Param, pathTo, type Setting, type Settings } from "./params.ts";

export interface CaseInPlay {
  settings: Settings;
  inPlay: Record<string, boolean>;
}

/** The readings and assumptions that at least one of the cases uses. */
export function assumptionsOf(model: Model, cases: readonly CaseInPlay[]): Assumption[] {
  const found: Assumption[] = [];

  function visit(fields: Fields, holder: string, uses: { settings: Settings[]; inPlay: CaseInPlay["inPlay"] }[]): void {
    for (const [name, param] of Object.entries(fields)) {
      if (param.own) continue;
      const path = pathTo(holder, name);
      const live = uses
        .filter(({ inPlay }) => inPlay[path] !== false)
        .map(({ settings, inPlay }) => ({ values: settings.map((held) => held[name]!), inPlay }));
      const values = live.flatMap((use) => use.values);
      if (values.length === 0) continue;
      const isChosen = (value: Setting) => !sameSetting(param, value, param.default ?? null);
      // In a list, the items that are left at the default still rest on it.
      const isSet = live.some((use) => use.values.length > 0 && use.values.every(isChosen));
      if (!(param.scene && isSet))
        note(param, path, param.scene ? values.filter((one) => !isChosen(one)) : values, holder !== "");
      const parts = partsOf(param);
      if (!parts) continue;
      visit(
        parts.fields,
        path,
        live.map((use) => ({ settings: use.values.flatMap(parts.within), inPlay: use.inPlay })),
      );
    }
  }

  function note(param: Param, path: string, values: Setting[], nested: boolean): void {
    const { basis, about } = param;
    if (basis === undefined || basis === "printed") return;
    const single = [...new Set(values)].filter((value) => typeof value !== "object");
    const tableColumn = nested && model.params[path.split(".")[0]!]?.kind === "table";
    const unit = param.kind === "number" && param.unit;
    found.push({
      path,
      basis,
      about,
      ...(single.length > 0 && !tableColumn && { values: single, ...(unit && { unit }) }),
    });
  }

  for (const [path, ruling] of Object.entries(model.rulings ?? {})) {
    if (cases.some(({ inPlay }) => inPlay[path] !== false)) found.push({ path, ...ruling });
  }
  visit(
    model.params,
    "",
    cases.map(({ settings, inPlay }) => ({ settings: [settings], inPlay })),
  );
  return [...found, ...(model.own?.borrowed() ?? [])];
}

/**
 * What is said with every answer: the model's standing caveat, that of the weightiest assumption in use, and those of
 * the models in play().
 */
export function caveatsOf({ caveat, caveats = {}, own }: Model, inUse: readonly Assumption[]): string[] {
  const weightiest = Object.keys(caveats).find((wanted) => inUse.some(({ path }) => path === wanted));
  const all = [caveat, weightiest && caveats[weightiest], ...(own?.borrowedCaveats() ?? [])];
  return [...new Set(all.flatMap((one) => one || []))];
}

/** The fields of a group, of a list's items or of a table's rows, and how to reach their settings. */
export function partsOf(param: Param): { fields: Fields; within: (setting: Setting) => Settings[] } | undefined {
  if (param.kind === "group") return { fields: param.fields, within: (setting) => [setting as Settings] };
  if (param.kind === "list" && param.item.kind === "group") {
    return { fields: param.item.fields, within: (setting) => setting as Settings[] };
  }
  if (param.kind !== "table") return undefined;
  return { fields: param.columns, within: (setting) => (setting as { cells: Settings }[]).map(({ cells }) => cells) };
}
