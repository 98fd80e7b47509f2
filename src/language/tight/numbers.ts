// Arithmetic in a tight trial. What is known of a value's range saves checking it.
import type { Arithmetic } from "../syntax.ts";
import { type Lines, NOT_TIGHT, ranged, type Term } from "./lines.ts";

const ENDS: Partial<Record<Arithmetic, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
};

export const numberTerm = (value: number): Term => ({ js: `(${value})`, range: ranged([value]) });

export const spanning = (terms: readonly Term[]): Term["range"] =>
  terms.every(({ range }) => range) ? ranged(terms.flatMap(({ range }) => range!)) : undefined;

export function operate(lines: Lines, a: Term, operator: Arithmetic, b: Term): Term {
  const js = operator === "mod" ? `rt.mod(${a.js}, ${b.js})` : `${a.js} ${operator} ${b.js}`;
  const end = ENDS[operator];
  const range = end && a.range && b.range && ranged(a.range.flatMap((x) => b.range!.map((y) => end(x, y))));
  if (range) return lines.term(`(${js}) | 0`, range);
  // Adding a small number can't take a finite one past the largest.
  return (operator === "+" || operator === "-") && (a.range ?? b.range) ? lines.term(js) : lines.finite(js);
}

/** One of the language's own functions of numbers. */
export function applied(lines: Lines, name: string, inputs: readonly Term[]): Term {
  const all = inputs.map(({ js }) => js).join(", ");
  const [first, low, high] = inputs as [Term, Term, Term];
  switch (name) {
    case "min":
    case "max":
      if (inputs.length === 1) throw NOT_TIGHT;
      return lines.term(`Math.${name}(${all})`, spanning(inputs));
    case "abs":
      return lines.term(`Math.abs(${all})`, first.range && ranged([0, ...first.range.map(Math.abs)]));
    case "floor":
    case "ceil":
    case "round":
      return first.range ? first : lines.term(`rt.${name}(${all})`);
    case "sqrt":
      return lines.finite(`Math.sqrt(${all})`);
    case "clamp":
      lines.bailIf(`${low.js} > ${high.js}`);
      return lines.term(`Math.min(Math.max(${first.js}, ${low.js}), ${high.js})`, spanning(inputs));
    default:
      throw NOT_TIGHT;
  }
}
