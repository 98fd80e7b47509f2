// For the exact engine: a part of a formula that rolls and changes nothing is one weighted choice among its values.
import type { Roll } from "../chance/solver.ts";
import { type Code, type Emitter, NO_RESULT } from "./emitter.ts";
import { fold } from "./names.ts";
import { shown } from "./runtime.ts";
import type { Expression, Node, Span } from "./syntax.ts";
import { isHolder, optionsOf, type Type, type Value } from "./types.ts";

/** Longer runs would nest too deeply. */
const MOST_PAIRED_OFF = 100;
const PLAIN = new Set(["number", "flag", "text", "list", "record"]);

export function rollAt(out: Emitter, span: Span, type: Type): Roll {
  return { text: out.typed(span).replaceAll(/\s+/g, " "), shown: (value: Value) => shown(value, type) };
}

function isOwn({ host }: Emitter, { name }: Node<"call">): boolean {
  return !!(host.constants.functions?.has(fold(name)) || host.constants.hooks?.has(fold(name)));
}

/** `a + b + c` as `(a + b) + c`, and `max` likewise, so that each partial result merges before the next is rolled. */
function pairedOff(out: Emitter, part: Expression): Expression {
  const upTo = ({ span }: Expression) => ({ start: part.span.start, end: span.end });
  const isLong = ({ length }: readonly unknown[], least: number) => length > least && length <= MOST_PAIRED_OFF;
  if (part.kind === "arithmetic" && isLong(part.rest, 1)) {
    const rest = part.rest.slice(0, -1);
    return { ...part, first: { ...part, rest, span: upTo(rest.at(-1)!.operand) }, rest: part.rest.slice(-1) };
  }
  if (part.kind !== "call" || !/^m(in|ax)$/i.test(part.name) || isOwn(out, part) || !isLong(part.inputs, 2))
    return part;
  const inputs = part.inputs.slice(0, -1);
  return { ...part, inputs: [{ ...part, inputs, span: upTo(inputs.at(-1)!) }, part.inputs.at(-1)!] };
}

/** Whether its one roll is a whole distribution already. */
function isOneChoice(out: Emitter, part: Expression): boolean {
  if (part.kind === "call") return ["rolls", "chance", "between"].includes(fold(part.name)) && !isOwn(out, part);
  return part.kind === "dice" || part.kind === "name";
}

/** A list that is kept elsewhere, a table or a deck has to come back as the thing itself. */
function canBeCopied({ type, fresh }: Code): boolean {
  return type.kind !== "any" && optionsOf(type).every(({ kind }) => PLAIN.has(kind)) && (!!fresh || !isHolder(type));
}

export function merged(
  out: Emitter,
  part: Expression,
  only: string | undefined,
  translate: (part: Expression) => Code,
): Code {
  const [acts, changes, reads] = [out.acts.length, out.changes.length, out.reads.length];
  const code = translate(pairedOff(out, part));
  const rolls = out.acts.length - acts;
  if (rolls === 0 || (rolls === 1 && isOneChoice(out, part))) return code;
  if (only === NO_RESULT || out.changes.length > changes || !canBeCopied(code)) return code;
  const roll = rollAt(out, part.span, code.type);
  const place = out.bound(({ box }) => box.solver!.merged(roll));
  return { ...code, js: `${place}([${[...new Set(out.reads.slice(reads))].join(", ")}], () => ${code.js})` };
}
