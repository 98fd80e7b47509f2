// x = e, x += e, list[i] = e and record.field -= e.
import { combine } from "../arithmetic.ts";
import { isPlain } from "../dice-terms.ts";
import type { Code, Emitter } from "../emitter.ts";
import { fieldOf, itemOf } from "../lookups.ts";
import { fold } from "../names.ts";
import { slot } from "../runtime.ts";
import { type Expression, type Line, MAX_VALUES, type Node, nodesIn, type Span, type Statement } from "../syntax.ts";
import { inWords, isNumeric, listOf, partOf, recordOf, type Type } from "../types.ts";
import type { Routine, Unit } from "./routine.ts";
import type { Version } from "./variables.ts";

type Assignment = Pick<Line<"assign">, "target" | "operator" | "value" | "span">;

/** The value is worked out first, into this. */
const VALUE = "w";

export function rootOf(target: Expression): Expression {
  return target.kind === "index" || target.kind === "field" ? rootOf(target.of) : target;
}

export function refuseParameter(out: Emitter, name: string, span: Span): void {
  const { constants } = out.host;
  const kind = constants.hooks?.has(fold(name)) ? "hook" : constants.get(fold(name))?.type.kind;
  if (kind === undefined) return;
  const what = kind === "table" || kind === "deck" ? kind : "parameter";
  const fix =
    what === "parameter" ? `Give it another name, and change that: my_${name} = ${name}` : "Choose another name.";
  out.fault(span, `${name} is a ${what}, which a script can't change. ${fix}`);
}

function change(out: Emitter, span: Span, { homes }: Code, written: Type): void {
  for (const home of homes ?? []) home.widen(written);
  if (homes) out.changes.push({ span, homes, byCall: false });
}

/** What the target is to hold, given the code for what it holds now. The code reads the value from VALUE. */
export function newValue(out: Emitter, statement: Assignment, value: Code, old: () => Code): Code {
  const { target, operator, span } = statement;
  const given = { ...value, js: VALUE };
  if (operator === "=") return given;
  const before = old();
  const list = operator === "+" && value.type.kind === "list" && out.narrow(target.span, before, "list");
  if (list) {
    change(out, target.span, list, value.type);
    return { js: out.call("append", out.site(span), list.js, VALUE), type: list.type };
  }
  const result = combine(out, span, [
    { operator: "+", part: target, code: before },
    { operator, part: statement.value, code: given },
  ]);
  const grown = partOf(result.type, "list");
  if (!grown) return result;
  change(out, target.span, before, grown);
  // Only the trial knows whether this adds to a list or to a number.
  const appended = out.call("append", out.site(span), (out.narrow(span, before, "list") ?? before).js, VALUE);
  return { js: `(Array.isArray(${VALUE}) ? ${appended} : ${result.js})`, type: result.type };
}

export function toldChange(out: Emitter, what: string, type: Type, js: string): string {
  if (!out.host.constants.telling) return "";
  return `${out.call("toldChange", "box", out.constant(what), out.constant(type), js)};`;
}

/** What has to be done even if the variable is never read: anything that could fail, or change something else. */
function ifUnread(out: Emitter, { operator, value }: Assignment, given: Code, before?: Version): Unit["unread"] {
  const isSum = (operator === "+" || operator === "-") && before?.sure && isNumeric(before.type.read());
  if (operator !== "=" && !(isSum && isNumeric(given.type))) return undefined;
  const isSafe = (node: Expression | Statement) => {
    if (node.kind === "arithmetic") return node.rest.every((step) => step.operator === "+" || step.operator === "-");
    if (node.kind === "dice") return [node.count, node.die].every(({ kind }) => kind === "number") && isPlain(node);
    return ["number", "flag", "text", "name", "negate"].includes(node.kind);
  };
  // A name is safe unless it is a hook, or its code has to check that it has a value, or what kind.
  const safe = nodesIn(value).every(isSafe) && out.called.size === 0 && !/rt\.(unassigned|need|plus)/.test(given.js);
  return safe ? { needs: "nothing", js: "" } : { needs: "value", js: `${given.js};` };
}

