// What could be typed next. It goes by indents and brackets, as half-typed YAML has no tree to go by.
import type { Completion } from "@codemirror/autocomplete";
import { fold } from "../../language/names.ts";
import type { Named, Outline } from "../engine/outline.ts";
import { everyField, fieldFinder } from "./controls.ts";
import { KEYWORDS } from "./script-marks.ts";

const PARTS: Record<string, string> = {
  solve: "vary from to step target minimize maximize first",
  sensitivity: "outcome vary by",
  matchups: "seats wins entrants",
  audit: "budget items prices maximize minimize",
  charts: "kind outcome x by",
};
const WORDS: Record<string, string> = {
  method: "auto sample exact",
  kind: "distribution at-least at-most line heatmap difference",
};
const BY_OUTCOME = new Set(["precision", "tolerance", "goal", "expect", "target"]);
const OF_OUTCOMES = new Set(["report", "sensitivity", "outcome", "minimize", "maximize", "wins"]);
const OF_PATHS = new Set(["vary", "seats", "x", "by"]);
const KEY = /^ *(?:- +)?([^\s#:[{][^#:]*):(?:\s|$)/;

/** The keys that lead to the end of this text, and whether a key comes next. Nothing within a comment. */
function placeOf(before: string): { keys: string[]; isKey: boolean } | undefined {
  const lines = before.split("\n");
  const line = lines.pop()!;
  if (/(^|\s)#/.test(line)) return undefined;
  const keys: string[] = [];
  let depth = line.search(/\S|$/) + Number(/^ *- /.test(line));
  for (const above of lines.toReversed()) {
    const indent = above.search(/[^\s-]/);
    if (indent < 0 || indent >= depth || above[indent] === "#") continue;
    keys.unshift(KEY.exec(above)?.[1] ?? "");
    depth = indent;
  }
  const open: { bracket: string; key?: string | undefined }[] = [{ bracket: /^ *- [^:]*$/.test(line) ? "[" : "" }];
  for (const [token] of line.replace(/^ *- /, "").matchAll(/[[\]{},]|[^[\]{},:]+(?::(?=\s))?/g)) {
    const inner = open.at(-1)!;
    if (token === "{" || token === "[") open.push({ bracket: token });
    else if (token === "}" || token === "]") open.length = Math.max(1, open.length - 1);
    else if (token === "," && inner.bracket === "{") inner.key = undefined;
    else if (token.endsWith(":")) inner.key ??= token.slice(0, -1);
  }
  const { bracket, key } = open.at(-1)!;
  return {
    keys: [...keys, ...open.flatMap((one) => one.key ?? [])].map(fold),
    isKey: bracket !== "[" && key === undefined,
  };
}

const named = (all: readonly Named[]): Completion[] => all.map(({ name, about }) => ({ label: name, detail: about }));
const words = (all: readonly string[] = []): Completion[] => all.map((label) => ({ label }));
const asKeys = (all: Completion[]): Completion[] => all.map((one) => ({ ...one, apply: `${one.label}: ` }));
const listed = (lists: Record<string, string>, key: string) =>
  words(Object.hasOwn(lists, key) ? lists[key]!.split(" ") : []);

/** `before` is the text up to the cursor, and `typed` the end of it that an option replaces. */
export function completionsAt(before: string, outline: Outline): { typed: string; options: Completion[] } {
  const place = placeOf(before);
  const ending = (pattern: RegExp) => pattern.exec(before.slice(-100))![0];
  const offer = (options: Completion[]) => ({ typed: ending(/[\p{L}\d_./-]*$/u), options });
  if (!place) return offer([]);
  const { keys, isKey } = place;
  const [section = "", last = ""] = [keys[0], keys.at(-1)];
  const outcomes = named(outline.outcomes);
  const paths = (holder = "") =>
    everyField(outline.fields)
      .filter(({ path }) => fold(path).startsWith(holder))
      .map(({ path, about }) => ({ label: path.slice(holder.length), detail: about }));
  const formula = (...more: Completion[]) => ({
    typed: ending(/[\p{L}\d_.]*$/u),
    options: [
      ...more,
      ...paths(),
      ...outline.functions.map((label) => ({ label, detail: "function", apply: `${label}(` })),
    ],
  });

  if (keys.length === 0) return offer(isKey ? asKeys(named(outline.keys)) : []);
  if (section === "script") return formula(...words(KEYWORDS));
  if (section === "model") return offer(named(outline.models));
  if (["derive", "given", "where"].includes(section) || last === "first")
    return isKey || last === "about" || last === "unit" ? offer([]) : formula(...(section === "where" ? [] : outcomes));
  if (section === "params") return isKey || last === "about" || last === "unit" ? offer([]) : formula();
  if (last === "with" || (section === "against" && keys.length === 1 && !isKey))
    return offer(words(outline.variants.map(({ name }) => name)));
  if (["set", "sweep", "against"].includes(section) || (section === "variants" && keys.length > 1)) {
    const path = keys.slice(section === "variants" ? 2 : 1).join(".");
    const field = fieldFinder(outline.fields)(path);
    if (!isKey)
      return field?.kind === "hook"
        ? formula(...words(field.options), ...named(field.sees ?? []))
        : offer(words(field?.options));
    const isRange = section === "sweep" && field && !field.parts;
    return offer(asKeys(isRange ? words(["from", "to", "step"]) : paths(path && `${path}.`)));
  }
  if (isKey) return offer(asKeys(BY_OUTCOME.has(last) ? outcomes : last === "vary" ? paths() : listed(PARTS, last)));
  return offer(OF_OUTCOMES.has(last) ? outcomes : OF_PATHS.has(last) ? paths() : listed(WORDS, last));
}
