import type { PoolRules } from "../chance/pool.ts";

/** Offsets in a text, the end excluded. */
export interface Span {
  start: number;
  end: number;
}

/** Something to tell the user about a place in a formula. */
export interface Remark {
  message: string;
  span: Span;
}

export type Arithmetic = "+" | "-" | "*" | "/" | "mod";
export type Relation = "==" | "!=" | "<" | "<=" | ">" | ">=" | "in";

export interface DiceTerm extends PoolRules<Expression> {
  kind: "dice";
  span: Span;
  count: Expression;
  /** A number of sides, or a list of faces. */
  die: Expression;
}

export type Expression =
  | DiceTerm
  | ({ span: Span } & (
      | { kind: "number"; value: number }
      | { kind: "flag"; value: boolean }
      | { kind: "text"; value: string }
      | { kind: "name"; name: string }
      | { kind: "list"; items: Expression[] }
      | { kind: "record"; fields: { name: string; value: Expression }[] }
      | { kind: "each"; item: Expression; name: string; list: Expression; filter: Expression | null }
      | { kind: "call"; name: string; inputs: Expression[] }
      | { kind: "index"; of: Expression; index: Expression }
      | { kind: "field"; of: Expression; name: string }
      | { kind: "power"; base: Expression; exponent: Expression }
      | { kind: "negate" | "not"; of: Expression }
      // Runs of one precedence stay flat, so that a long sum isn't deep nesting.
      | { kind: "arithmetic"; first: Expression; rest: { operator: Arithmetic; operand: Expression }[] }
      | { kind: "and" | "or"; operands: Expression[] }
      | { kind: "range"; from: Expression; to: Expression }
      | { kind: "compare"; relation: Relation; left: Expression; right: Expression }
      | { kind: "if"; condition: Expression; yes: Expression; no: Expression }
    ));

export type Node<Kind extends Expression["kind"]> = Expression & { kind: Kind };

export const MAX_DEPTH = 200;
export const MAX_ITEMS = 100_000;

/** A number written out, with or without a minus sign. */
export function written(part: Expression): number | undefined {
  if (part.kind === "number") return part.value;
  return part.kind === "negate" && part.of.kind === "number" ? -part.of.value : undefined;
}
