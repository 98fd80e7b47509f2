import type { Variable } from "../ir/builder.ts";
import { built, comprehension, listLiteral, range } from "../ir/lists.ts";
import { arithmeticRun, conditional, given, logic, merged, operation, read } from "../ir/values.ts";
import { recordLiteral, runtimeCall } from "../ir/values.ts";
import { isFunction } from "../library/index.ts";
import { fold, nearest } from "../../words/names.ts";
import { listOut } from "../../words/lists.ts";
import { companion } from "../runtime.ts";
import type { Rule } from "../scope.ts";
import { type Expression, namesIn, type Node, type Passage, type Span, type Statement } from "../syntax/tree.ts";
import {
  ANY,
  partOf,
  FLAG,
  isHolder,
  isTooNested,
  joinAll,
  NUMBER,
  optionsOf,
  recordOf,
  TOO_NESTED,
  type TypeOf,
} from "../types.ts";
import { arithmetic } from "./arithmetic.ts";
import { functionCall } from "./calls.ts";
import { comparison } from "./comparisons.ts";
import { type Alias, type Checked, Context, DICE, fresh, type Host, like, NO_RESULT, type Seen } from "./context.ts";
import { diceTerm } from "./dice-terms.ts";
import { field, index } from "./lookups.ts";
import { listPool, mappedPool, repeatedPool } from "./pools.ts";
import { warnOfSplitTests } from "./slips.ts";
import { diceFor } from "./stored.ts";
import { rowsOf } from "./tables.ts";
import { text } from "./text.ts";

/** A formula's inputs, or a statement's variables. Names are folded. */
export interface Locals {
  names(): string[];
  read(cx: Context, name: Node<"name">): Checked | undefined;
  has(name: string): boolean;
  seen(): Seen;
  hasSeries(name: string): boolean;
  /** One value of a series. */
  point(cx: Context, name: string, lookup: Node<"index">): Checked;
  /** What to say of a name that is unknown here, if more is known of it. */
  explain(name: string): string | undefined;
  settersOf?(name: string): readonly Statement[] | undefined;
}

const ZERO = given(0, NUMBER);
const NEVER_MERGED = new Set(["change", "deck", "query", "choice"]);
const PLAIN = new Set(["number", "flag", "text", "list", "record"]);

/** Whether its one roll is a whole distribution already. Added to a name, it would be worked out for each value of that. */
function isOneChoice(part: Expression, rollsItself: boolean): boolean {
  if (part.kind === "call") return rollsItself && /^(rolls|chance|between)$/i.test(part.name);
  return part.kind === "dice" || part.kind === "name" || (part.kind === "arithmetic" && namesIn(part).length > 0);
}

/** Checks an expression's tree, part by part. */
export class ExpressionChecker extends Context {
  private readonly locals: Locals;
  /** Those of the lists that are being built around the part. */
  private loopNames: readonly { name: string; value: Checked; source: Expression }[] = [];

  constructor(host: Host, passage: Passage, rule: Rule | undefined, locals: Locals) {
    super(host, passage, rule);
    this.locals = locals;
  }

  check(part: Expression, only?: string): Checked {
    const before = this.notes.length;
    const plain = this.plain(part, only);
    // Only the field or item that is read of a parameter need be rolled.
    const value =
      plain.isUnrolled && (only === undefined || only === NO_RESULT) ? this.rolled(part.span, plain) : plain;
    // A built-in game's actors change behind a script's back, so nothing that reads them can be remembered.
    const isWhole = only !== NO_RESULT && only !== DICE && !value.fieldIn && !this.host.constants.game;
    const merges = this.notes.length > before && isWhole && this.isWorthMerging(part, value, before);
    return merges ? like(value, merged(value, this.site(part.span))) : value;
  }

  rows(span: Span, table: Checked & { type: TypeOf<"table"> }): Checked {
    return rowsOf(this, span, table);
  }

  isLocal(name: string): boolean {
    return this.loopNames.some((one) => one.name === fold(name)) || this.locals.names().includes(fold(name));
  }

  isAtHand(name: string): boolean {
    return this.loopNames.some((one) => one.name === name) || this.locals.has(name);
  }

  seen(): Seen {
    const [outer, own] = [this.locals.seen(), this.loopNames.map(({ name, value }) => [name, value] as const)];
    return (isWhole) => new Map([...outer(isWhole), ...own]);
  }

