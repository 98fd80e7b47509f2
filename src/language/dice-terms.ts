import { countFault, idleRuleFault, type Point, type Pool, poolFault, type PoolRules } from "../chance/pool.ts";
import type { Code, Emitter } from "./emitter.ts";
import { rollAt } from "./merging.ts";
import { type DiceTerm, type Expression, type Node, written } from "./syntax.ts";
import { isNumeric, listOf, NUMBER } from "./types.ts";

function mapRules<Amount>(term: DiceTerm, amount: (part: Expression) => Amount): PoolRules<Amount> {
  const point = (at: Point<Expression>) => ({ comparison: at.comparison, amount: amount(at.amount) });
  const { explode, counting } = term;
  return {
    reroll: term.reroll.map(point),
    rerollOnce: term.rerollOnce.map(point),
    explode: explode && { compound: explode.compound, point: explode.point && point(explode.point) },
    keep: term.keep.map((keep) => ({ rule: keep.rule, amount: amount(keep.amount) })),
    counting: counting && point(counting),
  };
}

/** The term's die and rules, if they are all written out. The count is left to the caller. */
export function writtenPool(term: DiceTerm): Pool | undefined {
  let computed = false;
  const value = (part: Expression) => {
    computed ||= written(part) === undefined;
    return written(part) ?? 0;
  };
  const die = term.die.kind === "list" ? term.die.items.map(value) : value(term.die);
  const pool = { count: 1, die, ...mapRules(term, value) };
  return computed ? undefined : pool;
}

export function isPlain({ reroll, rerollOnce, explode, keep, counting }: DiceTerm): boolean {
  return reroll.length + rerollOnce.length + keep.length === 0 && !explode && !counting;
}

function rulesSource({ reroll, rerollOnce, explode, keep, counting }: PoolRules<string>): string {
  const point = (at?: Point<string>) => (at ? `{ comparison: "${at.comparison}", amount: ${at.amount} }` : "undefined");
  const exploding = explode ? `{ compound: ${explode.compound}, point: ${point(explode.point)} }` : "undefined";
  const keeping = keep.map(({ rule, amount }) => `{ rule: "${rule}", amount: ${amount} }`);
  return `reroll: [${reroll.map(point).join()}], rerollOnce: [${rerollOnce.map(point).join()}],
    explode: ${exploding}, keep: [${keeping.join()}], counting: ${point(counting)}`;
}

/** The term's total, or with `as` "list" its kept dice. */
export function diceTerm(out: Emitter, term: DiceTerm, as: "total" | "list" = "total"): Code {
  const faultsBefore = out.faults.length;
  const count = out.whole(term.count);
  const dieCode = out.code(term.die);
  const listed = dieCode.type.kind === "list";
  if (dieCode.type.kind === "list" && !isNumeric(dieCode.type.item)) {
    out.fault(term.die.span, "A die's faces must be numbers. To choose among other things, use pick([…]).");
  }
  const die = listed ? out.metered(term.die.span, dieCode.js) : out.whole(term.die, dieCode);
  const rules = mapRules(term, (part) => out.whole(part));

  const fixedCount = written(term.count);
  const fixed = writtenPool(term);
  const fault = countFault(fixedCount ?? 1) ?? (fixed && (poolFault(fixed) ?? idleRuleFault(fixed)));
  if (fault && out.faults.length === faultsBefore) out.fault(term.span, fault);

  const { solving } = out.host.constants;
  const single = fixed && fixedCount === 1;
  if (as === "total" && isPlain(term) && !listed && (single || !solving)) {
    const dice = out.dice(term.span);
    const js = single ? `${dice}.roll(${die})` : out.call("rollSum", out.site(term.span), "box", dice, count, die);
    return out.told(term.span, { js, type: NUMBER }, true);
  }
  const site = out.site(term.span);
  const allWritten = fixed && fixedCount !== undefined;
  const pool = allWritten
    ? out.constant({ ...fixed, count: fixedCount })
    : out.call("rollable", site, `{ count: ${count}, die: ${die}, ${rulesSource(rules)} }`);
  const roll = solving && rollAt(out, term.span, NUMBER);
  const roller = roll ? out.roller(term.span, (box) => box.solver!.pool(roll, as)) : `${out.tray(term.span)}.${as}`;
  const js = `${roller}(${pool})`;
  const code: Code =
    as === "list"
      ? { js: out.metered(term.span, js), type: listOf(NUMBER), fresh: true }
      : { js: out.call("finite", site, js), type: NUMBER };
  return out.told(term.span, code, !listed);
}

/** Other tools read `5d10>=8` as counting successes. Here it compares the sum, so say so. */
export function hintAtCounting(out: Emitter, { left, right, relation, span }: Node<"compare">): void {
  if (left.kind !== "dice" || left.counting || left.keep.length > 0 || relation === "in" || relation === "!=") return;
  const [count, sides, target] = [written(left.count), written(left.die), written(right)];
  const tight = !/\s/.test(out.typed({ start: left.span.end, end: right.span.start }));
  const onOneDie = sides === undefined || target === undefined ? tight : target <= sides;
  if (!onOneDie || (count ?? 3) < (tight ? 2 : 3)) return;
  const amount = target ?? `(${out.typed(right.span).replace(/^\((.*)\)$/, "$1")})`;
  const counting = `${out.typed(left.span)}cs${relation === "==" ? "=" : relation}${amount}`;
  out.remark(out.hints, span, `This compares the sum of the dice. To count the dice that match, write ${counting}.`);
}
