// What the form does to a scenario, each as a function from its text to its new text. Any may throw a Refusal.
import { isMap, isSeq } from "yaml";
import { fold } from "../../words/names.ts";
import type { Field } from "../engine/fields.ts";
import { append, insert, isLines, type Nest, remove, rename, replace, setAside } from "./edits.ts";
import { mappingOf, textOf, type Value } from "./quoting.ts";
import {
  allIn,
  find,
  reach,
  Refusal,
  sectionOf,
  type Spot,
  spotsIn,
  startsWith,
  stepsOf,
  topOf,
  wordOf,
} from "./tree.ts";

export type Change = (text: string) => string;

/** A section that is missing goes after the last of those before it here. Any other goes last. */
const ORDER = [
  "title",
  "model",
  "use",
  "seed",
  "method",
  "trials",
  "params",
  "tables",
  "decks",
  "players",
  "script",
  "set",
  "sweep",
  "variants",
];

const section = (text: string, name: string) => sectionOf(topOf(text), name);
const variantsIn = (text: string) => spotsIn(section(text, "variants"));
const nameOf = ({ key }: Spot) => wordOf(key).trim();
const unnumbered = (steps: readonly string[]) => steps.filter((step) => !/^\d+$/.test(step));

function addSection(text: string, nest: Nest): string {
  const top = topOf(text);
  const place = ORDER.indexOf(nest[0][0]!);
  if (place < 0) return insert(text, top, nest);
  const earlier = new Set(ORDER.slice(0, place));
  return insert(text, top, nest, spotsIn(top).findLastIndex(({ steps }) => earlier.has(steps[0]!)) + 1);
}

function putIn(text: string, from: Spot, steps: readonly string[], value: Value): string {
  const { spot, rest } = reach(from, steps);
  return rest.length === 0 ? replace(text, spot, value) : insert(text, spot, [[rest.join(".")], value]);
}

/** Writes a value at a path, whose first step is a top-level key. */
export function put(text: string, [name, ...steps]: readonly string[], value: Value): string {
  const found = section(text, name!);
  if (found) return putIn(text, found, steps, value);
  return addSection(text, [steps.length === 0 ? [name!] : [name!, steps.join(".")], value]);
}

function removeEach(text: string, next: (top: Spot) => Spot | undefined, depth = 0): string {
  const spot = next(topOf(text));
  return spot ? removeEach(remove(text, spot, depth), next, depth) : text;
}

/** Takes out what is at a path, and what that leaves empty, but for anything within `depth` steps of the top. */
export function takeOut(text: string, path: readonly string[], depth = 0): string {
  return removeEach(text, (top) => find(top, path), depth);
}

/** An empty value takes it out. */
export function putOrTakeOut(text: string, path: readonly string[], value: Value, depth = 0): string {
  return value === "" ? takeOut(text, path, depth) : put(text, path, value);
}

/** `isDefault` takes the setting out, where that has the same effect. */
export function setParam(text: string, path: string, value: Value, isDefault = false): string {
  const steps = path.split(".");
  const whole = ["set", ...stepsOf(path)];
  // A list or table takes the place of whatever was set within it by a path.
  const cleared = removeEach(text, (top) =>
    allIn(sectionOf(top, "set")).find(
      (spot) =>
        spot.above!.steps.length < whole.length && spot.steps.length > whole.length && startsWith(spot.steps, whole),
    ),
  );
  const set = section(cleared, "set");
  const found = find(set, steps);
  const broad = unnumbered(steps).length < steps.length ? find(set, unnumbered(steps)) : undefined;
  if (broad && broad.value !== found?.value)
    return found ? replace(cleared, found, value) : insert(cleared, set!, [[path], value]);
  if (isDefault) return found ? remove(cleared, found) : cleared;
  return put(cleared, ["set", ...steps], value);
}

/** An empty value is the usual one. A parameter that the scenario declares has no usual one. */
export function writeField(text: string, { path, ownPath, usual, kind }: Field, value: Value): string {
  if (ownPath && value === "") throw new Refusal(`${path} needs a value.`);
  if (ownPath) return put(text, ownPath, value);
  const [ours, theirs] = [textOf(value), textOf(usual)];
  const isUsual = ours === "" || ours === theirs || (kind === "number" && Number(ours) === Number(theirs));
  return setParam(text, path, isUsual ? usual : value, isUsual);
}

