import type { Builder, Expr } from "../ir/builder.ts";
import type { Fold } from "../ir/faces.ts";
import { BOX, isRegister, type Operand } from "../ir/ir.ts";
import { comprehension } from "../ir/lists.ts";
import { after, equality, given, inTurn, kept, known, operation, read, runtimeCall, THE_BOX } from "../ir/values.ts";
import { placeOf } from "../library/lists.ts";
import { match, nearest } from "../../words/names.ts";
import { listOut } from "../../words/lists.ts";
import { type Expression, MAX_VALUES, type Node, type Relation } from "../syntax/tree.ts";
import { ANY, FLAG, inWords, isHolder, isNumeric, join, listOf, overlap, partOf, textOf, type Type } from "../types.ts";
import { type Checked, type Context, EVERY_FIELD, fresh } from "./context.ts";
import { hintAtCounting } from "./dice-terms.ts";
import { folded, mappedPool } from "./pools.ts";
import { hasBlank } from "./text.ts";

/** Written text, respelt as the category that it is compared with spells it: "both down" as "both-down". */
export function comparable(cx: Context, part: Expression, value: Checked, other: Type): Checked {
  const category = partOf(other.kind === "list" ? other.item : other, "text");
  if (!category || category.values.length > MAX_VALUES) return value;
  const respell = ({ value: text, span }: Node<"text">) => {
    const spelling = match(text, category.values);
    if (spelling !== undefined || category.open) return spelling ?? text;
    const guess = nearest(text, category.values);
    const values = listOut(category.values, "or");
    cx.remark(
      "doubts",
      span,
      `This is never "${text}".${guess ? ` Did you mean "${guess}"?` : ""} It can be ${values}.`,
    );
    return text;
  };
  if (!isWrittenText(part)) return value;
  if (part.kind === "text") {
    const text = respell(part);
    return known(text, textOf([text]));
  }
  if (part.kind !== "list" || !part.items.every((item) => item.kind === "text")) return value;
  const texts = part.items.map(respell);
  return known(texts, listOf(textOf(texts)));
}

function isWrittenText(part: Expression): boolean {
  return part.kind === "text" ? !hasBlank(part.value) : part.kind === "list" && part.items.every(isWrittenText);
}

function compareTwo(cx: Context, node: Node<"compare">, left: Checked, right: Checked): Checked {
  const relation = node.relation as Exclude<Relation, "in">;
  if (isNumeric(left.type) && isNumeric(right.type)) return operation(relation, [left, right], FLAG);
  if (!overlap(left.type, right.type))
    return cx.fault(node.span, `This compares ${inWords(left.type)} with ${inWords(right.type)}.`);
  if (relation !== "==" && relation !== "!=") {
    if ([left, right].some(({ type }) => !overlap(type, FLAG)))
      return cx.fault(node.span, `Only numbers can be compared with ${relation}. Use == or != here.`);
    return operation(relation, [cx.number(node.left, left), cx.number(node.right, right)], FLAG);
  }
  const equals = equality(left.type, right.type, cx.site(node.span));
  const same: Expr = { type: FLAG, lower: (b) => equals(b, left.lower(b), right.lower(b)) };
  return relation === "==" ? same : operation("==", [same, given(0, FLAG)], FLAG);
}

