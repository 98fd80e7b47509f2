// From what was typed to a checked scenario.
import { SCRIPT } from "../language/scope.ts";
import { fold } from "../words/names.ts";
import { assumptionsOf } from "../model/assumptions.ts";
import type { Model } from "../model/model.ts";
import { readAgainst } from "./against.ts";
import { readAnyDice } from "./anydice/read.ts";
import { type DraftCase, type DraftVariant, expand, MAX_CASES } from "./cases.ts";
import { readCharts, VARIANT } from "./charts.ts";
import { casesOf, type Checker, report } from "./check-cases.ts";
import { Draft } from "./draft.ts";
import { checkLines, HOUSE_RULES_KEY, HouseRules } from "./house-rules.ts";
import { KITS } from "./kits.ts";
import { readWording } from "./labels.ts";
import { Notations } from "./notation.ts";
import { type Overrides, readRunOptions } from "./options.ts";
import type { Layer } from "./origins.ts";
import { mergeOutcomes, readDerive, readReport } from "./outcomes.ts";
import { withHomebrew } from "./own-model.ts";
import { readDeclared } from "./own-params.ts";
import { seatPlayers } from "./players.ts";
import type { Problems } from "./problems.ts";
import { Asking } from "../questions/asking.ts";
import { outcomesAskedOf, QUESTION_KEYS, readQuestions } from "../questions/registry.ts";
import { readVaried } from "../questions/solve/read.ts";
import { readRows, rowsRequest } from "./rows.ts";
import type { Scenario } from "./scenario.ts";
import { type Axis, readSweep, unitOf } from "./sweep.ts";
import { TableFiles } from "./table-files.ts";
import { type Entry, isEmpty, type Typed, word, type Word } from "./typed.ts";
import { TreeLimits } from "./tree-limits.ts";
import { withUsed } from "./use.ts";
import { readVariants, type Variant } from "./variants.ts";
import { Where } from "./where.ts";
import { readChoice, readEntries, readKeys, readText, readWord } from "./words.ts";

export const KEYS = [
  "title",
  "model",
  "script",
  "anydice",
  "notation",
  "use",
  "params",
  "tables",
  "decks",
  "players",
  "seed",
  "method",
  "trials",
  "set",
  "variants",
  "against",
  "sweep",
  "where",
  "derive",
  "given",
  "report",
  "charts",
  "better",
  "labels",
  ...QUESTION_KEYS,
] as const;

/** A scenario's top-level keys. */
export type Parts = Partial<Record<(typeof KEYS)[number], Typed>>;

/** `problems` may already hold some, from reading the text. Throws an InputError with all of them. */
export function readScenario(root: Typed, models: readonly Model[], options: Overrides, problems: Problems): Scenario {
  const example = "A scenario needs a line such as model: boot-hill/court, or a script of its own.";
  if (root.kind !== "mapping")
    problems.stop(root, isEmpty(root) ? `This is empty. ${example}` : `This isn't a scenario. ${example}`);
  const notations = new Notations(options.notation, problems);
  const files = new TableFiles(options.open, problems, notations);
  const gathered = withUsed(root, files, problems);
  const overrides = notations.markOptions(options);
  const parts = readParts(gathered.root.entries, models, problems);
  if (parts.anydice) return readAnyDice(parts, overrides, problems, buildScenario);
  const ids = [...models.map(({ id }) => id), ...KITS.map(({ name }) => name)];
  const script = parts.script && readWord(parts.script, "script", 'its lines, indented under "script: |"', problems);
  if (parts.model && script)
    problems.stop(script, 'Keep either model or script. A script can play a model with play("…").');
  if (!parts.model && !parts.script) problems.add(root.entries[0]?.key, `No model is named. ${example}`);
  const id = parts.model && readChoice(parts.model, "model", ids, problems);
  const base = models.find((known) => known.id === id);
  if (!base && !script) {
    readRunOptions(parts, overrides, problems);
    problems.throwIfAny();
  }
  for (const one of [...gathered.scripts, ...(script ? [script] : [])]) checkLines(one, problems);
  const { params, values } = readDeclared(parts, base?.params ?? {}, files, problems);
  const used = new Map(gathered.scripts.map((one, i) => [`${SCRIPT} ${one.place?.source.name ?? i}`, one]));
  const passages = [...used].map(([path, { text }]) => ({ path, formula: text }));
  const isOwn = script || values.length > 0 || used.size > 0;
  const homebrew = isOwn ? { params, script: script?.text, ...(used.size > 0 && { used: passages }) } : undefined;
  const model = homebrew ? withHomebrew(base, homebrew, models) : base!;
  const start = new Draft(model.params, problems, undefined, undefined, files).apply(values, { kind: "set" });
  if (parts.players) seatPlayers(start, parts.players);
  start.houseRules = new HouseRules([...gathered.sets.flat(), ...gathered.root.entries, ...(overrides.set ?? [])]);
  for (const set of gathered.sets) start.apply(set, { kind: "set" });
  const variants = readVariants(withRows(parts, overrides, start), problems);
  parts.title ??= script && (titleOf(root) ?? titleOf(script));
  return Object.assign(buildScenario(model, parts, variants, overrides, start, used), { homebrew });
}