export function assignName(routine: Routine, statement: Assignment & { target: Node<"name"> }): Unit {
  const { target, operator, value, span } = statement;
  const { variables } = routine;
  const name = fold(target.name);
  const before = variables.get(name);
  const version = variables.create(name, operator === "=" ? "assigned" : "changed", routine.at + 1);
  let unread: Unit["unread"];
  const translate = (out: Emitter) => {
    if (!routine.inputs.some((input) => input.name === name)) refuseParameter(out, target.name, target.span);
    const given = out.copy(value.span, out.code(value));
    const { js, type } = newValue(out, statement, given, () => out.code(target));
    version.type.grow(type);
    // A deck isn't copied, so what is put in it under this name has to reach the deck's own.
    const written = partOf(version.written.read(), "deck");
    if (written) for (const home of given.homes ?? []) home.widen(written);
    if (out.host.constants.solving) unread = ifUnread(out, statement, given, before);
    if (operator === "=") version.from = { ...given, isPart: value.kind !== "name" };
    return `{ const ${VALUE} = ${given.js}; ${version.js} = ${js}; ${toldChange(out, out.typed(target.span), type, version.js)} }`;
  };
  const unit = routine.unit(
    span,
    operator === "=" ? [value] : [target, value],
    translate,
    operator === "=" ? undefined : name,
  );
  if (before && operator !== "=") variables.continues(before, version);
  if (before?.origin === "argument" || before?.origin === "loop")
    routine.rebound.push({ version, unit, span: target.span });
  variables.settle(version);
  return Object.defineProperty(unit, "unread", { get: () => unread });
}

/** An item or field: its code, the code that checks it can be set, and its holder's type given its own. */
interface Place {
  js: string;
  check: string;
  old: () => Code;
  whole: (part: Type) => Type;
}

function placeIn(out: Emitter, target: Node<"index" | "field">, holder: Code, key: Code): Place | undefined {
  const named = target.kind === "field" ? target.name : target.index.kind === "text" ? target.index.value : undefined;
  const { of, span } = target;
  const old = () =>
    named === undefined
      ? itemOf(out, target as Node<"index">, holder, key)
      : fieldOf(out, { kind: "field", of, name: named, span }, holder);
  const [record, words] = [
    out.narrow(of.span, holder, "record"),
    key.type.kind === "text" ? key.type.values : undefined,
  ];
  if (record && words) {
    if (words.length > MAX_VALUES) out.fault(span, "A name that is worked out can be one of 1,000 at most.");
    const js = `h[${named === undefined ? out.call("slot", key.js) : out.constant(slot(named))}]`;
    return { js, check: record.js, old, whole: (part) => recordOf(words.map((word) => [fold(word), part])) };
  }
  const list = named === undefined && out.narrow(of.span, holder, "list");
  if (list) {
    const index = out.whole((target as Node<"index">).index, key);
    return { js: `h[${index} - 1]`, check: out.call("itemAt", out.site(span), list.js, index), old, whole: listOf };
  }
  if (partOf(holder.type, "table")) out.fault(of.span, "A script can't change a table. Keep what changes in a record.");
  else if (old().type.kind !== "any")
    out.fault(of.span, `This is ${inWords(holder.type)}, which has no such part to change.`);
  return undefined;
}

export function assignPart(routine: Routine, statement: Assignment & { target: Node<"index" | "field"> }): Unit {
  const { target, value, span } = statement;
  const root = rootOf(target);
  const name = root.kind === "name" ? fold(root.name) : undefined;
  const isVariable = name !== undefined && routine.variables.get(name) !== undefined;
  const translate = (out: Emitter) => {
    if (root.kind === "name" && !isVariable) refuseParameter(out, root.name, root.span);
    if (out.faults.length > 0) return "";
    const given = out.item(value);
    const holder = out.code(target.of);
    const key = out.code(target.kind === "index" ? target.index : { kind: "text", value: target.name, span });
    const start = `const ${VALUE} = ${given.js}, h = ${holder.js}, i = ${key.js};`;
    if (holder.type.kind === "any" || key.type.kind === "any") return `{ ${start} }`;
    const place = placeIn(out, target, { ...holder, js: "h" }, { ...key, js: "i" });
    if (!place) return "";
    if (!holder.homes)
      return out.fault(target.span, "This changes a copy that nothing keeps. Put it in a name first.").js;
    const { js, type } = newValue(out, statement, given, place.old);
    change(out, target.span, holder, place.whole(type));
    return `{ ${start} ${place.check}; ${place.js} = ${js}; ${toldChange(out, out.typed(target.span), type, place.js)} }`;
  };
  return routine.unit(span, [target, value], translate, name);
}