function itemsAt(text: string, [name, ...steps]: readonly string[]): Spot[] {
  const list = find(section(text, name!), steps);
  return isSeq(list?.value) ? spotsIn(list) : [];
}

/** This and `removeItem` give nothing where the text doesn't write the list out. */
export function addItem(text: string, path: readonly string[], item: Value): string | undefined {
  const last = itemsAt(text, path).at(-1);
  return last && append(text, last, item);
}

export function removeItem(text: string, path: readonly string[], place: number): string | undefined {
  const item = itemsAt(text, path)[place];
  return item && remove(text, item, Infinity);
}

/** `isModels` says that it is a table of the model's, and not one that a scenario or a kit declares. */
export function useTable(text: string, name: string, file: string, isModels: boolean): string {
  const value = mappingOf([["file", file]]);
  const isOwn = !isModels || find(section(text, "tables"), [name]) !== undefined;
  if (!isOwn || find(section(text, "set"), [name])) return setParam(text, name, value);
  return put(setParam(text, name, value, true), ["tables", name], value);
}

/** Whether one path is the other, or holds it. */
export function overlaps(a: string, b: string): boolean {
  const [ours, theirs] = [stepsOf(a), stepsOf(b)];
  const isBroad = (steps: string[]) => unnumbered(steps).length === steps.length;
  const [x, y] = isBroad(ours) || isBroad(theirs) ? [unnumbered(ours), unnumbered(theirs)] : [ours, theirs];
  return startsWith(x, y) || startsWith(y, x);
}

/** Whether anything written under a spot bears on a path. A mapping only leads to what is in it. */
function touches(from: Spot | undefined, path: string): boolean {
  return spotsIn(from).some(function bears(spot): boolean {
    const isRange = spotsIn(spot).some(({ steps }) => ["from", "rows"].includes(steps.at(-1)!));
    if (isMap(spot.value) && !isRange && spot.value.items.length > 0) {
      if (startsWith(spot.steps.slice(from!.steps.length), stepsOf(path))) return true;
      return spotsIn(spot).some(bears);
    }
    return overlaps(spot.steps.slice(from!.steps.length).join("."), path);
  });
}

function checkUnswept(text: string, path: string): void {
  const top = topOf(text);
  if (touches(sectionOf(top, "sweep"), path))
    throw new Refusal(`${path} is swept already. Change or remove its sweep first.`);
  const varied = find(sectionOf(top, "solve"), ["vary"]);
  if (varied && overlaps(wordOf(varied.value), path))
    throw new Refusal(`solve is already trying values of ${path}. Change its range under "Questions".`);
}

/** `against` can name a point of the sweep, and then variants aren't compared with each other. */
export const comparesAlongSweep = (text: string): boolean => isMap(section(text, "against")?.value);

export function nextHouseRule(text: string): string {
  const taken = new Set(variantsIn(text).map((spot) => fold(nameOf(spot))));
  let name = "house rule";
  for (let count = 2; taken.has(fold(name)); count++) name = `house rule ${count}`;
  return name;
}

export function addHouseRule(text: string, path: string, value: Value): string {
  checkUnswept(text, path);
  const name = nextHouseRule(text);
  const names = variantsIn(text).map((spot) => fold(nameOf(spot)));
  const nothing = mappingOf([]);
  let changed = comparesAlongSweep(text) ? setAside(text, section(text, "against")!) : text;
  if (names.length === 0) {
    const isDefault = section(text, "model") && fold(wordOf(section(text, "against")?.value)) !== "base";
    changed = put(changed, ["variants", isDefault ? "default" : "base"], nothing);
  } else if (names.length === 1 && names[0] !== "base") {
    // A lone variant had this baseline without saying so.
    changed = insert(changed, section(changed, "variants")!, [["base"], nothing], 0);
  }
  return insert(
    changed,
    section(changed, "variants")!,
    isLines(value) ? [[name, path], value] : [[name], mappingOf([[path, value]])],
  );
}