function titleOf({ place }: Typed): Word | undefined {
  const file = /([^\\/]+)\.\w+$/.exec(place?.source.name ?? "")?.[1];
  return file === undefined ? undefined : word(file);
}

/** `variants`, with a variant for each row that it asks for. */
function withRows({ variants, set }: Parts, { set: options = [] }: Overrides, start: Draft): Typed | undefined {
  const request = rowsRequest(variants);
  if (!request) return variants;
  const draft = start.copy().apply(set?.kind === "mapping" ? set.entries : [], { kind: "set" });
  const rows = readRows(request, draft.apply(options, { kind: "option" })) ?? [];
  const entries = new TreeLimits(start.problems).withoutRepeats([...request.others, ...rows]);
  return { kind: "mapping", entries, place: variants!.place };
}

function readParts(entries: Entry[], models: readonly Model[], problems: Problems): Parts {
  const isKey = ({ key }: Entry) => KEYS.some((known) => known === fold(key.text));
  const isScript = entries.some(({ key }) => ["script", "anydice"].includes(fold(key.text)));
  const isParam = ({ key }: Entry) =>
    !isScript && models.some(({ params }) => Object.hasOwn(params, fold(key.text.split(".")[0]!)));
  const isRules = ({ key }: Entry) => fold(key.text) === HOUSE_RULES_KEY;
  const strays = entries.filter((entry) => !isKey(entry) && (isParam(entry) || isRules(entry)));
  for (const stray of strays) {
    const fix = isRules(stray) ? 'goes under "set:" or a variant' : 'is a parameter, so it goes under "set:"';
    problems.add(stray.key, `${stray.key.text} ${fix}, indented.`);
  }
  return readKeys(
    entries.filter((entry) => !strays.includes(entry)),
    "key",
    KEYS,
    problems,
  );
}

/** Lays `set`, `--set` and each variant over the defaults, and reads the sweep. */
function readLayers(common: Draft, parts: Parts, variants: readonly Variant[], options: readonly Entry[]) {
  const { problems } = common;
  if (variants.length > MAX_CASES) problems.stop(parts.variants, "A scenario can have 10,000 cases at most.");
  if (parts.set) common.apply(readEntries(parts.set, "set", "{ lawyer_fee: 100 }", problems), { kind: "set" });
  const layers = new Map(options.map((entry): [Entry, Layer] => [entry, { kind: "option" }]));
  const withOptions = (entries: readonly Entry[]): DraftVariant[] => {
    const start = entries.reduce((draft, entry) => draft.apply([entry], layers.get(entry)!), common.copy());
    const stack = (draft: Draft, layer: readonly Entry[]) => draft.apply(layer, { kind: "variant" });
    return variants.map(({ name, layers: own }) => ({ name, draft: own.reduce(stack, start.copy()) }));
  };

  // An option on a swept path takes the sweep's place, so it isn't laid on beforehand.
  const unpinned = withOptions(options);
  const first = unpinned[0]!.draft;
  const pins = new Map(options.map((entry) => [entry, first.lookUp(entry.key)?.path]));
  const swept = readSweep(parts.sweep, first);
  const axes = [...swept, ...readVaried(parts.solve, first, swept)].map((axis): Axis => {
    const pin = options.findLast((entry) => pins.get(entry) === axis.path);
    return pin ? { ...axis, length: 1, at: () => pin.value, pinned: true } : axis;
  });
  const others = options.filter((entry) => !axes.some(({ path }) => path === pins.get(entry)));
  const laid = others.length === options.length ? unpinned : withOptions(others);
  for (const entry of others) {
    if (laid.some(({ draft }) => draft.origins?.holds(layers.get(entry)!))) continue;
    problems.warnings.add(
      entry.key,
      `This changes nothing, as every variant, or a later option, sets ${entry.key.text} itself.`,
    );
  }
  return { variants: laid, axes };
}

