// A case's settings while the layers of a scenario are laid over the defaults.
import { advice, match } from "../words/names.ts";
import { counted, listOut } from "../words/lists.ts";
import { HOUSE_RULES } from "../model/events.ts";
import {
  defaultsOf,
  type Fields,
  type Param,
  type ParamOf,
  pathTo,
  type RowSetting,
  type Setting,
  type Settings,
} from "../model/params.ts";
import { PLAYERS } from "../model/players.ts";
import { type Arrival, type Cursor, into } from "./cursor.ts";
import { followData, merges, readData } from "./data.ts";
import { isListed, readListedDeck } from "./deck-files.ts";
import { isFixedFormula, settleFormulas } from "./fixed-formulas.ts";
import { HOUSE_RULES_KEY, HouseRules, isHouseRules } from "./house-rules.ts";
import { type Layer, Origins } from "./origins.ts";
import { isForPlayers, PLAYERS_KEY, playersRoot, PLAYS, readPlays } from "./players.ts";
import { Problems } from "./problems.ts";
import { TableFiles } from "./table-files.ts";
import { editTable, readTable } from "./tables.ts";
import { type Entry, isEmpty, type Typed, word, type Word } from "./typed.ts";
import { readValue } from "./values.ts";
import { itemsOf, readEntries } from "./words.ts";

export class Draft {
  settings: Settings;
  /** Left out while combinations are only being counted. */
  readonly origins: Origins | undefined;
  readonly problems: Problems;
  readonly files: TableFiles;
  private readonly root: ParamOf<"group">;
  /** What is wrong with its formulas. A later setting may mend that, so it is told only of a finished case. */
  unsettled: Problems | undefined;
  houseRules = new HouseRules();
  private layer: Layer = { kind: "set" };
  /** The numbers that are written as formulas, by path. */
  private formulas = new Map<string, Word>();

  constructor(
    params: Fields,
    problems: Problems,
    settings = defaultsOf(params),
    origins: Origins | null = new Origins(),
    files = new TableFiles(undefined, problems),
  ) {
    this.files = files;
    this.root = { kind: "group", fields: params, about: "" };
    this.problems = problems;
    this.settings = settings;
    this.origins = origins ?? undefined;
  }

  get params(): Fields {
    return this.root.fields;
  }

  get hasFormulas(): boolean {
    return this.formulas.size > 0;
  }

  copy(tracked = true): Draft {
    const copy = new Draft(
      this.root.fields,
      this.problems,
      this.settings,
      (tracked && this.origins?.copy()) || null,
      this.files,
    );
    copy.formulas = new Map(this.formulas);
    copy.unsettled = this.unsettled;
    copy.houseRules = this.houseRules;
    return copy;
  }

  apply(entries: readonly Entry[], layer: Layer): this {
    this.layer = layer;
    for (const entry of entries) {
      if (isHouseRules(entry.key, this.params)) {
        this.stack(entry);
        continue;
      }
      const before = this.problems.count;
      const [root, current] = this.rootFor(entry);
      const changed = this.applyEntry(root, current, entry, { path: "", asked: "", key: entry.key }) as Settings;
      this.settings = root === this.root ? changed : { ...this.settings, [PLAYERS]: changed[PLAYERS_KEY]! };
      if (this.problems.count > before) this.origins?.spoil(entry.key.text);
    }
    this.unsettled = this.hasFormulas ? this.settle() : undefined;
    return this;
  }

  /** Where a path starts from, and what that holds. */
  private rootFor(entry: Pick<Entry, "key">): [Param, Settings] {
    const { settings } = this;
    if (!isForPlayers(entry, this.params, settings)) return [this.root, settings];
    return [playersRoot(settings), { [PLAYERS_KEY]: settings[PLAYERS]! }];
  }

  private stack({ key, value }: Entry): void {
    for (const { path, rule } of this.houseRules.read(value, this.problems)) {
      const earlier = (this.settings[HOUSE_RULES] ?? []) as readonly Settings[];
      if (earlier.some((other) => other.path === path)) continue;
      this.settings = { ...this.settings, [HOUSE_RULES]: [...earlier, { path, formula: rule.text }] };
      this.origins?.write({ path, asked: path, key }, rule, this.layer, false, this.problems);
    }
  }

  private settle(): Problems {
    const problems = new Problems();
    const scratch = new Draft(this.params, problems, this.settings, null, this.files);
    scratch.houseRules = this.houseRules;
    settleFormulas(this.formulas, this.params, this.settings, problems, (path, value) => {
      const key = word(path, value.place);
      return (this.settings = scratch.apply([{ key, value }], this.layer).settings);
    });
    return problems;
  }

  /** Has the number at `path` worked out once every parameter is known. */
  defer(path: string, formula: Word): void {
    this.formulas.set(path, formula);
  }

  /** The parameter that a path leads to, its proper spelling, and what it holds. */
  lookUp(key: Word): { param: Param; path: string; setting: Setting | undefined } | undefined {
    if (isHouseRules(key, this.params))
      return { param: { kind: "text", about: "" }, path: HOUSE_RULES_KEY, setting: undefined };
    let found: ReturnType<Draft["lookUp"]>;
    this.follow(...this.rootFor({ key }), key.text.split("."), { path: "", asked: "", key }, (param, setting, at) => {
      found = { param, path: at.asked, setting };
      return setting;
    });
    return found;
  }

  applyEntry(param: Param, current: Setting, { key, value }: Entry, at: Cursor): Setting {
    const arrive: Arrival = (target, held, end) => this.read(target, held, value, end);
    return this.follow(param, current, key.text.split("."), { ...at, key, value }, arrive) ?? current;
  }

