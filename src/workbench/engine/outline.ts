// What the form and the text's completion need to know of a scenario. It is plain data, made off the page's own thread.
import { parseProgram } from "../../anydice/parse.ts";
import { isAnyDice } from "../../anydice/recognise.ts";
import { BY_NAME, functionNames, signatureOf } from "../../language/library/index.ts";
import { SeededBox } from "../../chance/seeded-box.ts";
import { match } from "../../words/names.ts";
import type { Model } from "../../model/model.ts";
import { type NamedOutcome, readyCase } from "../../model/ready-case.ts";
import { describeQuestions } from "../../questions/registry.ts";
import { announcedManual, endManual, type EventsInfo, eventsManual } from "../../report/events-manual.ts";
import { scenarioSchema } from "../../report/schema.ts";
import { ProgramParams } from "../../scenario/anydice/params.ts";
import { Draft } from "../../scenario/draft.ts";
import { fromYaml } from "../../scenario/from-yaml.ts";
import { KITS } from "../../scenario/kits.ts";
import { withHomebrew } from "../../scenario/own-model.ts";
import { type Declared, readDeclared } from "../../scenario/own-params.ts";
import { PLAYERS_KEY, seatPlayers } from "../../scenario/players.ts";
import { Problems } from "../../scenario/problems.ts";
import { rowsRequest } from "../../scenario/rows.ts";
import { type Opener, TableFiles } from "../../scenario/table-files.ts";
import { isEmpty, type Typed, word } from "../../scenario/typed.ts";
import { withUsed } from "../../scenario/use.ts";
import { LONGEST_EDITED, type Value } from "../editor/quoting.ts";
import { type Field, fieldsOf } from "./fields.ts";
import { type WrittenPlayer, writtenPlayers } from "./players.ts";
import { openerFor } from "./read-work.ts";
import { entriesOf, flattened, type Nested, nestedOf, partOf, sizeOf, type Written, writtenOf } from "./written.ts";

export interface Named {
  name: string;
  about: string;
}

export interface Setting extends Written {
  /** As it is typed. */
  path: string;
}

export interface Sweep extends Setting {
  /** Its first value, where the text gives one. */
  first: Value;
  range?: Record<"from" | "to" | "step", string>;
}

export interface Outline {
  /** Where it is unreadable or too long, there are only `keys`, `functions`, `models` and `questions`. */
  isReadable: boolean;
  isTooLong: boolean;
  /** It is an AnyDice program with no scenario around it, and so has no form. */
  isBareProgram: boolean;
  keys: Named[];
  functions: Named[];
  models: (Named & { isKit: boolean })[];
  questions: ReturnType<typeof describeQuestions>;
  /** What the scenario has for each question, and for `against` and `use`. */
  written: Record<string, Nested | undefined>;
  title: string;
  model?: string | undefined;
  hasScript: boolean;
  /** Its text has a call of choose(). */
  chooses: boolean;
  players: WrittenPlayer[];
  fields: Field[];
  /** One with `ofRows` is no variant, but a line that asks for one for each row of a table. */
  variants: { name: string; settings: Setting[]; ofRows?: string | undefined }[];
  sweeps: Sweep[];
  /** The path that `solve` varies. */
  solved?: string | undefined;
  outcomes: Named[];
  events?: EventsInfo | undefined;
  /** What a question can be about: each flag, number and value of a category, and whether it is a chance. */
  measures: { name: string; isChance: boolean }[];
}

const wordIn = (typed: Typed | undefined): string | undefined => (typed?.kind === "word" ? typed.text : undefined);

function sweepsOf(typed: Typed | undefined): Sweep[] {
  const isRange = (value: Typed) => ["from", "to", "step"].some((end) => partOf(value, end));
  return flattened(typed, (_, value) => isRange(value) || rowsRequest(value) !== undefined).map(([path, value]) => {
    const [from = "", to = "", step = ""] = ["from", "to", "step"].map((end) => wordIn(partOf(value, end)));
    const first = nestedOf(value)?.items?.[0] ?? from;
    return { path, first, ...writtenOf(value), ...(isRange(value) && { range: { from, to, step } }) };
  });
}

function variantsOf(root: Typed, isWhole: (path: string) => boolean): Outline["variants"] {
  const request = rowsRequest(partOf(root, "variants"));
  return entriesOf(partOf(root, "variants")).map((entry) => ({
    name: entry.key.text.trim(),
    settings: flattened(entry.value, isWhole).map(([path, typed]) => ({ path, ...writtenOf(typed) })),
    ...(request && !request.others.includes(entry) && { ofRows: wordIn(entry.value) }),
  }));
}

/** What can be had from the text alone. */
function asWritten(root: Typed, { models, questions }: Outline): Partial<Outline> {
  const part = (name: string) => partOf(root, name);
  const model = wordIn(part("model"));
  const derived = entriesOf(part("derive")).map(({ key }) => key.text);
  return {
    isReadable: true,
    title: wordIn(part("title")) ?? "",
    model:
      model &&
      (match(
        model,
        models.map(({ name }) => name),
      ) ??
        model),
    hasScript: (part("script") ?? part("anydice")) !== undefined,
    players: writtenPlayers(part(PLAYERS_KEY)),
    variants: variantsOf(root, () => false),
    sweeps: sweepsOf(part("sweep")),
    solved: wordIn(partOf(part("solve"), "vary")),
    outcomes: derived.map((name) => ({ name, about: "" })),
    measures: derived.map((name) => ({ name, isChance: false })),
    written: Object.fromEntries(
      [...questions.map(({ key }) => key), "against", "use"].map((key) => [key, nestedOf(part(key))]),
    ),
  };
}

