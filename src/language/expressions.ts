import { comparison } from "./comparisons.ts";
import { diceTerm } from "./dice-terms.ts";
import { BROKEN, type Code, Emitter } from "./emitter.ts";
import { functionCall, isFunction } from "./functions.ts";
import { advice, fold, listOut, nearest } from "./names.ts";
import type { Expression, Node, Span } from "./syntax.ts";
import { FLAG, inWords, join, joinAll, listOf, NUMBER, recordOf, textOf, type Type, type Value } from "./types.ts";

/** What a formula can name, by folded name. An input hides a constant of the same name. */
export interface Scope {
  /** Passed in at each use, in this order. Their names are folded. */
  inputs: readonly { name: string; type: Type }[];
  /** Outcomes may be unset, and are passed only where the formula reads them. */
  inputsAreOutcomes?: boolean;
  /** The same throughout a case. */
  constants: { names(): string[]; get(name: string): { type: Type; value: Value } | undefined };
}

/** Past this many operands, a run is worked out step by step: nested calls would overflow the stack. */
const LONG_RUN = 20;

/** Checks a formula's tree and turns it into code, part by part. */
export class Translator {
  readonly out: Emitter;
  /** The inputs that the formula reads, by position. */
  readonly reads = new Set<number>();
  readonly constants = new Set<string>();
  private readonly scope: Scope;
  private readonly words: readonly string[];
  private readonly loopNames: { name: string; type: Type }[] = [];

  /** `words` are those that the formula must give, if it must give one. */
  constructor(path: string, formula: string, scope: Scope, words: readonly string[]) {
    this.words = words;
    this.out = new Emitter(path, formula, (part) => this.code(part));
    this.scope = scope;
  }

