import { comparable } from "./comparisons.ts";
import { diceTerm } from "./dice-terms.ts";
import type { Code, Emitter } from "./emitter.ts";
import { advice, counted, fold } from "./names.ts";
import type { Expression, Node } from "./syntax.ts";
import { FLAG, inWords, isNumeric, join, listOf, NUMBER } from "./types.ts";

interface BuiltIn {
  /** The inputs by name, as an error shows them. A last "…" allows more, and "?" marks an optional one. */
  takes: string[];
  code(out: Emitter, call: Node<"call">, ...inputs: Expression[]): Code;
}

const number = (js: string): Code => ({ js, type: NUMBER });

function numbers(out: Emitter, part: Expression): string {
  const { js, item } = out.list(part);
  if (isNumeric(item)) return js;
  return out.fault(part.span, `A list of numbers is needed here, and each of these is ${inWords(item)}.`).js;
}

function rounding(name: "floor" | "ceil" | "round"): BuiltIn {
  return { takes: ["x"], code: (out, _, x) => number(out.call(name, out.number(x))) };
}

function extreme(name: "min" | "max"): BuiltIn {
  return {
    takes: ["a", "…"],
    code(out, { span, inputs }, first) {
      if (inputs.length === 1) return number(out.call(name, out.site(span), numbers(out, first)));
      const values = inputs.map((input) => out.number(input)).join(", ");
      // A call can't take as many arguments as a list can hold.
      return number(inputs.length < 100 ? `Math.${name}(${values})` : out.call(name, out.site(span), `[${values}]`));
    },
  };
}

function mostExtreme(order: "" | ".toReversed()"): BuiltIn {
  return {
    takes: ["list", "n"],
    code(out, { span }, list, few) {
      const ordered = out.call("sorted", numbers(out, list)) + order;
      return { js: out.call("firstFew", out.site(span), ordered, out.whole(few)), type: listOf(NUMBER) };
    },
  };
}

function sorted(out: Emitter, _: Node<"call">, part: Expression, field?: Expression): Code {
  const { js, item } = out.list(part);
  if (field && field.kind !== "text") return out.fault(field.span, 'Name the field in quotes: sorted(list, "hp").');
  if (field && item.kind !== "record" && item.kind !== "any") {
    return out.fault(field.span, `Only records have fields to sort by, and each of these is ${inWords(item)}.`);
  }
  const by = field && item.kind === "record" ? item.fields.get(fold(field.value)) : item;
  if (!by && field && item.kind === "record") {
    return out.fault(field.span, `There is no field "${field.value}". ${advice(field.value, [...item.fields.keys()])}`);
  }
  if (by && !isNumeric(by) && by.kind !== "text") {
    return out.fault(part.span, 'Only numbers and text can be sorted. For records, name a field: sorted(list, "hp").');
  }
  return { js: out.call("sorted", js, out.constant(field && fold(field.value))), type: listOf(item) };
}

const BUILT_INS = new Map<string, BuiltIn>(
  Object.entries({
    abs: { takes: ["x"], code: (out, _, x) => number(`Math.abs(${out.number(x)})`) },
    floor: rounding("floor"),
    ceil: rounding("ceil"),
    round: rounding("round"),
    sqrt: { takes: ["x"], code: (out, { span }, x) => number(out.call("sqrt", out.site(span), out.number(x))) },
    clamp: {
      takes: ["x", "low", "high"],
      code: (out, { span, inputs }) => number(out.call("clamp", out.site(span), ...inputs.map((x) => out.number(x)))),
    },
    min: extreme("min"),
    max: extreme("max"),
    sum: {
      takes: ["list"],
      code: (out, { span }, list) => number(out.call("finite", out.site(span), out.call("sum", numbers(out, list)))),
    },
    count: { takes: ["list"], code: (out, _, list) => number(out.call("count", numbers(out, list))) },
    len: { takes: ["list"], code: (out, _, list) => number(`${out.list(list).js}.length`) },
    sorted: { takes: ["list", "field?"], code: sorted },
    highest: mostExtreme(".toReversed()"),
    lowest: mostExtreme(""),
    reversed: {
      takes: ["list"],
      code(out, _, list) {
        const { js, item } = out.list(list);
        return { js: `${js}.toReversed()`, type: listOf(item) };
      },
    },
    index: {
      takes: ["list", "value"],
      code(out, { span }, list, value) {
        const { js, item } = out.list(list);
        const sought = comparable(out, value, out.code(value), item);
        if (join(item, sought.type)) return number(out.call("index", js, sought.js));
        return out.fault(span, `This looks for ${inWords(sought.type)} in a list where each is ${inWords(item)}.`);
      },
    },
    without: {
      takes: ["list", "i"],
      code(out, { span }, list, place) {
        const { js, item } = out.list(list);
        return { js: out.call("without", out.site(span), js, out.whole(place)), type: listOf(item) };
      },
    },
    rolls: {
      takes: ["dice"],
      code(out, _, term) {
        if (term.kind === "dice" && !term.counting) return diceTerm(out, term, "list");
        return out.fault(term.span, "rolls() takes one dice term, without cs, as in rolls(4d6kh3).");
      },
    },
    chance: {
      takes: ["p"],
      code: (out, { span }, p) => ({
        js: out.call("chance", out.site(span), out.dice(span), out.number(p)),
        type: FLAG,
      }),
    },
    between: {
      takes: ["low", "high"],
      code: (out, { span }, low, high) =>
        number(out.call("between", out.site(span), out.dice(span), out.whole(low), out.whole(high))),
    },
    pick: {
      takes: ["list"],
      code(out, { span }, list) {
        const { js, item } = out.list(list);
        return { js: out.call("pick", out.site(span), out.dice(span), js), type: item };
      },
    },
    shuffled: {
      takes: ["list"],
      code(out, { span }, list) {
        const { js, item } = out.list(list);
        return { js: out.call("shuffled", out.dice(span), js), type: listOf(item) };
      },
    },
  } satisfies Record<string, BuiltIn>),
);

export function isFunction(name: string): boolean {
  return BUILT_INS.has(fold(name));
}

export function functionCall(out: Emitter, call: Node<"call">): Code {
  const { name, inputs, span } = call;
  const builtIn = BUILT_INS.get(fold(name));
  if (!builtIn) {
    const nameSpan = { start: span.start, end: span.start + name.length };
    return out.fault(nameSpan, `There is no function "${name}". ${advice(name, [...BUILT_INS.keys()])}`);
  }
  const { takes } = builtIn;
  const least = takes.filter((input) => !/[…?]$/.test(input)).length;
  if (inputs.length < least || (inputs.length > takes.length && takes.at(-1) !== "…")) {
    const usage = `${fold(name)}(${takes.join(", ").replace("?", "")})`;
    return out.fault(span, `${usage} can't take ${counted(inputs.length, "value")}.`);
  }
  return builtIn.code(out, call, ...inputs);
}
