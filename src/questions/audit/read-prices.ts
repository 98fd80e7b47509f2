// A budget that the scenario declares: each item is a parameter, which the audit sets to how many are bought.
import type { Budget, Item } from "../../model/budget.ts";
import { sameSetting } from "../../model/identity.ts";
import type { Param } from "../../model/params.ts";
import { isName } from "../../language/syntax/parse.ts";
import type { Problems } from "../../scenario/problems.ts";
import { bare, type Entry, type Typed, type Word } from "../../scenario/typed.ts";
import { numberIn, readEntries, readKeys, readNumber } from "../../scenario/words.ts";
import type { Asking, Start } from "../asking.ts";

const PRICES = "{ sword: 2, armour: { price: 1, most: 3 } }";

/** A number, or the name of a parameter that holds one, so that variants can differ in it. */
export function readPoints(typed: Typed, name: string, { draft }: Start, problems: Problems): number | undefined {
  const isNamed = typed.kind === "word" && isName(bare(typed).replaceAll(/[ .-]/g, "_"));
  const points =
    isNamed && numberIn(bare(typed), {}) === undefined ? heldBy(typed) : readNumber(typed, name, {}, problems);
  if (points === undefined || points > 0) return points;
  return problems.add(typed, `${name} must be more than 0, not ${points}.`);

  function heldBy(key: Word): number | undefined {
    const found = draft.lookUp(key);
    if (!found) return undefined;
    const { setting, path } = found;
    const value = typeof setting === "string" ? numberIn(setting, {}) : setting;
    if (typeof value === "number") return value;
    return problems.add(key, `${name} needs a plain number, and ${path} doesn't hold one.`);
  }
}

function isCount(param: Param): boolean {
  return param.kind === "number" || (param.kind === "hook" && param.gives !== "flag" && !param.takes?.length);
}

function readItem({ key, value }: Entry, start: Start, { problems, starts }: Asking) {
  const found = start.draft.lookUp(key);
  if (!found) return undefined;
  const { param, path: name, setting = null } = found;
  const isFlag = param.kind === "flag";
  if (!isFlag && !isCount(param))
    return problems.add(key, `${name} can't be bought. An item is a parameter that holds a count, or yes or no.`);
  if (starts.some(({ draft }) => !sameSetting(param, draft.lookUp(key)?.setting ?? null, setting)))
    return problems.add(key, `The audit sets ${name}, so take it out of the variants and the sweep.`);

  const parts: { price?: Typed; most?: Typed } =
    value.kind === "mapping"
      ? readKeys(value.entries, "part of a price", ["price", "most"], problems)
      : { price: value };
  if (!parts.price) return problems.add(value, `${name} needs a price, as in { price: 1, most: 3 }.`);
  const price = readPoints(parts.price, `The price of ${name}`, start, problems);
  const max = isFlag ? 1 : param.kind === "number" && param.max !== undefined ? Math.floor(param.max) : undefined;
  const most = parts.most ? readNumber(parts.most, `most for ${name}`, { whole: true, min: 1, max }, problems) : max;
  return price === undefined ? undefined : { name, price, most, isFlag };
}

/** Its points are for the caller to give. */
export function readPrices(typed: Typed, start: Start, asking: Asking): Budget {
  const { problems } = asking;
  const before = problems.count;
  const entries = readEntries(typed, "prices", PRICES, problems);
  if (entries.length < 2 && problems.count === before)
    problems.add(typed, `prices needs at least two items to choose between, as in ${PRICES}.`);
  const items: (Item & { isFlag: boolean })[] = entries.flatMap((entry) => readItem(entry, start, asking) ?? []);
  return {
    points: 0,
    items,
    assumptions: ["Each item's parameter is set to how many the build buys, in place of the scenario's own value."],
    settings: (build) =>
      Object.fromEntries(items.map(({ name, isFlag }) => [name, isFlag ? build.has(name) : (build.get(name) ?? 0)])),
  };
}