function membership(cx: Context, node: Node<"compare">, sought: Checked, right: Checked, isPlain: boolean): Checked {
  const { list, item } = cx.list(node.right, right);
  if (!overlap(sought.type, item))
    return cx.fault(node.span, `This looks for ${inWords(sought.type)} in a list where each is ${inWords(item)}.`);
  const call = { inputs: [list, sought], site: cx.site(node.span) };
  const among = (b: Builder, value: Operand) => {
    const items = list.lower(b);
    // As one test, it shows the exact engine that the items needn't be told apart.
    if (b.mode === "solve" && !isRegister(items) && !isHolder(item))
      return b.op("runtime", [BOX, value, items], "number", { helper: "isAmong", site: call.site });
    return b.op("!=", [placeOf(b, items, value, call, true), 0]);
  };
  const plain: Expr = { type: FLAG, lower: (b) => among(b, sought.lower(b)) };
  if (!list.pool || list.pool.kept || !isPlain) return plain;
  const [variable, equals] = [{ name: "" }, equality(item, sought.type, call.site)];
  const isIt: Expr = { type: FLAG, lower: (b) => equals(b, b.variable(variable, "any"), sought.lower(b)) };
  const flags = mappedPool({ ...list, pool: { ...list.pool, isDistinct: false } }, variable, isIt, undefined)!;
  const start = (b: Builder): Fold => {
    const result = b.op("move", [0]);
    return { result, step: (flag) => b.into(result, "max", [result, flag]) };
  };
  const asks = list.pool.map || isHolder(item) ? undefined : sought;
  const query = { pools: [flags], part: node, start, isOrdered: false, asks, answer: { name: "in" } };
  return { type: FLAG, lower: folded(cx, query, plain, (b, count) => b.op("!=", [count, 0])) };
}

export function comparison(cx: Context, node: Node<"compare">): Checked {
  hintAtCounting(cx, node);
  const before = cx.notes.length;
  const isPlain = ({ span }: Expression) =>
    cx.notes
      .slice(before)
      .every((note) => note.kind === "doubts" || note.span.end <= span.start || note.span.start >= span.end);
  let [left, right] = [cx.check(node.left), cx.check(node.right)];
  const isText = ({ type }: Checked) => partOf(type.kind === "list" ? type.item : type, "text");
  if (isText(right) || (right.type.kind === "table" && right.type.sheets[0]!.by === "name"))
    left = left.asText?.() ?? left;
  if (isText(left)) right = right.asText?.() ?? right;
  if (node.relation === "in" && left.type.kind === "text" && right.type.kind === "text")
    return runtimeCall("contains", undefined, [right, left], FLAG);
  if (node.relation === "in" && right.type.kind === "table" && !isHolder(left.type))
    return runtimeCall("hasRow", undefined, [right, left], FLAG);
  if (isHolder(left.type) && isHolder(right.type)) cx.host.want(EVERY_FIELD);
  if (!isWrittenText(node.left)) right = comparable(cx, node.right, right, left.type);
  else if (!isWrittenText(node.right)) left = comparable(cx, node.left, left, right.type);
  if (node.relation === "in") return membership(cx, node, left, right, isPlain(node.left));

  const sides = [left.type, right.type];
  // Until both sides are known, it may be a flag or a list of them.
  if (sides.some(({ kind }) => kind === "any")) return inTurn([left, right]);
  if (sides.some((type) => type.kind === "mixed" && partOf(type, "list"))) {
    const inputs = [THE_BOX, known(node.relation, ANY), left, right];
    return fresh(runtimeCall("compare", cx.site(node.span), inputs, join(FLAG, listOf(FLAG))));
  }
  if ((left.type.kind === "list") === (right.type.kind === "list")) return compareTwo(cx, node, left, right);
  // One side is a list: the other is worked out once, and compared with each item.
  const variable = { name: "" };
  const side = (value: Expr) => (value.type.kind === "list" ? read(variable, value.type.item) : value);
  const [a, b] = [kept(left), kept(right)];
  const parts = { item: compareTwo(cx, node, side(a.value), side(b.value)), filter: undefined };
  const flags = comprehension((left.type.kind === "list" ? a : b).value, variable, parts, cx.site(node.span));
  const [list, other] = left.type.kind === "list" ? [left, right] : [right, left];
  // With a pool, the other side is worked out for each face, so it mustn't roll.
  const [x, y] = [left, right].map((one) => (one === list ? side(one) : one)) as [Expr, Expr];
  const pool =
    list.pool && isPlain(list === left ? node.right : node.left)
      ? mappedPool(list, variable, compareTwo(cx, node, x, y), undefined)
      : undefined;
  const equals = pool && node.relation === "==" && !list.pool!.map ? other : undefined;
  return Object.assign(fresh(after(a.work, after(b.work, flags))), { pool, equals });
}