function declaredIn(whole: Typed, base: Model | undefined, files: TableFiles): Declared {
  const [params, decks, program] = ["params", "decks", "anydice"].map((name) => partOf(whole, name));
  if (program?.kind === "word") {
    const { fields, values } = new ProgramParams(params, program.text, parseProgram(program.text), new Problems());
    return { params: fields, values: [...values] };
  }
  const declare = (tables?: Typed) =>
    readDeclared({ params, decks, tables }, base?.params ?? {}, files, new Problems());
  // A table that can't be read mustn't take the other parameters out of the form.
  return attempt(() => declare(partOf(whole, "tables"))) ?? attempt(declare) ?? { params: {}, values: [] };
}

function addOutcomes(
  outline: Outline,
  outcomes: readonly (Named & Pick<NamedOutcome, "kind" | "values" | "along">)[],
): void {
  const measures = outcomes.flatMap(({ name, kind, values, along }) => {
    const names = along ? [] : (values?.map((value) => `${name}.${value}`) ?? [name]);
    return names.map((one) => ({ name: one, isChance: kind !== "number" }));
  });
  outline.outcomes.unshift(...outcomes.map(({ name, about }) => ({ name, about })));
  outline.measures.push(...measures);
}

/** Fills the outline in step by step, so that an error leaves all that came before it. */
function fill(outline: Outline, root: Typed, open: Opener, models: readonly Model[]): void {
  Object.assign(outline, asWritten(root, outline));
  if (root.kind !== "mapping") return;
  const problems = new Problems();
  const files = new TableFiles(open, problems);
  const { root: whole = root, scripts = [], sets = [] } = attempt(() => withUsed(root, files, problems)) ?? {};
  const base = models.find(({ id }) => match(wordIn(partOf(whole, "model")) ?? "", [id]));
  outline.events = base?.events && eventsManual(base.events);
  const own = declaredIn(whole, base, files);
  const params = { ...base?.params, ...own.params };
  const draft = new Draft(params, problems, undefined, undefined, files);
  for (const layer of [own.values, ...sets]) draft.apply(layer, { kind: "set" });
  const players = partOf(whole, PLAYERS_KEY);
  if (players) attempt(() => seatPlayers(draft, players));
  const declared = draft.settings;
  attempt(() => draft.apply(entriesOf(partOf(root, "set")), { kind: "set" }));
  outline.fields = fieldsOf(params, declared, draft.settings, root);
  outline.variants = variantsOf(root, (path) => /^(table|list|deck)$/.test(draft.lookUp(word(path))?.param.kind ?? ""));

  if (partOf(whole, "anydice")) return addOutcomes(outline, [{ name: "result", about: "", kind: "number" }]);
  const used = scripts.map(({ text }, i) => ({ path: `script ${i}`, formula: text }));
  const homebrew = { params: own.params, script: wordIn(partOf(whole, "script")), used };
  const model = base && own.values.length + used.length === 0 ? base : withHomebrew(base, homebrew, models);
  outline.events ??= announcedManual(model.own?.script.announcements() ?? []);
  const { outcomes } = readyCase(model, draft.settings, { derive: [] }, new SeededBox(""));
  addOutcomes(outline, outcomes);
  outline.events.on.push(endManual(outcomes));
}

export function modelsAndKits(models: readonly Model[]): Outline["models"] {
  return [
    ...models.map(({ id, about }) => ({ name: id, about, isKit: false })),
    ...KITS.map(({ name, about }) => ({ name, about, isKit: true })),
  ];
}

/** What is wrong with a scenario is told by its problems, not by its outline. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** It never throws: of a scenario with errors it gives what can be had. `files` are table files, by name. */
export function outlineOf(text: string, files: Readonly<Record<string, string>>, models: readonly Model[]): Outline {
  const keys = Object.entries(scenarioSchema([]).properties as Record<string, { description?: string }>);
  const outline: Outline = {
    isReadable: false,
    isTooLong: text.length > LONGEST_EDITED,
    isBareProgram: isAnyDice(text),
    functions: functionNames().map((name) => ({
      name,
      about: BY_NAME.get(name)?.map(signatureOf).join(" or ") ?? "function",
    })),
    keys: keys.map(([name, { description = "" }]) => ({ name, about: description })),
    models: modelsAndKits(models),
    title: "",
    hasScript: false,
    chooses: /^[^#\n]*\bchoose\(/im.test(text),
    players: [],
    fields: [],
    variants: [],
    sweeps: [],
    outcomes: [],
    measures: [],
    questions: describeQuestions(),
    written: {},
  };
  if (outline.isTooLong || outline.isBareProgram) return outline;
  const root = attempt(() => fromYaml({ name: "scenario", text, isFile: true }, new Problems()));
  if (root && sizeOf(root) > LONGEST_EDITED) return { ...outline, isTooLong: true };
  if (root && (root.kind === "mapping" || isEmpty(root))) attempt(() => fill(outline, root, openerFor(files), models));
  return outline;
}