  /** Walks down a path, and gives the setting with whatever `arrive` changed. Undefined means no change; null is an empty cell. */
  follow(
    param: Param,
    current: Setting | undefined,
    steps: string[],
    at: Cursor,
    arrive: Arrival,
  ): Setting | undefined {
    const [step, ...rest] = steps;
    if (step === undefined) return arrive(param, current, at);
    if (param.kind === "group") return this.followField(param.fields, current as Settings, step, rest, at, arrive);
    if (param.kind === "list") return this.followItem(param, current as readonly Setting[], steps, at, arrive);
    if (param.kind === "table") return editTable(this, param, current as readonly RowSetting[], steps, at, arrive);
    if (param.kind === "data" || param.kind === "deck") return followData(this, param, current!, steps, at, arrive);
    this.problems.add(at.key, `${at.asked} is a single value, so it has no part "${step}".`);
    return current;
  }

  /** The setting that `typed` makes of `current`: a list or table replaces it, and a mapping merges into it. */
  read(param: Param, current: Setting | undefined, typed: Typed, at: Cursor): Setting | undefined {
    if (param.kind === "group") {
      const example = `{ ${Object.keys(param.fields)
        .slice(0, 2)
        .map((name) => `${name}: …`)
        .join(", ")} }`;
      const entries = readEntries(typed, at.asked, example, this.problems);
      if (isEmpty(typed))
        this.problems.add(at.key, `${at.asked} is empty. Indent its settings under it, or remove it.`);
      return entries.reduce<Setting>(
        (held, entry) => this.applyEntry(param, held, entry, at),
        current ?? defaultsOf(param.fields),
      );
    }
    const isData = param.kind === "data" || param.kind === "deck";
    const listed = param.kind === "deck" && !at.path.includes(".") && isListed(typed, this.files);
    if (isData && !listed && typed.kind === "mapping" && merges(param, current, typed))
      return typed.entries.reduce<Setting>((held, entry) => this.applyEntry(param, held, entry, at), current!);
    this.origins?.write(
      at,
      typed,
      this.layer,
      isData || param.kind === "list" || param.kind === "table",
      this.problems,
    );
    for (const path of this.formulas.keys()) if (`${path}.`.startsWith(`${at.path}.`)) this.formulas.delete(path);
    if (listed) return readListedDeck(typed, at.path, this.files, this.problems) ?? current ?? [];
    if (param.kind === "data" || param.kind === "deck")
      return readData(this, param, current, typed, at) ?? current ?? [];
    if (param.kind === "number" && isFixedFormula(typed, this.params)) {
      this.defer(at.path, typed);
      return current ?? param.min ?? 0;
    }
    if (param === PLAYS) return readPlays(typed, at.asked, this.problems);
    if (param.kind === "list") return this.readList(param, typed, at);
    if (param.kind === "table") return readTable(this, param, typed, at);
    return readValue(param, typed, at.asked, this.settings, this.problems);
  }

  private followField(
    fields: Fields,
    current: Settings,
    step: string,
    rest: string[],
    at: Cursor,
    arrive: Arrival,
  ): Settings {
    const name = match(step, Object.keys(fields)) ?? match(step.replace(/(?<=^m..imi)se$/i, "ze"), Object.keys(fields));
    if (name === undefined) {
      this.problems.add(at.key, unknownField(fields, step, at.asked));
      return current;
    }
    const changed = this.follow(fields[name]!, current[name], rest, into(at, name), arrive);
    return changed === undefined ? current : { ...current, [name]: changed };
  }

  private followItem(
    list: ParamOf<"list">,
    items: readonly Setting[],
    steps: string[],
    at: Cursor,
    arrive: Arrival,
  ): Setting {
    const numbered = /^\s*-?\d+\s*$/.test(steps[0]!);
    const wanted = Number(steps[0]);
    if (items.length === 0 || (numbered && (wanted < 1 || wanted > items.length))) {
      const fix = items.length === 0 ? `Give it a list first: ${at.asked}: [ … ]` : "They count from 1.";
      this.problems.add(
        at.key,
        `${at.asked} has ${counted(items.length, list.noun)}, so there is no ${at.key.text}. ${fix}`,
      );
      return items;
    }
    return items.map((item, i) => {
      if (numbered && i + 1 !== wanted) return item;
      const cursor = numbered ? into(at, i + 1) : { ...at, path: pathTo(at.path, i + 1), broad: true };
      return this.follow(list.item, item, numbered ? steps.slice(1) : steps, cursor, arrive) ?? item;
    });
  }

  private readList({ item, min, max, noun }: ParamOf<"list">, typed: Typed, at: Cursor): Setting | undefined {
    if (isEmpty(typed)) return this.problems.add(at.key, `${at.asked} is empty. For no ${noun}s, write [].`);
    const items = itemsOf(typed);
    if (items.length < min) return this.problems.add(typed, `${at.asked} needs at least ${counted(min, noun)}.`);
    if (items.length > max) return this.problems.add(typed, `${at.asked} can have ${counted(max, noun)} at most.`);
    return items.flatMap((given, i) => this.read(item, undefined, given, into(at, i + 1)) ?? []);
  }
}

function unknownField(fields: Fields, step: string, holder: string): string {
  const within = Object.entries(fields).flatMap(([name, param]) => {
    const held = param.kind === "list" ? param.item : param;
    const field = held.kind === "group" ? match(step, Object.keys(held.fields)) : undefined;
    return field === undefined ? [] : [`"${pathTo(name, field)}"`];
  });
  const fix = within.length > 0 ? `Did you mean ${listOut(within, "or")}?` : advice(step, Object.keys(fields));
  return `${holder === "" ? "There is no parameter" : `${holder} has no`} "${step.trim()}". ${fix}`;
}
