// A field's dice are rolled once, as its record is made or read. Reading it over and over gives the same roll each time.
import { fold } from "../../words/names.ts";
import { splitCompanion } from "../runtime.ts";
import { type Expression, isWithin, nodesIn, type Span } from "../syntax/tree.ts";
import { type Amount, amountsIn, type Valued, valuedIn } from "./amounts.ts";
import { rootOf } from "./assignments.ts";
import type { Alias } from "./context.ts";
import type { CheckedFunction, Unit } from "./function.ts";
import { writtenDice } from "./stored.ts";
import { Version } from "./variables.ts";

/** The fields that the script's own records fill with a roll, and whether roll() could make each again. */
function diceInRecords(all: readonly Valued[]): Map<string, boolean> {
  const found = new Map<string, boolean>();
  for (const { statement, unit } of all) {
    const rolls = unit.cx.noted("act");
    for (const node of rolls.length > 0 ? nodesIn(statement.value) : []) {
      for (const { name, value } of node.kind === "record" ? node.fields : []) {
        const isDice = value.kind === "dice" || value.kind === "arithmetic" || value.kind === "name";
        if (isDice && rolls.some(({ span }) => isWithin(span, value.span)))
          found.set(fold(name), found.get(fold(name)) !== false && writtenDice(unit.cx, value) !== undefined);
      }
    }
  }
  return found;
}

/** The variable that a field is read from, and whether one list that is being built reads the same record again. */
function holderOf({ field, unit, lists }: Amount): { version: Version; inList: boolean } | undefined {
  // `foes[i].gold` may well be another record's each time.
  if (nodesIn(field).some((part) => part.kind === "index" && part.index.kind !== "number")) return undefined;
  let [root, inList] = [rootOf(field), false];
  for (const { name, list } of lists.toReversed()) {
    if (root.kind === "name" && fold(root.name) === fold(name)) root = rootOf(list);
    else inList = true;
  }
  const held = root.kind === "name" && fold(root.name);
  const version = unit.reads.find(({ name }) => name === held);
  return version && { version, inList };
}

/** `rolled` are the fields that hold a roll of a row or parameter, and `wanted` all that are read. */
export function warnOfFrozenRolls(
  functions: readonly CheckedFunction[],
  rolled: ReadonlySet<string>,
  wanted: ReadonlySet<string>,
): void {
  const mayRollAField = ({ cx, span }: Unit) => cx.noted("act").length > 0 && cx.typed(span).includes(":");
  const valued = functions.some(({ units }) => units.some(mayRollAField)) ? functions.flatMap(valuedIn) : [];
  const written = diceInRecords(valued);
  if (rolled.size + written.size === 0 && ![...wanted].some((field) => splitCompanion(field)[0] === "dice")) return;
  const nodes = functions.flatMap(({ body }) => nodesIn(body));
  const changes = nodes.flatMap((node) => (node.kind === "assign" && node.target.kind === "field" ? node : []));
  const fieldOf = ({ target }: (typeof changes)[number]) => fold((target as { name: string }).name);
  const changed = new Set(changes.map(fieldOf));
  const calls = functions.flatMap(({ units }) =>
    units.flatMap((unit) => unit.cx.noted("call").map((call) => ({ unit, call }))),
  );

  /** Whether one reading of the row or parameter can get to the unit more than once. */
  function isRepeated({ owner }: Alias, unit: Pick<Unit, "loops">, inList: boolean, seen: Set<object>): boolean {
    if (!(owner instanceof Version) || seen.has(owner)) return false;
    seen.add(owner);
    if (inList || unit.loops.some((start) => start > owner.at)) return true;
    const from = [...(owner.from?.value.aliases ?? []), ...owner.sources];
    if (owner.from?.takenFrom instanceof Version) from.push(owner.from.takenFrom);
    // A loop over a list reads each of its records once.
    const outside = owner.origin === "loop" ? { loops: unit.loops.filter((start) => start < owner.at) } : unit;
    if (owner.origin !== "argument") return from.some((alias) => isRepeated(alias, outside, false, seen));
    return calls.some(({ unit: caller, call }) => {
      const place = (call.callee as CheckedFunction).inputs.indexOf(owner);
      return call.inputs[place]?.aliases?.some((alias) => isRepeated(alias, caller, false, seen));
    });
  }

  const warned = new Set<string>();
  function warn({ cx }: Unit, name: string, span: Span, keepsDice = true): void {
    if (changed.has(name) || warned.has(name)) return;
    warned.add(name);
    const typed = cx.typed(span);
    const fix = keepsDice ? `write roll(${typed})` : "write its dice here";
    const why = `${typed} was rolled once, when its record was made, and is the same each time.`;
    cx.remark("hints", span, `${why} To roll it afresh, ${fix}.`);
  }

  for (const unit of functions.flatMap(({ units }) => units))
    for (const { name, span, aliases, isRepeated: inList = false } of unit.cx.noted("stored"))
      if (rolled.has(name) && aliases.some((alias) => isRepeated(alias, unit, inList, new Set())))
        warn(unit, name, span);
  for (const amount of written.size > 0 ? amountsIn(valued) : []) {
    const [{ field, unit }, holder, name] = [amount, holderOf(amount), fold(amount.field.name)];
    if (written.has(name) && holder && isRepeated(holder.version, unit, holder.inList, new Set()))
      warn(unit, name, field.span, written.get(name));
  }
  warnOfLostBonuses(
    functions,
    new Set(changes.filter(({ operator }) => operator !== "=").map(({ target }) => pathOf(target))),
  );
}

const pathOf = (part: Expression): string =>
  fold(part.kind === "field" ? `${pathOf(part.of)}.${part.name}` : part.kind === "name" ? part.name : "");

/** `u.damage += 2` changes the roll that was made, and not the dice. */
function warnOfLostBonuses(functions: readonly CheckedFunction[], raised: ReadonlySet<string>): void {
  for (const { body, units } of functions) {
    const rerolled = new Set(
      nodesIn(body).flatMap((node) =>
        node.kind === "assign" && node.operator === "=" && node.target.kind === "field" ? [node.value] : [],
      ),
    );
    for (const node of nodesIn(body)) {
      const [input] = node.kind === "call" && fold(node.name) === "roll" && !rerolled.has(node) ? node.inputs : [];
      if (input?.kind !== "field" || !raised.has(pathOf(input)) || units[0]!.cx.host.constants.functions?.has("roll"))
        continue;
      const why = `roll() rolls the dice as they were written, without what the script adds to ${input.name}.`;
      units[0]!.cx.remark("hints", node.span, `${why} Keep a bonus in a field of its own.`);
    }
  }
}
