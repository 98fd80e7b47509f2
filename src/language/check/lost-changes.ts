// A change to a copy that is never read again was surely meant for the thing itself.
import type { Alias } from "./context.ts";
import { fold } from "../../words/names.ts";
import { namesIn, nodesIn, type Span } from "../syntax/tree.ts";
import { isHolder, partOf } from "../types.ts";
import type { CheckedFunction, Unit } from "./function.ts";
import { statementsIn, Version } from "./variables.ts";

/** How many versions back a copy is traced. */
const MOST_TRACED = 50;

function isReadAgain({ at: setAt, lastRead, flowsOn }: Version, { at, loops }: Unit): boolean {
  return flowsOn || lastRead >= (loops.find((start) => start > setAt) ?? at + 1);
}

/** What the copy is called, if the change is lost. A call may well be handed a whole copy to use up. */
function lostIn(alias: Alias, unit: Unit, byCall: boolean, seen: Set<Version>): string | undefined {
  const { owner } = alias;
  if (typeof owner === "string") return byCall ? undefined : `Reading the parameter ${owner} gives a copy`;
  if (!(owner instanceof Version) || seen.size > MOST_TRACED || owner.origin === "argument") return undefined;
  if (isReadAgain(owner, unit)) return undefined;
  seen.add(owner);
  const { from, origin, name } = owner;
  const others =
    origin === "loop" || origin === "is"
      ? from?.value.aliases
      : origin === "assigned"
        ? undefined
        : owner.sources.filter((one) => !seen.has(one));
  if (!others) return from?.value.copied && (from.isPart || !byCall) ? `${name} holds a copy` : undefined;
  const found = others.map((other) => lostIn(other, unit, byCall, seen));
  return found.includes(undefined) ? undefined : found[0];
}

const RIGHT_WAY =
  "To name the thing itself, write is in place of =, as in: target is foes[1]. Or change it where it is: foes[1].hp -= 3.";

/** `t = foes[1]; t.hp -= 3; if t.hp <= 0 …` reads the copy again, and still leaves the foe unhurt. */
function warnOfUnstoredCopy(checked: CheckedFunction, unit: Unit, span: Span, { owner }: Alias, warned: Set<object>) {
  const list = owner instanceof Version && owner.origin === "assigned" && owner.from?.takenFrom;
  if (!list || warned.has(owner) || !partOf(owner.type.type, "record")) return;
  if (!(list instanceof Version) || (list.origin !== "argument" && !isReadAgain(list, unit))) return;
  warned.add(owner);
  const isCopy = (name: string) => fold(name) === owner.name;
  const stores = statementsIn(checked.body).some((one) => {
    if ((one.kind !== "assign" && one.kind !== "return") || !namesIn(one.value).some(isCopy)) return false;
    const fields = nodesIn(one.value).flatMap((node) =>
      node.kind === "field" && node.of.kind === "name" ? node.of.name : [],
    );
    const isWhole = namesIn(one.value).filter(isCopy).length > fields.filter(isCopy).length;
    return isWhole || (one.kind === "assign" && namesIn(one.target).some((name) => fold(name) === list.name));
  });
  const fix = `To change the thing itself, write: ${owner.name} is …`;
  if (!stores) unit.cx.remark("hints", span, `${owner.name} is a copy, so this leaves ${list.name} as it was. ${fix}`);
}

export function findLostChanges(checked: CheckedFunction): void {
  checked.variables.traceReads();
  const warned = new Set<object>();
  for (const unit of checked.units) {
    const { cx } = unit;
    for (const { span, aliases, byCall } of cx.noted("change")) {
      if (byCall && !unit.isBareCall) continue;
      const found = aliases.map((alias) => lostIn(alias, unit, byCall, new Set()));
      if (found.includes(undefined)) {
        for (const alias of aliases) warnOfUnstoredCopy(checked, unit, span, alias, warned);
        continue;
      }
      const fix = found[0]!.startsWith("Reading") ? "Give it a name of your own first, and change that." : RIGHT_WAY;
      cx.fault(span, `${found[0]}, which is never read again, so this change is lost. ${fix}`);
      break;
    }
  }
  findLostValues(checked);
}

/** An argument or a loop's variable that is given a new value, which its owner never sees. */
function findLostValues(checked: CheckedFunction): void {
  for (const { version, unit, span } of checked.rebound) {
    const { cx } = unit;
    const holder = isHolder(version.type.type);
    if (version.lastRead >= 0 || version.flowsOn || (holder && version.origin === "changed")) continue;
    const fix = checked.inputs.some(({ name }) => name === version.name)
      ? "Return the new value."
      : "Set the list's item: list[i] = …";
    const message = `This changes only a copy, ${version.name}, which is never read again. ${fix}`;
    cx.remark(holder ? "faults" : "hints", span, message);
  }
}