function readFormulas(parts: Parts, { sought }: Overrides, problems: Problems) {
  const derive = readDerive(parts.derive, problems);
  const own = new Map<string, Entry>(derive.map(({ name, key, typed }) => [`derive.${name}`, { key, value: typed }]));
  const [given, where] = (["given", "where"] as const).map((key) => {
    const typed = parts[key] && readWord(parts[key], key, "a formula", problems);
    if (typed) own.set(key, { key: typed, value: typed });
    return typed?.text;
  });
  if (parts.script?.kind === "word") own.set(SCRIPT, { key: parts.script, value: parts.script });
  if (sought) own.set("sought", { key: sought, value: sought });
  const plain = derive.map(({ name, formula, about, unit }) => ({ name, formula, about, unit }));
  return { additions: { derive: plain, given, sought: sought?.text }, where, own };
}

export function buildScenario(
  model: Model,
  parts: Parts,
  written: readonly Variant[],
  overrides: Overrides,
  start: Draft,
  used: ReadonlyMap<string, Word> = new Map(),
): Scenario {
  const { problems } = start;
  const { warnings } = problems;
  const title = (parts.title && readText(parts.title, "title", problems)) ?? model.about;
  const run = readRunOptions(parts, overrides, problems);
  const { variants, axes } = readLayers(start, parts, written, overrides.set ?? []);
  const { additions, own, where: whereText } = readFormulas(parts, overrides, problems);
  for (const [path, script] of used) own.set(path, { key: script, value: script });
  const checker: Checker = { model, modelPlace: (parts.model ?? parts.script)?.place, additions, own, problems };

  const where = whereText === undefined ? undefined : new Where(whereText, model.params);
  let cases: DraftCase[] = expand({ variants, axes, where, blame: parts.solve ?? parts.sweep ?? parts.variants });
  for (const finding of where?.findings.all ?? []) report(finding, undefined, checker);
  const skippedAll = cases.length === 0;
  if (skippedAll) {
    if (where?.findings.all.every(({ level }) => level === "warning"))
      problems.add(parts.where, "where skips every case, so there is nothing to play.");
    // The rest of the file is still worth checking.
    cases = variants.map(({ name, draft }) => ({ variant: name, point: [], draft }));
  }

  const paths = axes.map(({ path }) => path);
  const { cases: checked, outcomesKnown } = casesOf(cases, paths, checker);
  if (!outcomesKnown) problems.throwIfAny();
  const outcomes = mergeOutcomes(
    checked.map((one) => one.outcomes),
    problems,
  );
  const names = outcomes.map(({ name }) => name);
  const named = parts.report && readReport(parts.report, outcomes, problems);
  if (skippedAll) problems.throwIfAny();
  const comparisons = readAgainst(parts.against, { variants, axes, cases, problems });
  const starts = checked.map((played, i) => ({ played, draft: cases[i]!.draft }));
  const asking = new Asking(checker, starts, outcomes, comparisons);
  const questions = readQuestions(parts, asking);
  const asked = outcomesAskedOf(questions);
  const isNamed = (name: string) => named?.includes(name) || named?.includes(name.replace(/\[.*/, ""));
  const reported = named && [...named, ...asked.filter((name) => !isNamed(name))];
  if (parts.players && ![...checked, ...asking.made].some(({ chooses }) => chooses))
    warnings.add(parts.players, "The players have nothing to decide, as nothing calls choose().");
  const dimensions = [...(variants.length > 1 ? [VARIANT] : []), ...paths];
  const compares = variants.length > 1 || parts.against !== undefined;
  const charts =
    parts.charts &&
    readCharts(parts.charts, { outcomes, dimensions, compared: compares ? (reported ?? names) : [] }, problems);
  const wording = readWording(parts, model, outcomes, variants[0]!.draft, checked);
  problems.throwIfAny();

  return {
    title,
    model,
    ...run,
    additions,
    axes: axes.map(({ path, param }) => ({ path, unit: unitOf(param) })),
    cases: checked,
    questions,
    comparisons,
    outcomes,
    report: reported,
    charts,
    wording,
    assumptions: assumptionsOf(model, [...checked, ...asking.made]),
    warnings: warnings.list(),
    notes: [],
  };
}