export function addSweep(text: string, path: string, values: Value): string {
  checkUnswept(text, path);
  const setter = variantsIn(text).find((variant) => touches(variant, path));
  if (setter) throw new Refusal(`The variant "${nameOf(setter)}" sets ${path}, so it can't be swept as well.`);
  const sweep = section(text, "sweep");
  return sweep ? insert(text, sweep, [[path], values]) : put(text, ["sweep", path], values);
}

export function removeSweep(text: string, path: string): string {
  const point = (top: Spot) => find(sectionOf(top, "against"), path.split("."));
  return removeEach(text, (top) => find(sectionOf(top, "sweep"), path.split(".")) ?? point(top));
}

/** Where `against` and `with` name a variant. */
function mentions(top: Spot, name: string): Spot[] {
  const stacks = spotsIn(sectionOf(top, "variants")).map((variant) => find(variant, ["with"]));
  return [sectionOf(top, "against"), ...stacks]
    .flatMap((spot) => (isSeq(spot?.value) ? spotsIn(spot) : (spot ?? [])))
    .filter(({ value }) => fold(wordOf(value)) === fold(name));
}

/** Variants go by their place, which holds still while a name is being typed. */
function variantAt(text: string, place: number): Spot {
  const variant = variantsIn(text)[place];
  if (!variant) throw new Refusal("That variant is no longer in the text.");
  return variant;
}

export function renameVariant(text: string, place: number, name: string): string {
  if (name === "") throw new Refusal("A variant needs a name.");
  if (variantsIn(text).some((other, i) => i !== place && fold(nameOf(other)) === fold(name)))
    throw new Refusal(`There is already a variant "${name}".`);
  const variant = variantAt(text, place);
  const renamed = rename(text, variant, name);
  // From the last, so that the spots before it stay where they are.
  const named = mentions(topOf(renamed), nameOf(variant)).toSorted((a, b) => b.value!.range[0] - a.value!.range[0]);
  return named.reduce((changed, spot) => replace(changed, spot, name), renamed);
}

export function removeVariant(text: string, name: string): string {
  const unnamed = removeEach(text, (top) => mentions(top, name).find(({ above }) => above!.holder), 2);
  const changed = removeEach(
    unnamed,
    (top) => mentions(top, name)[0] ?? spotsIn(sectionOf(top, "variants")).find((spot) => nameOf(spot) === name),
  );
  const [only, other] = variantsIn(changed);
  // A baseline alone would be compared with itself.
  if (only && !other && spotsIn(only).length === 0) return removeVariant(changed, nameOf(only));
  const against = section(changed, "against");
  return against && !only && fold(wordOf(against.value)) === "each" ? remove(changed, against) : changed;
}

export function setInVariant(text: string, place: number, path: string, value: Value): string {
  return putIn(text, variantAt(text, place), path.split("."), value);
}

export function removeFromVariant(text: string, place: number, path: string): string {
  const found = find(variantAt(text, place), path.split("."));
  return found ? remove(text, found, 2) : text;
}

/** It goes by the text for which way he wants it, as the form may not yet have caught up with a change to that. */
export function setAim(text: string, player: string, aim: string): string {
  const goal = find(section(text, "players"), [player, "minimize"]) ? "minimize" : "maximize";
  return aim === "" ? takeOut(text, ["players", player, goal], 2) : put(text, ["players", player, goal], aim);
}

export function setGoal(text: string, player: string, goal: string): string {
  const other = find(section(text, "players"), [player, goal === "maximize" ? "minimize" : "maximize"]);
  return other ? rename(text, other, goal) : text;
}

/** Where there is no outcome for him to aim at, he plays at random. */
export function addPlayer(text: string, aim: string | undefined): string {
  const taken = new Set(spotsIn(section(text, "players")).map((spot) => fold(nameOf(spot))));
  let name = taken.size === 0 ? "me" : `player_${taken.size + 1}`;
  for (let count = 2; taken.has(name); count++) name = `player_${count}`;
  return put(text, ["players", name], mappingOf([aim === undefined ? ["plays", "random"] : ["maximize", aim]]));
}

/** A variant with a rule in script, which starts as the example of one of the model's events. */
export const addScriptedRule = (text: string, example: string): string =>
  addHouseRule(text, "house_rules", `${example.trim()}\n`);
