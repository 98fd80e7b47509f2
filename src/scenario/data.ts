// A scenario's own lists, records and decks, which have whatever shape they are written in.
import { advice, counted, fold, match } from "../language/names.ts";
import { parse } from "../language/parse.ts";
import { nodesIn } from "../language/syntax.ts";
import { type Param, type ParamOf, pathTo, type Setting, type Settings } from "../model/params.ts";
import { type Arrival, type Cursor, into } from "./cursor.ts";
import type { Draft } from "./draft.ts";
import type { Problems } from "./problems.ts";
import { bare, isEmpty, type Typed, type Word } from "./typed.ts";
import { itemsOf, numberIn, plainFlag } from "./words.ts";

type Data = ParamOf<"data" | "deck">;

export function hasDice(text: string): boolean {
  return nodesIn(parse(text).tree).some(({ kind }) => kind === "dice");
}

function readSingle(typed: Word, problems: Problems): Setting | undefined {
  if (isEmpty(typed)) return problems.add(typed, "A value is needed here.");
  const text = bare(typed);
  const number = typed.number ?? numberIn(text, {});
  if (typeof number === "object") return problems.add(typed, number.doubt);
  if (number !== undefined) return Number.isFinite(number) ? number : problems.add(typed, "This number is too large.");
  if (typed.quoted) return text;
  if (!hasDice(text)) return plainFlag(text) ?? text;
  const fix = `Put it in a table or a parameter of its own, or write "${text}" in quotes for text.`;
  return problems.add(typed, `Dice can't be rolled inside a list, a record or a deck. ${fix}`);
}

function readFree(typed: Typed, problems: Problems): Setting | undefined {
  if (typed.kind === "word") return readSingle(typed, problems);
  if (typed.kind === "list") return typed.items.map((item) => readFree(item, problems) ?? 0);
  return Object.fromEntries(typed.entries.map(({ key, value }) => [key.text.trim(), readFree(value, problems) ?? 0]));
}

const isRecord = (setting: Setting | undefined): setting is Settings =>
  typeof setting === "object" && !Array.isArray(setting);

/** A deck that is written another way replaces the old, and isn't merged into it. */
function changesForm(current: Settings, { entries }: Typed & { kind: "mapping" }): boolean {
  const has = (keys: string[], wanted: string[]) => keys.some((key) => wanted.includes(fold(key)));
  const [before, after] = [Object.keys(current), entries.map(({ key }) => key.text)];
  return (has(before, ["copies"]) && has(after, ["ranks"])) || (has(before, ["ranks"]) && has(after, ["copies"]));
}

export function merges(param: Param, current: Setting | undefined, typed: Typed): boolean {
  return typed.kind === "mapping" && isRecord(current) && !(param.kind === "deck" && changesForm(current, typed));
}

export function readData(param: Data, current: Setting | undefined, typed: Typed, at: Cursor, problems: Problems) {
  if (isEmpty(typed)) return problems.add(at.key, `${at.asked} is empty.`);
  if (param.kind === "deck") return readFree(typed, problems);
  if (Array.isArray(current)) return readFree({ kind: "list", items: itemsOf(typed) }, problems);
  return isRecord(current) ? problems.add(typed, `${at.asked} needs names with values.`) : readFree(typed, problems);
}

/** A single value keeps its kind, which is how a part of a list or record can be swept. */
function paramFor(holder: Data, part: Setting): Param {
  if (typeof part === "object") return holder;
  if (typeof part === "number") return { kind: "number", unlimited: false, about: "" };
  return { kind: typeof part === "boolean" ? "flag" : "text", about: "" };
}

export function followData(
  draft: Draft,
  param: Data,
  current: Setting,
  steps: string[],
  at: Cursor,
  arrive: Arrival,
): Setting {
  const { problems } = draft;
  const deeper = (part: Setting, rest: string[], cursor: Cursor) =>
    draft.follow(paramFor(param, part), part, rest, cursor, arrive) ?? part;
  if (Array.isArray(current)) {
    const items = current as readonly Setting[];
    const wanted = /^\s*-?\d+\s*$/.test(steps[0]!) ? Number(steps[0]) : undefined;
    if (wanted === undefined ? items.length === 0 : wanted < 1 || wanted > items.length)
      problems.add(
        at.key,
        `${at.asked} has ${counted(items.length, "item")}, so there is no ${at.key.text}. They count from 1.`,
      );
    return items.map((item, i) => {
      if (wanted === undefined) return deeper(item, steps, { ...at, path: pathTo(at.path, i + 1), broad: true });
      return i + 1 === wanted ? deeper(item, steps.slice(1), into(at, wanted)) : item;
    });
  }
  const fields = isRecord(current) ? current : {};
  // A card's name may have dots of its own.
  const isCard = param.kind === "deck" && /\.copies$/i.test(at.path);
  const [step, rest] = isCard ? [steps.join(".").trim(), []] : [steps[0]!.trim(), steps.slice(1)];
  const isNew = param.kind === "deck" && (fold(step) === "jokers" || (isCard && at.key.text.trim() === step));
  const name = match(step, Object.keys(fields)) ?? (isNew ? step : undefined);
  if (name !== undefined)
    return { ...fields, [name]: deeper(Object.hasOwn(fields, name) ? fields[name]! : 0, rest, into(at, name)) };
  const fix = isCard ? ` To add a card, write ${at.asked}: { ${step}: 1 }` : "";
  problems.add(at.key, `${at.asked} has no "${step}". ${advice(step, Object.keys(fields))}${fix}`);
  return current;
}
