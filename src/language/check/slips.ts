// Things that are allowed, and are more often slips than not.
import { groupBy } from "../../collections/groups.ts";
import { fold, nearest } from "../../words/names.ts";
import { isWithin, namesIn, type Node, nodesIn, type Span, type Statement } from "../syntax/tree.ts";
import type { Context } from "./context.ts";
import type { CheckedFunction } from "./function.ts";
import { statementsIn } from "./variables.ts";

const rolledAgain = (what: string) =>
  `${what} is rolled again here: this is a new roll. To use one roll for both, put it in a name first.`;

/** `if d20 == 20 … else if d20 >= 10` rolls twice, and so does a hook that is named twice. */
export function warnOfSecondRolls({ units }: CheckedFunction): void {
  if (!units.some(({ cx }) => cx.noted("condition").length > 0 && cx.noted("act").length > 0)) return;
  const uses = units.flatMap(({ cx }) =>
    cx.noted("act").flatMap(({ hook, stream, span }) => {
      const what = hook ?? (stream && /^\d*d[\d%]/i.test(cx.typed(span)) && cx.typed(span));
      const isTested = (test: { span: Span }) => isWithin(span, test.span);
      return what ? { what, hook, span, cx, test: cx.noted("condition").findLast(isTested) } : [];
    }),
  );
  const inOrder = uses.toSorted((a, b) => a.span.start - b.span.start);
  for (const [what, same] of groupBy(inOrder, (use) => use.what.toLowerCase().replace(/^1d/, "d"))) {
    for (const [i, { test, hook }] of same.entries()) {
      // The same dice in an arm are another roll, such as damage. In a later condition they look like the first.
      const isLater = (next: (typeof same)[number]) =>
        hook || (next.test?.chainEnd === test!.chainEnd && next.test.span.start !== test!.span.start);
      const next = test && same.slice(i + 1, i + 20).find((one) => one.span.start < test.chainEnd && isLater(one));
      if (next) next.cx.remark("hints", next.span, rolledAgain(hook ?? what));
    }
  }
}

/** `d6 == 1 or d6 == 6`, and `d20 > 5 and d20 < 10`. Two tests that go the same way, as to hit and to wound, are meant so. */
export function warnOfSplitTests(cx: Context, { kind, operands }: Node<"and" | "or">): void {
  const tests = operands.flatMap((one) =>
    one.kind === "compare" && one.left.kind === "dice" && one.right.kind === "number"
      ? { span: one.left.span, dice: cx.typed(one.left.span), way: one.relation[0]!, number: one.right.value }
      : [],
  );
  const again = tests.find(({ dice, way, number }, i) => {
    const before = tests[i - 1];
    if (before?.dice !== dice) return false;
    const isRange = [before.way, way].toSorted().join("") === "<>";
    return isRange || (kind === "or" && [before.way, way].includes("=") && before.number !== number);
  });
  if (again) cx.remark("hints", again.span, rolledAgain(again.dice));
}

const MOST_UNREAD = 10;

/** `damge = 2d8` would silently leave `damage` alone. */
export function warnOfUnreadNames({ body, units, variables, inputs, rule, holders }: CheckedFunction): void {
  const read = new Set(inputs.map(({ name }) => name));
  for (const { name, lastRead } of variables.all) if (lastRead >= 0) read.add(name);
  if (read.size === variables.byName.size || (rule?.isBorrowed && !rule.isHouseRule)) return;
  for (const name of holders.keys()) read.add(name);
  const statements = statementsIn(body);
  for (const one of statements) {
    const isUse = one.kind === "say" || (one.kind === "assign" && (one.target.kind !== "name" || one.operator !== "="));
    if (isUse) for (const name of namesIn(one)) read.add(fold(name));
  }
  const known = [...read, ...units[0]!.cx.host.constants.names()].filter((name) => name[0] !== "\0");
  const unread = statements.flatMap((one) => {
    const target = one.kind === "assign" || one.kind === "is" ? one.target : undefined;
    return target?.kind === "name" && !read.has(fold(target.name)) && read.add(fold(target.name)) ? target : [];
  });
  for (const { name, span } of unread.slice(0, MOST_UNREAD)) {
    const guess = nearest(name, known);
    const fix = guess ? `Did you mean "${guess}"?` : `To measure it, write: outcome ${name} = …`;
    units[0]!.cx.remark("hints", span, `${name} is set and never read. ${guess || !rule ? fix : ""}`.trim());
  }
}

/** Setting a field makes it, so `orc.hpp = 0` would silently leave `hp` alone. */
export function warnOfStrayFields(cx: Context, script: readonly Statement[]): void {
  const [set, known] = [new Set<Node<"field">>(), new Set<string>()];
  for (const body of [script, ...script.flatMap((one) => (one.kind === "def" ? [one.body] : []))])
    for (const one of statementsIn(body))
      if (one.kind === "assign" && one.operator === "=" && one.target.kind === "field") set.add(one.target);
  for (const node of set.size > 0 ? nodesIn(script) : []) {
    if (node.kind === "record") for (const { name } of node.fields) known.add(fold(name));
    else if (node.kind === "text") known.add(fold(node.value));
    else if (node.kind === "field" && !set.has(node)) known.add(fold(node.name));
  }
  for (const target of set) {
    if (known.has(fold(target.name)) || !cx.host.mayAdvise()) continue;
    const guess = nearest(target.name, [...known]);
    if (guess) cx.remark("hints", target.span, `The script never reads "${target.name}". Did you mean "${guess}"?`);
  }
}
