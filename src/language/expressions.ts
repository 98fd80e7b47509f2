import { arithmetic } from "./arithmetic.ts";
import { comparison } from "./comparisons.ts";
import { diceTerm } from "./dice-terms.ts";
import { type Code, Emitter, type Host, NO_RESULT } from "./emitter.ts";
import { functionCall, isFunction } from "./functions.ts";
import { field, index } from "./lookups.ts";
import { merged } from "./merging.ts";
import { fold, listOut, nearest } from "./names.ts";
import { slot } from "./runtime.ts";
import type { Expression, Node, Passage } from "./syntax.ts";
import { FLAG, isTooNested, join, joinAll, listOf, NUMBER, optionsOf, recordOf, textOf, TOO_NESTED } from "./types.ts";

/** A formula's inputs, or a statement's variables. Names are folded. */
export interface Locals {
  names(): string[];
  read(out: Emitter, name: Node<"name">, only: string | undefined): Code | undefined;
  hasSeries(name: string): boolean;
  /** One value of a series. */
  point(out: Emitter, name: string, lookup: Node<"index">): Code;
  /** What to say of a name that is unknown here, if more is known of it. */
  explain(name: string): string | undefined;
}

/** Checks an expression's tree and turns it into code, part by part. */
export class Translator {
  readonly out: Emitter;
  private readonly locals: Locals;
  private readonly loopNames: { name: string; code: Code }[] = [];

  constructor(host: Host, passage: Passage, id: number, locals: Locals) {
    this.out = new Emitter(host, passage, id, (part, only) => this.code(part, only));
    this.locals = locals;
  }

  private code(part: Expression, only?: string): Code {
    const { out } = this;
    return out.host.constants.solving
      ? merged(out, part, only, (one) => this.plain(one, only))
      : this.plain(part, only);
  }

  private plain(part: Expression, only?: string): Code {
    const { out } = this;
    switch (part.kind) {
      case "number":
        return { js: `(${part.value})`, type: NUMBER };
      case "flag":
        return { js: part.value ? "1" : "0", type: FLAG };
      case "text":
        return { js: out.constant(part.value), type: textOf([part.value]) };
      case "name":
        return this.known(part, only) ?? this.unknown(part);
      case "dice":
        return diceTerm(out, part);
      case "call":
        return functionCall(out, part, only !== NO_RESULT);
      case "compare":
        return comparison(out, part);
      case "list":
        return this.list(part);
      case "record":
        return this.record(part);
      case "each":
        return this.each(part);
      case "index":
        return this.point(part) ?? index(out, part, only);
      case "field":
        return field(out, part, only);
      case "arithmetic":
        return arithmetic(out, part);
      case "if":
        return this.choice(part);
      case "negate":
        return { js: `(0 - ${out.number(part.of)})`, type: NUMBER };
      case "not":
        return { js: `(+!${out.condition(part.of)})`, type: FLAG };
      case "and":
      case "or": {
        const operands = part.operands.map((operand) => out.condition(operand));
        return { js: `(${operands.join(part.kind === "and" ? " && " : " || ")} ? 1 : 0)`, type: FLAG };
      }
      case "power": {
        const power = `${out.number(part.base)} ** ${out.number(part.exponent)}`;
        return { js: out.call("finite", out.site(part.span), power), type: NUMBER };
      }
      case "range": {
        const js = out.call("range", out.site(part.span), "box", out.whole(part.from), out.whole(part.to));
        return { js, type: listOf(NUMBER), fresh: true };
      }
    }
  }

  private known(part: Node<"name">, only?: string): Code | undefined {
    const key = fold(part.name);
    const item = this.loopNames.findLast(({ name }) => name === key)?.code;
    if (item) this.out.reads.push(item.js);
    return item ?? this.locals.read(this.out, part, only) ?? this.out.host.constant(this.out, key, part.span);
  }

