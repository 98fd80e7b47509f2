// The start of a while, repeat or for. Loop `id` counts its passes in `n${id}`.
import type { Emitter } from "../emitter.ts";
import type { Expression, Line, Span } from "../syntax.ts";
import { listOf, NUMBER } from "../types.ts";
import { refuseParameter, toldChange } from "./assignments.ts";
import type { Routine, Unit } from "./routine.ts";
import type { Version } from "./variables.ts";

export type Loop = Line<"while" | "repeat" | "for">;

function partOf(loop: Loop): Expression {
  return loop.kind === "while" ? loop.condition : loop.kind === "for" ? loop.list : loop.times;
}

export function headOf(loop: Loop): Span {
  return { start: loop.span.start, end: partOf(loop).span.end };
}

function forHeader(out: Emitter, part: Expression, id: number, item: Version): string {
  const [passes, from, end] = [`n${id}`, `y${id}`, `z${id}`];
  if (part.kind === "range") {
    item.type.grow(NUMBER);
    const ends = `${from} = ${out.whole(part.from)}, ${end} = ${out.whole(part.to)} - ${from}`;
    return `for (let ${ends}; ${passes} <= ${end}; ${passes}++) { ${item.js} = ${from} + ${passes};`;
  }
  const list = out.unmeteredList(part);
  const written = item.written.read();
  item.type.grow(list.item);
  item.from = { ...list, isPart: true };
  if (written.kind !== "any") for (const home of list.homes ?? []) home.widen(listOf(written));
  // A list can grow while it is gone through, but never shrinks.
  const ends = `${from} = ${list.js}, ${end} = ${from}.length`;
  return `for (let ${ends}; ${passes} < ${end}; ${passes}++) { ${item.js} = ${from}[${passes}];`;
}

/** The variables by which a loop knows how far it has got. */
export function countersOf({ kind }: Loop, id: number): string[] {
  return (kind === "while" ? [] : kind === "repeat" ? ["n", "z"] : ["n", "y", "z"]).map((letter) => letter + id);
}

/** A `while`'s code is its condition. That of the others leaves the loop's brace open. `item` is a `for`'s variable. */
export function loopHeader(routine: Routine, loop: Loop, id: number, item: Version | undefined): Unit {
  const [part, head] = [partOf(loop), headOf(loop)];
  return routine.unit(head, [part], (out) => {
    if (loop.kind === "while") return out.condition(part);
    if (loop.kind === "repeat") return `for (let z${id} = ${out.whole(part)}; n${id} < z${id}; n${id}++) {`;
    if (!routine.inputs.some(({ name }) => name === item!.name)) refuseParameter(out, loop.name, head);
    return forHeader(out, part, id, item!) + toldChange(out, loop.name, item!.type.read(), item!.js);
  });
}
