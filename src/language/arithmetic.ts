import type { Code, Emitter } from "./emitter.ts";
import type { Arithmetic, Expression, Node, Span } from "./syntax.ts";
import { ANY, inWords, isHolder, joinAll, listOf, NUMBER, partOf } from "./types.ts";

/** Past this many operands, a run is worked out step by step: nested calls would overflow the stack. */
const LONG_RUN = 20;

/** The first one's operator is "+". */
export interface Operand {
  operator: Arithmetic;
  part: Expression;
  code: Code;
}

export function arithmetic(out: Emitter, { first, rest, span }: Node<"arithmetic">): Code {
  const parts = [{ operator: "+" as const, operand: first }, ...rest];
  const changes = out.changes.length;
  const operands = parts.map(({ operator, operand }) => ({ operator, part: operand, code: out.code(operand) }));
  return combine(out, span, operands, out.changes.length > changes);
}

/** `inTurn` is for operands that change a list: those before them are joined first, as the exact engine joins them. */
export function combine(out: Emitter, span: Span, operands: readonly Operand[], inTurn = false): Code {
  const types = operands.map(({ code }) => code.type);
  const adds = operands.every(({ operator }) => operator === "+");
  if (!adds || types.some((type) => type.kind !== "any" && !partOf(type, "list"))) {
    const stray = adds && types[0]!.kind === "list" && operands.find(({ code }) => !partOf(code.type, "list"));
    if (!stray || stray.code.type.kind === "any") return numbers(out, span, operands);
    const item = `To add one item, put it in brackets: [${out.typed(stray.part.span)}].`;
    return out.fault(
      stray.part.span,
      `This adds ${inWords(stray.code.type)} to a list. ${item} To add a list up, use sum().`,
    );
  }
  const all = `[${operands.map(({ code }) => code.js).join(", ")}]`;
  if (types.some(({ kind }) => kind === "any") && !types.some(({ kind }) => kind === "list"))
    return { js: all, type: ANY };
  const item = joinAll(types.map((type) => partOf(type, "list")?.item ?? ANY));
  const homes = operands.flatMap(({ code }) => code.homes ?? []);
  const site = out.site(span);
  const step = ({ code }: Operand) => `t = ${out.call("plus", site, "box", `[t, ${code.js}]`)}`;
  return {
    js: inTurn
      ? `(t = ${operands[0]!.code.js}, ${operands.slice(1).map(step).join(", ")})`
      : out.call("plus", site, "box", all),
    type: joinAll([listOf(item), types.every((type) => partOf(type, "number")) ? NUMBER : ANY]),
    homes: homes.length > 0 ? homes : undefined,
    fresh: !isHolder(item),
    copied: operands.some(({ code }) => code.copied),
  };
}

function numbers(out: Emitter, span: Span, [first, ...rest]: readonly Operand[]): Code {
  const begin = out.number(first!.part, first!.code);
  const steps = rest.map(({ operator, part, code }) => {
    let js = out.number(part, code);
    if (operator === "/" || operator === "mod") js = out.call("divisor", out.site(part.span), js);
    return (left: string) => (operator === "mod" ? out.call("mod", left, js) : `(${left} ${operator} ${js})`);
  });
  const js =
    steps.length < LONG_RUN
      ? steps.reduce((left, step) => step(left), begin)
      : `(t = ${begin}, ${steps.map((step) => `t = ${step("t")}`).join(", ")})`;
  // Once a run overflows it stays overflowed, so one check at its end is enough.
  return { js: out.call("finite", out.site(span), js), type: NUMBER };
}