  knows(name: string): boolean {
    return this.isLocal(name) || this.host.constants.names().includes(fold(name));
  }

  settersOf(name: string): readonly Statement[] | undefined {
    const source = this.loopNames.findLast((one) => one.name === name)?.source;
    return source ? [{ kind: "for", name, list: source, body: [], span: source.span }] : this.locals.settersOf?.(name);
  }

  /** Whether the exact engine should work the part's odds out by themselves, given the notes that it added. */
  private isWorthMerging(part: Expression, { type, fresh: isFresh }: Checked, since: number): boolean {
    const acts = this.noted("act", since);
    if (acts.length === 0 || this.notes.slice(since).some(({ kind }) => NEVER_MERGED.has(kind))) return false;
    if (acts.length === 1 && isOneChoice(part, acts[0]!.stream !== undefined)) return false;
    // A list that is kept elsewhere, a table or a deck has to come back as the thing itself.
    return type.kind !== "any" && optionsOf(type).every(({ kind }) => PLAIN.has(kind)) && (isFresh || !isHolder(type));
  }

  private plain(part: Expression, only?: string): Checked {
    switch (part.kind) {
      case "number":
        return given(part.value, NUMBER);
      case "flag":
        return given(+part.value, FLAG);
      case "text":
        return text(this, part);
      case "name":
        return this.named(part, only) ?? this.unknown(part);
      case "dice":
        return diceTerm(this, part);
      case "call":
        return functionCall(this, part, only !== NO_RESULT);
      case "compare":
        return comparison(this, part);
      case "list":
        return this.listOf(part);
      case "record":
        return part.shares ? this.sharing(part) : this.record(part);
      case "each":
        return this.each(part);
      case "index":
        return this.point(part) ?? index(this, part, only);
      case "field":
        return field(this, part, only);
      case "arithmetic":
        return arithmetic(this, part);
      case "if":
        return this.choice(part);
      case "negate": {
        const site = this.site(part.span);
        if (part.of.kind === "number") return given(0 - part.of.value, NUMBER);
        return arithmeticRun(ZERO, [{ operator: "-", value: this.number(part.of), site }], site);
      }
      case "not":
        return operation("==", [this.condition(part.of), ZERO], FLAG);
      case "and":
      case "or":
        warnOfSplitTests(this, part);
        return logic(
          part.kind,
          part.operands.map((operand) => this.condition(operand)),
        );
      case "power":
        return runtimeCall("power", this.site(part.span), [this.number(part.base), this.number(part.exponent)], NUMBER);
      case "range":
        return fresh(range(this.whole(part.from), this.whole(part.to), this.site(part.span)));
    }
  }

  private named(part: Node<"name">, only?: string): Checked | undefined {
    const key = fold(part.name);
    const item = this.loopNames.findLast(({ name }) => name === key)?.value;
    return item ?? this.locals.read(this, part) ?? this.host.constant(this, key, part.span, only);
  }

  /** A series may share its name with a number, as in `outcome hp[round] = hp`. */
  private point(lookup: Node<"index">): Checked | undefined {
    const { of } = lookup;
    if (of.kind !== "name" || !this.locals.hasSeries(fold(of.name))) return undefined;
    const other = this.host.constants.hooks?.has(fold(of.name)) ? undefined : this.named(of);
    if (other && optionsOf(other.type).some(({ kind }) => kind === "list" || kind === "table")) return undefined;
    return this.locals.point(this, fold(of.name), lookup);
  }

  private unknown({ name, span }: Node<"name">): Checked {
    if (/^(yes|no)$/i.test(name) && !this.isLocal(name)) return given(+/^y/i.test(name), FLAG);
    const reason = this.host.mayAdvise() ? (this.locals.explain(name) ?? this.advice(name)) : "";
    return this.fault(span, `"${name}" means nothing here. ${reason}`);
  }