  code(part: Expression): Code {
    const { out } = this;
    switch (part.kind) {
      case "number":
        return { js: `(${part.value})`, type: NUMBER };
      case "flag":
        return { js: part.value ? "1" : "0", type: FLAG };
      case "text":
        return { js: out.constant(part.value), type: textOf([part.value]) };
      case "name":
        return this.name(part);
      case "dice":
        return diceTerm(out, part);
      case "call":
        return functionCall(out, part);
      case "compare":
        return comparison(out, part);
      case "list":
        return this.list(part);
      case "record":
        return this.record(part);
      case "each":
        return this.each(part);
      case "index":
        return this.index(part);
      case "field":
        return this.field(this.code(part.of), part.of.span, part.name, part.span);
      case "arithmetic":
        return this.arithmetic(part);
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
        return { js, type: listOf(NUMBER) };
      }
    }
  }

  private name({ name, span }: Node<"name">): Code {
    const key = fold(name);
    const loop = this.loopNames.findLastIndex((known) => known.name === key);
    if (loop >= 0) return { js: `v${loop}`, type: this.loopNames[loop]!.type };
    const { inputs, constants } = this.scope;
    const input = inputs.findIndex((known) => known.name === key);
    if (input >= 0) {
      this.reads.add(input);
      const js = this.scope.inputsAreOutcomes ? `(a${input} ?? ${this.out.call("unset")})` : `a${input}`;
      return this.readable(js, inputs[input]!.type, span);
    }
    const constant = constants.get(key);
    if (!constant) return this.out.fault(span, `"${name}" means nothing here. ${this.nameAdvice(name)}`);
    this.constants.add(key);
    return this.readable(this.out.constant(constant.value), constant.type, span);
  }

  private nameAdvice(name: string): string {
    if (isFunction(name)) return `It is a function: write ${name}(…).`;
    if (/^(yes|no)$/i.test(name)) return "In a formula, write true or false.";
    const { inputs, constants } = this.scope;
    const types = [...inputs, ...constants.names().map((known) => constants.get(known)!)].map(({ type }) => type);
    const texts = [...this.words, ...types.flatMap((type) => (type.kind === "text" ? type.values : []))];
    if (texts.some((text) => fold(text) === fold(name))) return `Text goes in quotes: "${name}".`;
    const names = [...this.loopNames, ...inputs].map((known) => known.name).concat(constants.names());
    const guess = nearest(name, names);
    if (guess) return `Did you mean "${guess}"?`;
    if (/d\d/i.test(name)) return "In a dice term, a name goes in brackets: (n)d6, 4d6kh(n).";
    return names.length > 0 ? `This formula can use ${listOut(names)}.` : `If it is text, put it in quotes: "${name}".`;
  }

  private readable(js: string, type: Type, span: Span): Code {
    if (type.kind === "barred") return this.out.fault(span, `"${this.out.typed(span)}" ${type.why}`);
    // Models hand their flags in as true and false.
    return { js: type.kind === "flag" ? `(+${js})` : js, type };
  }

  private list({ items, span }: Node<"list">): Code {
    const codes = items.map((item) => this.code(item));
    const item = joinAll(codes.map(({ type }) => type));
    if (!item) return this.out.fault(span, "A list holds one kind of thing: numbers, text, lists or records.");
    return { js: this.out.metered(span, `[${codes.map(({ js }) => js).join(", ")}]`), type: listOf(item) };
  }

  private record({ fields, span }: Node<"record">): Code {
    const codes = new Map<string, Code>();
    for (const { name, value } of fields) {
      if (codes.has(fold(name))) this.out.fault(value.span, `This record already has a field "${name}".`);
      codes.set(fold(name), this.code(value));
    }
    const entries = [...codes].map(([name, { js }]) => `[${this.out.constant(name)}]: ${js}`);
    const type = recordOf([...codes].map(([name, code]) => [name, code.type]));
    return { js: this.out.metered(span, `{ ${entries.join(", ")} }`), type };
  }

  private each({ item, name, list, filter, span }: Node<"each">): Code {
    const { out } = this;
    const source = out.list(list);
    const variable = `v${this.loopNames.push({ name: fold(name), type: source.item }) - 1}`;
    const made = this.code(item);
    const wanted = filter ? [`(${variable}) => ${out.condition(filter)}`] : [];
    this.loopNames.pop();
    const js = out.call("each", out.site(span), "box", source.js, `(${variable}) => ${made.js}`, ...wanted);
    return { js, type: listOf(made.type) };
  }

  private index({ of, index, span }: Node<"index">): Code {
    const { out } = this;
    const holder = this.code(of);
    if (holder.type.kind === "list") {
      return { js: out.call("itemAt", out.site(span), holder.js, out.whole(index)), type: holder.type.item };
    }
    if (index.kind === "text") return this.field(holder, of.span, index.value, span);
    const key = this.code(index);
    if (holder.type.kind === "any" || key.type.kind === "any") return BROKEN;
    if (holder.type.kind !== "record") {
      return out.fault(of.span, `Only a list has items to look up, and this is ${inWords(holder.type)}.`);
    }
    const type = joinAll([...holder.type.fields.values()]);
    if (key.type.kind !== "text" || !type) return out.fault(index.span, 'This is looked up by a name: ["name"].');
    const names = out.constant([...holder.type.fields.keys()]);
    return this.readable(out.call("fieldAt", out.site(span), holder.js, names, key.js), type, span);
  }

  private field(holder: Code, holderSpan: Span, name: string, span: Span): Code {
    const { out } = this;
    if (holder.type.kind === "any") return BROKEN;
    if (holder.type.kind !== "record") {
      const fix = holder.type.kind === "list" ? ` Choose an item first: ${out.typed(holderSpan)}[1].${name}` : "";
      return out.fault(span, `"${out.typed(holderSpan)}" is ${inWords(holder.type)}, so it has no "${name}".${fix}`);
    }
    const type = holder.type.fields.get(fold(name));
    if (type) return this.readable(`${holder.js}[${out.constant(fold(name))}]`, type, span);
    const known = [...holder.type.fields.keys()];
    return out.fault({ start: holderSpan.end, end: span.end }, `There is no "${name}" here. ${advice(name, known)}`);
  }

  private arithmetic({ first, rest, span }: Node<"arithmetic">): Code {
    const { out } = this;
    const start = this.code(first);
    const others = rest.map((step) => ({ ...step, code: this.code(step.operand) }));
    if (
      start.type.kind === "list" &&
      others.every(({ operator, code }) => operator === "+" && code.type.kind === "list")
    ) {
      const lists = [start, ...others.map(({ code }) => code)];
      const type = joinAll(lists.map((list) => list.type));
      if (!type) return out.fault(span, "These lists hold different kinds of thing, so they can't be joined.");
      return { js: out.metered(span, `[${lists.map(({ js }) => js).join(", ")}].flat()`), type };
    }
    const steps = others.map(({ operator, operand, code }) => {
      let js = out.number(operand, code);
      if (operator === "/" || operator === "mod") js = out.call("divisor", out.site(operand.span), js);
      return (left: string) => (operator === "mod" ? out.call("mod", left, js) : `(${left} ${operator} ${js})`);
    });
    const begin = out.number(first, start);
    const js =
      steps.length < LONG_RUN
        ? steps.reduce((left, step) => step(left), begin)
        : `(t = ${begin}, ${steps.map((step) => `t = ${step("t")}`).join(", ")})`;
    // Once a run overflows it stays overflowed, so one check at its end is enough.
    return { js: out.call("finite", out.site(span), js), type: NUMBER };
  }

  private choice({ condition, yes, no, span }: Node<"if">): Code {
    const test = this.out.condition(condition);
    const [a, b] = [this.code(yes), this.code(no)];
    const type = join(a.type, b.type);
    if (type) return { js: `(${test} ? ${a.js} : ${b.js})`, type };
    return this.out.fault(
      span,
      `"then" gives ${inWords(a.type)} and "else" gives ${inWords(b.type)}. Make them alike.`,
    );
  }
}
