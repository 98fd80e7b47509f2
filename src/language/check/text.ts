// Text with names in braces: "seat {n}". What it can come to has to be known, if it is to be a category.
import { constant } from "../ir/builder.ts";
import { known } from "../ir/values.ts";
import { fold } from "../../words/names.ts";
import { shown } from "../runtime.ts";
import { type Expression, MAX_VALUES, type Node, type Statement, written } from "../syntax/tree.ts";
import { ANY_TEXT, textOf, type Type } from "../types.ts";
import type { Checked, Context } from "./context.ts";

/** The least and the most of a whole number. */
type Bounds = readonly [number, number];

const BLANK = /\{\s*([\p{L}_][\p{L}\p{M}\d_]*(?:\.[\p{L}\p{M}\d_]+)*)\s*\}/u;
const MOST_ROUNDS = 4;
const NO_VALUE: Bounds = [Infinity, -Infinity];

const spanning = (all: readonly (Bounds | undefined)[]): Bounds | undefined =>
  all.includes(undefined)
    ? undefined
    : [Math.min(...all.map((one) => one![0])), Math.max(...all.map((one) => one![1]))];

/** Works out from how it is written which whole numbers an expression can be. */
class BoundsFinder {
  private readonly cx: Context;
  private readonly assumed = new Map<string, Bounds>();

  constructor(cx: Context) {
    this.cx = cx;
  }

  of(part: Expression): Bounds | undefined {
    const figure = written(part);
    if (figure !== undefined) return Number.isInteger(figure) ? [figure, figure] : undefined;
    if (part.kind === "name") return this.named(fold(part.name));
    if (part.kind === "if") return spanning([this.of(part.yes), this.of(part.no)]);
    if (part.kind === "range") return spanning([this.of(part.from), this.of(part.to)]);
    if (part.kind === "list") return spanning(part.items.map((item) => this.of(item)));
    if (part.kind === "dice") {
      if (part.die.kind === "list" || part.explode || part.least || part.most || part.failing) return undefined;
      const [count, sides] = [this.of(part.count), this.of(part.die)];
      return count && sides && [part.keep.length > 0 || part.counting ? 0 : count[0], count[1] * sides[1]];
    }
    if (part.kind === "call") {
      const list =
        fold(part.name) === "len" && part.inputs[0]?.kind === "name" && this.cx.parameter(part.inputs[0].name);
      if (Array.isArray(list)) return [list.length, list.length];
      return /^(pick|between|min|max)$/i.test(part.name) ? spanning(part.inputs.map((one) => this.of(one))) : undefined;
    }
    if (part.kind !== "arithmetic") return undefined;
    return part.rest.reduce((left, { operator, operand }): Bounds | undefined => {
      const right = this.of(operand);
      if (!left || !right || operator === "*" || operator === "/") return undefined;
      if (operator === "mod") return right[0] > 0 ? [0, right[1] - 1] : undefined;
      return operator === "+" ? [left[0] + right[0], left[1] + right[1]] : [left[0] - right[1], left[1] - right[0]];
    }, this.of(part.first));
  }

  private named(name: string): Bounds | undefined {
    const [value, setters] = [this.cx.parameter(name), this.cx.settersOf(name)];
    if (!setters) return Number.isInteger(value) ? [value as number, value as number] : undefined;
    if (this.assumed.has(name)) return this.assumed.get(name);
    const given = (one: Statement) =>
      one.kind === "for" && !one.counts?.length
        ? this.of(one.list)
        : one.kind === "assign" && one.operator === "="
          ? this.of(one.value)
          : undefined;
    // A name may be worked out from itself, as in `who = 3 - who`.
    let bounds: Bounds | undefined = NO_VALUE;
    for (let round = 0, before = ""; bounds && String(bounds) !== before; round++) {
      before = String(this.assumed.set(name, bounds).get(name));
      bounds = round < MOST_ROUNDS ? spanning(setters.map(given)) : undefined;
    }
    this.assumed.delete(name);
    return bounds;
  }
}

function wordsOf(cx: Context, part: Expression, type: Type): readonly string[] | undefined {
  if (type.kind === "text") return type.values;
  if (type.kind === "flag") return [0, 1].map((value) => shown(value, type));
  const [least, most] = (type.kind === "number" && new BoundsFinder(cx).of(part)) || [0, Infinity];
  return most - least < MAX_VALUES ? Array.from({ length: most - least + 1 }, (_, i) => String(least + i)) : undefined;
}

export const hasBlank = (typed: string): boolean => BLANK.test(typed);

/** `say` takes any formula in braces, so a text looks as if it would too. */
function warnOfFormula(cx: Context, { value, span }: Node<"text">): void {
  const isFormula = (inner: string) =>
    /[[(+*/-]/.test(inner) && inner.match(/[\p{L}_][\p{L}\p{M}\d_]*/gu)?.some((name) => cx.knows(name));
  const formula = value
    .match(/(?<=\{)[^{}]*(?=\})/g)
    ?.find(isFormula)
    ?.trim();
  if (!formula) return;
  const fix = `Put it in a name first, as in n = ${formula}, and write {n}.`;
  cx.remark("hints", span, `{${formula}} stays as it is written: a text fills in only a name or a field. ${fix}`);
}

export function text(cx: Context, node: Node<"text">): Checked {
  const { value, span } = node;
  warnOfFormula(cx, node);
  const pieces = value.includes("{") ? value.split(BLANK) : [value];
  const parts = pieces.map((piece, i): string | Expression => {
    if (i % 2 === 0) return piece;
    const [name, ...fields] = piece.split(".") as [string, ...string[]];
    if (!cx.knows(name)) return `{${piece}}`;
    return fields.reduce<Expression>((of, one) => ({ kind: "field", of, name: one, span }), {
      kind: "name",
      name,
      span,
    });
  });
  if (parts.every((part) => typeof part === "string")) return known(value, textOf([value]));
  let all: readonly string[] | undefined = [""];
  const values = parts.map((part) => {
    const read = typeof part === "string" ? known(part, textOf([part])) : cx.check(part);
    const one = (read as Checked).asText?.() ?? read;
    const words: readonly string[] | undefined = wordsOf(cx, part as Expression, one.type);
    const fits = all && words && all.length * words.length <= MAX_VALUES;
    all = fits ? all!.flatMap((start) => words.map((word) => start + word)) : undefined;
    return one;
  });
  if (values.some(({ type }) => type.kind === "any")) return known(value, textOf([]));
  return {
    type: all ? textOf([...new Set(all)], true) : ANY_TEXT,
    lower(b) {
      const words = values.map(({ lower, type }) =>
        b.op("apply", [lower(b), constant(type)], "text", { helper: "shown" }),
      );
      return b.runtime("joinedText", cx.site(span), words, "text");
    },
  };
}