  private advice(name: string): string {
    const { constants } = this.host;
    const types = constants.names().flatMap((one) => constants.get(one)?.type ?? []);
    const texts = types.flatMap((type) =>
      type.kind === "text" ? type.values : type.kind === "table" ? type.sheets[0]!.keys : [],
    );
    if (texts.some((one) => fold(one) === fold(name))) return `Text goes in quotes: "${name}".`;
    const names = [...this.loopNames.map((one) => one.name), ...this.locals.names(), ...constants.names()];
    const guess = nearest(name, names);
    const here = names.length > 0 ? `The names here are ${listOut(names)}. ` : "";
    // A function's name, such as roll, is as likely to be meant as a variable's.
    if (isFunction(name) || constants.functions?.has(fold(name))) {
      const call = `It is a function: write ${name}(…).`;
      return guess ? `Did you mean "${guess}"? For the function, write ${name}(…).` : `${call} ${here}`.trim();
    }
    if (guess) return `Did you mean "${guess}"?`;
    if (/d\d/i.test(name)) return "In a dice term, a name goes in brackets: (n)d6, 4d6kh(n).";
    return `${here}If it is text, put it in quotes: "${name}".`;
  }

  private listOf({ items, span }: Node<"list">): Checked {
    const values = items.map((item) => this.item(item));
    const list = listLiteral(values, joinAll(values.map(({ type }) => type)), this.site(span));
    list.pool = listPool(items, this.site(span));
    return fresh(
      list,
      values.some(({ copied }) => copied),
    );
  }

  /** An event's values. A change to one of them is a change to the thing itself. */
  private sharing({ fields }: Node<"record">): Checked {
    const values = new Map(fields.map(({ name, value }) => [fold(name), this.check(value)]));
    const aliases = [...values].flatMap(([name, value]) =>
      (isHolder(value.type) ? (value.aliases ?? []) : []).map((alias): Alias => ({
        owner: alias.owner,
        widen: (written) => alias.widen(partOf(written, "record")?.fields.get(name) ?? ANY),
      })),
    );
    return { ...recordLiteral(values, recordOf([...values].map(([name, { type }]) => [name, type]))), aliases };
  }

  private record({ fields, span }: Node<"record">): Checked {
    const values = new Map<string, Checked>();
    for (const { name, value } of fields) {
      if (values.has(fold(name))) this.fault(value.span, `This record already has a field "${name}".`);
      values.set(fold(name), this.item(value));
      const dice = diceFor(this, fold(name), value);
      if (dice) values.set(companion("dice", fold(name)), dice);
    }
    const type = recordOf([...values].map(([name, value]) => [name, value.type]));
    if (isTooNested(type)) return this.fault(span, TOO_NESTED);
    return fresh(
      recordLiteral(values, type),
      [...values.values()].some(({ copied }) => copied),
    );
  }

  private each({ item, name, list, filter, span }: Node<"each">): Checked {
    const [source, outer, before] = [this.list(list), this.loopNames, this.notes.length];
    const variable: Variable = { name };
    const value: Checked = Object.assign(read(variable, source.item), { aliases: source.aliases });
    this.loopNames = [...outer, { name: fold(name), value, source: list }];
    const onlyFilters = filter && item.kind === "name" && fold(item.name) === fold(name);
    const parts = { item: onlyFilters ? value : this.item(item), filter: filter ? this.condition(filter) : undefined };
    this.loopNames = outer;
    for (const note of this.noted("stored", before)) note.isRepeated ||= note.aliases !== source.aliases;
    // Any other source may roll or fail on the way, which has to come before the first item does.
    const from = list.kind === "range" || source.list.indexed ? source.list : built(source.list);
    const made = comprehension(from, variable, parts, this.site(span));
    for (const { query } of this.noted("query", before)) {
      query.isRepeated = true;
      query.readsLoopNames ||= namesIn(query.part).some((one) => fold(one) === fold(name));
    }
    const isPlain = this.notes
      .slice(before)
      .every(({ kind }) => kind === "condition" || kind === "doubts" || kind === "hints");
    if (isPlain) made.pool = mappedPool(source.list, variable, parts.item, parts.filter);
    else if (list.kind === "range" && !filter && !this.noted("act").some((act) => act.span.start > item.span.end))
      made.pool = repeatedPool(item, source.list, this.site(span));
    return onlyFilters && isHolder(source.item) ? like(source.list, made) : fresh(made, parts.item.copied);
  }

  private choice({ condition, yes, no, span }: Node<"if">): Checked {
    this.notes.push({ kind: "condition", span: condition.span, chainEnd: span.end });
    const test = this.condition(condition);
    const [a, b] = [this.check(yes), this.check(no)];
    const aliases = (a.aliases ?? b.aliases) && [...(a.aliases ?? []), ...(b.aliases ?? [])];
    return { ...conditional(test, a, b), aliases, fresh: a.fresh && b.fresh };
  }
}
