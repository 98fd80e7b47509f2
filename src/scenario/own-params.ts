// `params`, `tables` and `decks`: the names that a scenario declares for itself.
import { fold, match, nearest } from "../words/names.ts";
import { parse } from "../language/syntax/parse.ts";
import { MAX_TAKES } from "../language/script.ts";
import { nodesIn } from "../language/syntax/tree.ts";
import type { Fields, Param } from "../model/params.ts";
import { hasDice } from "./data.ts";
import { declareTable } from "./own-tables.ts";
import type { Problems } from "./problems.ts";
import type { TableFiles } from "./table-files.ts";
import { bare, type Entry, isEmpty, type Typed } from "./typed.ts";
import {
  itemsOf,
  numberIn,
  plainFlag,
  readEntries,
  readKeys,
  readName,
  readNumber,
  readText,
  readWord,
} from "./words.ts";

export interface Declared {
  params: Fields;
  /** Their values, to be laid on as any setting is. */
  values: Entry[];
}

const SECTIONS = {
  params: "{ hp: 20, damage: { formula: d8 + 2 } }",
  tables: "{ weather: { 1-4: sun, 5-6: rain } }",
  decks: "{ fortune: [0, 1, 1, 2] }",
} as const;
const PARTS = ["default", "formula", "takes", "min", "max", "unit", "about"] as const;
const MOST_DECLARED = 1000;

function isFormula(text: string, names: ReadonlySet<string>): boolean {
  const nodes = nodesIn(parse(text).tree);
  const known = nodes.every((node) => node.kind !== "name" || names.has(fold(node.name)));
  // A dice term with a slip in it is better refused than taken for text.
  return hasDice(text) || /^\d*d\d+\b/i.test(text) || (nodes.length > 1 && known);
}

/** A number is held as a hook, so that a variant can make it a roll. */
function kindOf(value: Typed, names: ReadonlySet<string>): Param {
  if (value.kind !== "word") return { kind: "data", about: "" };
  const text = bare(value);
  if (value.number !== undefined || numberIn(text, {}) !== undefined || isFormula(text, names)) {
    const unit = /^-?\$/.test(text) ? "$" : /^[\d.]+ ?%$/.test(text) ? "%" : undefined;
    return { kind: "hook", gives: "outcome", sees: [], takes: [], default: "0", about: "", unit };
  }
  if (!value.quoted && plainFlag(text) !== undefined) return { kind: "flag", default: false, about: "" };
  return { kind: "text", default: "", about: "" };
}

function readTakes(typed: Typed, problems: Problems): string[] {
  const takes = itemsOf(typed).flatMap((item) => {
    const given = readWord(item, "takes", "a list of names", problems);
    return (given && readName(given, "what a hook takes", problems)) ?? [];
  });
  if (takes.length > MAX_TAKES || new Set(takes.map(fold)).size < takes.length)
    return problems.add(typed, `takes can list ${MAX_TAKES} names at most, and none twice.`) ?? [];
  return takes;
}

/** `{ formla: d8 }` would be a record with one field. */
function checkSpelling(name: string, entries: readonly Entry[], problems: Problems): void {
  const [only, other] = entries.filter(({ key }) => match(key.text, PARTS) === undefined);
  const meant = only && !other && only.key.text.length > 5 && nearest(only.key.text, ["formula", "default"]);
  if (!meant) return;
  const isRoll = only.value.kind === "word" && !only.value.quoted && hasDice(only.value.text);
  (isRoll ? problems : problems.warnings).add(
    only.key,
    `This makes ${name} a record with a field called "${only.key.text}". Did you mean "${meant}"?`,
  );
}

function declareParam(
  name: string,
  { key, value }: Entry,
  names: ReadonlySet<string>,
  problems: Problems,
): [Param, Typed] {
  const marks = new Set(["default", "formula", "takes"]);
  if (value.kind !== "mapping" || !value.entries.some((entry) => marks.has(fold(entry.key.text)))) {
    if (value.kind === "mapping") checkSpelling(name, value.entries, problems);
    return [kindOf(value, names), value];
  }
  const parts = readKeys(value.entries, "part of a parameter", PARTS, problems);
  const given = parts.formula ?? parts.default;
  if (!given || (parts.formula && parts.default)) problems.add(key, `${name} needs either a default or a formula.`);
  const held = given ?? { kind: "word", text: "0" };
  const [about = "", typedUnit] = (["about", "unit"] as const).map(
    (part) => parts[part] && readText(parts[part], part, problems),
  );
  const guessed = kindOf(held, names);
  const unit = typedUnit ?? (guessed.kind === "hook" ? guessed.unit : undefined);
  if (parts.min ?? parts.max) {
    if (parts.formula ?? parts.takes)
      problems.add(key, `${name} is a hook, so it can't have a min or max. Use clamp() in its formula.`);
    const [min, max] = (["min", "max"] as const).map(
      (end) => parts[end] && readNumber(parts[end], end, { unit }, problems),
    );
    return [{ kind: "number", unlimited: false, default: min ?? max ?? 0, min, max, unit, about }, held];
  }
  if (!parts.formula && !parts.takes)
    return [guessed.kind === "hook" ? { ...guessed, unit, about } : { ...guessed, about }, held];
  const takes = parts.takes ? readTakes(parts.takes, problems) : [];
  return [{ kind: "hook", gives: "outcome", sees: [], takes, default: "0", unit, about }, held];
}

/** `taken` is the parameters of the model that they stand beside, if there is one. */
export function readDeclared(
  parts: Partial<Record<keyof typeof SECTIONS, Typed>>,
  taken: Fields,
  files: TableFiles,
  problems: Problems,
): Declared {
  const all = Object.entries(SECTIONS).flatMap(([section, example]) => {
    const typed = parts[section as keyof typeof SECTIONS];
    return (typed ? readEntries(typed, section, example, problems) : []).map((entry) => ({ section, entry }));
  });
  if (all.length > MOST_DECLARED)
    problems.stop(all[MOST_DECLARED]!.entry.key, "A scenario can declare 1,000 parameters, tables and decks at most.");
  const names = new Set([...Object.keys(taken), ...all.map(({ entry }) => entry.key.text)].map(fold));
  const reserved = Object.keys(taken).filter((name) => !taken[name]!.added);
  const params = new Map<string, Param>();
  const values: Entry[] = [];
  for (const { section, entry } of all) {
    const { key, value } = entry;
    const name = readName(key, `a ${section === "params" ? "parameter" : section.slice(0, -1)}`, problems);
    if (name === undefined) continue;
    if (match(name, reserved)) problems.add(key, `The model already has ${name}. To change it, put it under set.`);
    else if (match(name, [...params.keys()])) problems.add(key, `${name} is declared twice. Rename one of the two.`);
    else if (fold(name) === "with") problems.add(key, '"with" stacks variants, so it can\'t name a parameter.');
    else if (isEmpty(value)) problems.stop(key, `${name} is empty. Give it a value, or indent its parts under it.`);
    else {
      const [param, held] =
        section === "params"
          ? declareParam(name, entry, names, problems)
          : section === "tables"
            ? declareTable(name, entry, names, files, problems)
            : [{ kind: "deck", about: "" } as const, value];
      params.set(name, Object.assign({}, param, { own: true }));
      values.push({ key, value: held });
    }
  }
  return { params: Object.fromEntries(params), values };
}
