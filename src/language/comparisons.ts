import { hintAtCounting } from "./dice-terms.ts";
import type { Code, Emitter } from "./emitter.ts";
import { listOut, match, nearest } from "./names.ts";
import { type Expression, MAX_VALUES, type Node, type Relation } from "./syntax.ts";
import { ANY, FLAG, inWords, isNumeric, join, listOf, overlap, partOf, textOf, type Type } from "./types.ts";

/** Written text, respelt as the category that it is compared with spells it: "both down" as "both-down". */
export function comparable(out: Emitter, part: Expression, code: Code, other: Type): Code {
  const category = partOf(other.kind === "list" ? other.item : other, "text");
  if (!category || category.values.length > MAX_VALUES) return code;
  const respell = ({ value, span }: Node<"text">) => {
    const known = match(value, category.values);
    if (known !== undefined || category.open) return known ?? value;
    const guess = nearest(value, category.values);
    const values = listOut(category.values, "or");
    const message = `This is never "${value}".${guess ? ` Did you mean "${guess}"?` : ""} It can be ${values}.`;
    out.remark(out.doubts, span, message);
    return value;
  };
  if (part.kind === "text") {
    const value = respell(part);
    return { js: out.constant(value), type: textOf([value]) };
  }
  if (part.kind !== "list" || !part.items.every((item) => item.kind === "text")) return code;
  const values = part.items.map(respell);
  return { js: out.constant(values), type: listOf(textOf(values)) };
}

function isWrittenText(part: Expression): boolean {
  return part.kind === "text" || (part.kind === "list" && part.items.every(isWrittenText));
}

/** Whether `===` is enough: no value has two spellings. */
function speltAlike(a: Type, b: Type): boolean {
  if (a.kind !== "text" || b.kind !== "text" || a.open || b.open) return false;
  const values = new Set([...a.values, ...b.values]);
  return values.size < MAX_VALUES && new Set([...values].map((value) => value.toLowerCase())).size === values.size;
}

function compareTwo(out: Emitter, node: Node<"compare">, relation: Relation, left: Code, right: Code): string {
  const equality = relation === "==" || relation === "!=";
  const operator = equality ? `${relation}=` : relation;
  if (isNumeric(left.type) && isNumeric(right.type)) return `(+(${left.js} ${operator} ${right.js}))`;
  if (!overlap(left.type, right.type))
    return out.fault(node.span, `This compares ${inWords(left.type)} with ${inWords(right.type)}.`).js;
  if (!equality) {
    if ([left, right].some(({ type }) => !overlap(type, FLAG)))
      return out.fault(node.span, `Only numbers can be compared with ${relation}. Use == or != here.`).js;
    return `(+(${out.number(node.left, left)} ${operator} ${out.number(node.right, right)}))`;
  }
  if (speltAlike(left.type, right.type)) return `(+(${left.js} ${operator} ${right.js}))`;
  const same = out.call("equal", out.metered(node.span, left.js), out.metered(node.span, right.js));
  return relation === "==" ? `(+${same})` : `(+!${same})`;
}

export function comparison(out: Emitter, node: Node<"compare">): Code {
  hintAtCounting(out, node);
  const { relation } = node;
  let [left, right] = [out.code(node.left), out.code(node.right)];
  if (!isWrittenText(node.left)) right = comparable(out, node.right, right, left.type);
  else if (!isWrittenText(node.right)) left = comparable(out, node.left, left, right.type);

  if (relation === "in") {
    const list = out.list(node.right, right);
    if (!overlap(left.type, list.item)) {
      return out.fault(
        node.span,
        `This looks for ${inWords(left.type)} in a list where each is ${inWords(list.item)}.`,
      );
    }
    return { js: `(+(((x, list) => ${out.call("index", "list", "x")})(${left.js}, ${list.js}) > 0))`, type: FLAG };
  }
  const sides = [left.type, right.type];
  // Until both sides are known, it may be a flag or a list of them.
  if (sides.some(({ kind }) => kind === "any")) return { js: `(${left.js}, ${right.js})`, type: ANY };
  if (sides.some((type) => type.kind === "mixed" && partOf(type, "list"))) {
    const js = out.call("compare", out.site(node.span), "box", `"${relation}"`, left.js, right.js);
    return { js, type: join(FLAG, listOf(FLAG)), fresh: true };
  }
  if ((left.type.kind === "list") === (right.type.kind === "list")) {
    return { js: compareTwo(out, node, relation, left, right), type: FLAG };
  }
  // One side is a list: the other is worked out once, and compared with each item.
  const side = ({ type }: Code, js: string): Code =>
    type.kind === "list" ? { js: "x", type: type.item } : { js, type };
  const test = compareTwo(out, node, relation, side(left, "left"), side(right, "right"));
  const list = out.metered(node.span, left.type.kind === "list" ? "left" : "right");
  return {
    js: `((left, right) => ${list}.map((x) => ${test}))(${left.js}, ${right.js})`,
    type: listOf(FLAG),
    fresh: true,
  };
}
