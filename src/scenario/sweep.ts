import { fold } from "../words/names.ts";
import type { Param, Setting } from "../model/params.ts";
import type { Draft } from "./draft.ts";
import type { Problems } from "./problems.ts";
import { readRows, rowsRequest } from "./rows.ts";
import { type Entry, inline, type Mapping, numberWord, type Typed, type Word } from "./typed.ts";
import { flagIn, numberIn, type NumberRules, readEntries, readKeys, readNumber } from "./words.ts";

export type SweepValue = number | boolean | string;

/** One swept path. Its values are made on demand, as a range may be far too long to list. */
export interface Axis {
  key: Word;
  /** In its proper spelling. */
  path: string;
  param: Param;
  length: number;
  at(index: number): Typed;
  /** `--set` left it one value. */
  pinned?: boolean;
}

const RANGE_KEYS = ["from", "to", "step"] as const;
const FORMS = "[0, 100, 200] or { from: 0, to: 600, step: 100 }";

function isRange({ entries }: Mapping): boolean {
  return entries.some(({ key }) => RANGE_KEYS.some((name) => name === fold(key.text)));
}

/** `player: { skill: [10, 15] }` is `player.skill: [10, 15]`. */
function flatten({ key, value }: Entry): Entry[] {
  if (value.kind !== "mapping" || value.entries.length === 0 || isRange(value) || rowsRequest(value))
    return [{ key, value }];
  return value.entries.flatMap((inner) =>
    flatten({ ...inner, key: { ...inner.key, text: `${key.text}.${inner.key.text}` } }),
  );
}

export function unitOf(param: Param): string | undefined {
  return param.kind === "number" || param.kind === "hook" ? param.unit : undefined;
}

function readRange(
  range: Mapping,
  path: string,
  param: Param,
  problems: Problems,
): Pick<Axis, "length" | "at"> | undefined {
  const given = readKeys(range.entries, "part of a range", RANGE_KEYS, problems);
  if (!given.from || !given.to)
    return problems.add(range, `A range needs both "from" and "to", as in { from: 0, to: 10 }.`);
  if (param.kind !== "number" && param.kind !== "hook") {
    return problems.add(range, `${path} isn't a number, so it can't have a range. List its values in [ ].`);
  }
  const rules: NumberRules = { whole: param.kind === "number" && param.whole, unit: param.unit };
  const read = (name: (typeof RANGE_KEYS)[number]) =>
    readNumber(given[name]!, `"${name}" for ${path}`, rules, problems);
  const [from, to, step] = [read("from"), read("to"), given.step ? read("step") : 1];
  if (from === undefined || to === undefined || step === undefined) return undefined;
  if (step === 0 || (to - from) * step < 0) {
    return problems.add(given.step ?? range, `Steps of ${step} from ${from} never reach ${to}.`);
  }
  // Rounding to the digits that the ends can have makes 0 to 0.3 by 0.1 end on 0.3, and pass through 0 exactly.
  const largest = Math.max(Math.abs(from), Math.abs(to), Math.abs(step));
  const decimals = Math.min(100, Math.max(0, 13 - Math.floor(Math.log10(largest))));
  return {
    length: Math.floor((to - from) / step + 1e-9) + 1,
    at: (index) => numberWord(Number((from + index * step).toFixed(decimals)) + 0, range.place),
  };
}

/** `draft` is a case to look the paths up in. */
export function readSweep(typed: Typed | undefined, draft: Draft): Axis[] {
  const { problems } = draft;
  const entries = typed ? readEntries(typed, "sweep", "{ lawyer_fee: [0, 100, 200] }", problems) : [];
  return entries.flatMap(flatten).flatMap(({ key, value }): Axis | Axis[] => {
    const found = draft.lookUp(key);
    if (!found) return [];
    const { path, param } = found;
    if (value.kind === "list" && value.items.length > 0) {
      return { key, path, param, length: value.items.length, at: (index) => value.items[index]! };
    }
    const request = rowsRequest(value);
    if (request) {
      readKeys(request.others, "part of a sweep over rows", ["rows", "where"], problems);
      const rows = readRows(request, draft, found);
      return rows ? { key, path, param, length: rows.length, at: (index) => rows[index]!.value } : [];
    }
    if (value.kind !== "mapping") return problems.add(value, `To sweep ${path}, give its values as ${FORMS}.`) ?? [];
    const range = readRange(value, path, param, problems);
    return range ? { key, path, param, ...range } : [];
  });
}

/** A swept value as results show it. `setting` is what the model made of `typed`. */
export function sweepValue({ param }: Axis, typed: Typed, setting: Setting | undefined): SweepValue {
  if (setting === null) return "none";
  if (typeof setting === "object" || setting === undefined) return inline(typed);
  if (param.kind !== "hook" || typeof setting !== "string") return setting;
  const number = numberIn(setting, {});
  if (typeof number === "number") return number;
  return flagIn(setting) ?? setting.trim().replace(/^"([^"]*)"$/, "$1");
}