  /** A series may share its name with a number, as in `outcome hp[round] = hp`. */
  private point(lookup: Node<"index">): Code | undefined {
    const { of } = lookup;
    if (of.kind !== "name" || !this.locals.hasSeries(fold(of.name))) return undefined;
    const other = this.out.host.constants.hooks?.has(fold(of.name)) ? undefined : this.known(of);
    if (other && optionsOf(other.type).some(({ kind }) => kind === "list" || kind === "table")) return undefined;
    return this.locals.point(this.out, fold(of.name), lookup);
  }

  private unknown({ name, span }: Node<"name">): Code {
    const { out } = this;
    const reason = out.host.mayAdvise() ? (this.locals.explain(name) ?? this.advice(name)) : "";
    return out.fault(span, `"${name}" means nothing here. ${reason}`);
  }

  private advice(name: string): string {
    const { constants } = this.out.host;
    if (isFunction(name) || constants.functions?.has(fold(name))) return `It is a function: write ${name}(…).`;
    if (/^(yes|no)$/i.test(name)) return "In a formula, write true or false.";
    const types = constants.names().flatMap((known) => constants.get(known)?.type ?? []);
    const texts = types.flatMap((type) =>
      type.kind === "text" ? type.values : type.kind === "table" ? type.keys : [],
    );
    if (texts.some((text) => fold(text) === fold(name))) return `Text goes in quotes: "${name}".`;
    const names = [...this.loopNames.map((known) => known.name), ...this.locals.names(), ...constants.names()];
    const guess = nearest(name, names);
    if (guess) return `Did you mean "${guess}"?`;
    if (/d\d/i.test(name)) return "In a dice term, a name goes in brackets: (n)d6, 4d6kh(n).";
    const asText = `If it is text, put it in quotes: "${name}".`;
    return names.length > 0 ? `The names here are ${listOut(names)}. ${asText}` : asText;
  }

  private list({ items, span }: Node<"list">): Code {
    const codes = items.map((item) => this.out.item(item));
    return {
      js: this.out.metered(span, `[${codes.map(({ js }) => js).join(", ")}]`),
      type: listOf(joinAll(codes.map(({ type }) => type))),
      fresh: true,
      copied: codes.some(({ copied }) => copied),
    };
  }

  private record({ fields, span }: Node<"record">): Code {
    const { out } = this;
    const codes = new Map<string, Code>();
    for (const { name, value } of fields) {
      if (codes.has(fold(name))) out.fault(value.span, `This record already has a field "${name}".`);
      codes.set(fold(name), out.item(value));
    }
    const entries = [...codes].map(([name, { js }]) => `[${out.constant(slot(name))}]: ${js}`);
    const type = recordOf([...codes].map(([name, code]) => [name, code.type]));
    if (isTooNested(type)) return out.fault(span, TOO_NESTED);
    const copied = [...codes.values()].some((code) => code.copied);
    return { js: out.metered(span, `{ ${entries.join(", ")} }`), type, fresh: true, copied };
  }

  private each({ item, name, list, filter, span }: Node<"each">): Code {
    const { out } = this;
    const source = out.unmeteredList(list);
    const variable = `e${this.loopNames.length}`;
    this.loopNames.push({ name: fold(name), code: { js: variable, type: source.item, homes: source.itemHomes } });
    const made = out.item(item);
    const wanted = filter ? [`(${variable}) => ${out.condition(filter)}`] : [];
    this.loopNames.pop();
    out.reads = out.reads.filter((js) => js !== variable);
    const js = out.call("each", out.site(span), "box", source.js, `(${variable}) => ${made.js}`, ...wanted);
    return { js, type: listOf(made.type), fresh: true, copied: made.copied };
  }

  private choice({ condition, yes, no, span }: Node<"if">): Code {
    const { out } = this;
    out.conditions.push({ span: condition.span, chainEnd: span.end });
    const test = out.condition(condition);
    const [a, b] = [this.code(yes), this.code(no)];
    const homes = (a.homes ?? b.homes) && [...(a.homes ?? []), ...(b.homes ?? [])];
    return { js: `(${test} ? ${a.js} : ${b.js})`, type: join(a.type, b.type), homes, fresh: a.fresh && b.fresh };
  }
}
