import { type BuiltIn, number } from "./built-in.ts";
import { CARD_FUNCTIONS } from "./cards.ts";
import { comparable } from "./comparisons.ts";
import { diceTerm } from "./dice-terms.ts";
import type { Code, Emitter } from "./emitter.ts";
import { advice, counted, fold } from "./names.ts";
import { playCall } from "./play.ts";
import type { Expression, Node } from "./syntax.ts";
import { FLAG, inWords, isNumeric, listOf, NUMBER, overlap, partOf, textOf } from "./types.ts";

function numbers(out: Emitter, part: Expression): string {
  const { js, item } = out.list(part);
  if (isNumeric(item)) return js;
  if (partOf(item, "number")) return out.call("allNumbers", out.site(part.span), js);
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
      const ordered = out.call("sorted", out.site(span), numbers(out, list)) + order;
      return { js: out.call("firstFew", out.site(span), ordered, out.whole(few)), type: listOf(NUMBER), fresh: true };
    },
  };
}

/** The same items in a new list: they are the things themselves, and not copies. */
function rearranged(list: Code, js: string): Code {
  return { ...list, js };
}

function sorted(out: Emitter, { span }: Node<"call">, part: Expression, field?: Expression): Code {
  const list = out.list(part);
  const { item } = list;
  const record = partOf(item, "record");
  if (field && !record && item.kind !== "any") {
    return out.fault(field.span, `Only records have fields to sort by, and each of these is ${inWords(item)}.`);
  }
  const name = field && out.code(field);
  const key = name?.type.kind === "any" ? name : name && out.narrow(field.span, name, "text");
  if (field && !key) return out.fault(field.span, 'Name the field in quotes: sorted(list, "hp").');
  const by = field?.kind === "text" && record ? record.fields.get(fold(field.value)) : field ? NUMBER : item;
  if (!by && field?.kind === "text") {
    return out.fault(
      field.span,
      `There is no field "${field.value}". ${advice(field.value, [...record!.fields.keys()])}`,
    );
  }
  if (by && !overlap(by, NUMBER) && !overlap(by, textOf([]))) {
    return out.fault(part.span, 'Only numbers and text can be sorted. For records, name a field: sorted(list, "hp").');
  }
  return rearranged(list, out.call("sorted", out.site(span), list.js, ...(key ? [key.js] : [])));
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
    len: { takes: ["list"], code: (out, _, list) => number(`${out.unmeteredList(list).js}.length`) },
    sorted: { takes: ["list", "field?"], code: sorted },
    highest: mostExtreme(".toReversed()"),
    lowest: mostExtreme(""),
    reversed: {
      takes: ["list"],
      code(out, _, part) {
        const list = out.list(part);
        return rearranged(list, `${list.js}.toReversed()`);
      },
    },
    index: {
      takes: ["list", "value"],
      code(out, { span }, list, value) {
        const { js, item } = out.list(list);
        const sought = comparable(out, value, out.code(value), item);
        if (overlap(item, sought.type)) return number(out.call("index", js, sought.js));
        return out.fault(span, `This looks for ${inWords(sought.type)} in a list where each is ${inWords(item)}.`);
      },
    },
    without: {
      takes: ["list", "i"],
      code(out, { span }, part, place) {
        const list = out.list(part);
        return rearranged(list, out.call("without", out.site(span), list.js, out.whole(place)));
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
      code: (out, { span }, p) =>
        out.told(span, { js: out.call("chance", out.site(span), out.dice(span), out.number(p)), type: FLAG }),
    },
    between: {
      takes: ["low", "high"],
      code: (out, { span }, low, high) =>
        out.told(span, number(out.call("between", out.site(span), out.dice(span), out.whole(low), out.whole(high)))),
    },
    pick: {
      takes: ["list"],
      code(out, { span }, list) {
        const { js, item, itemHomes: homes, copied } = out.unmeteredList(list);
        return out.told(span, { js: out.call("pick", out.site(span), out.dice(span), js), type: item, homes, copied });
      },
    },
    shuffled: {
      takes: ["list"],
      code(out, { span }, part) {
        const list = out.list(part);
        return out.told(span, rearranged(list, out.call("shuffled", out.dice(span), list.js)));
      },
    },
    ...CARD_FUNCTIONS,
  } satisfies Record<string, BuiltIn>),
);

export function functionNames(): string[] {
  return [...BUILT_INS.keys(), "play"];
}

export function isFunction(name: string): boolean {
  return BUILT_INS.has(fold(name)) || fold(name) === "play";
}

/** Whether calling it does nothing but give a value. */
export function onlyGives({ host }: Emitter, { name }: Node<"call">): boolean {
  const key = fold(name);
  return BUILT_INS.has(key) && !(key in CARD_FUNCTIONS) && !host.constants.functions?.has(key);
}

export function functionCall(out: Emitter, call: Node<"call">, usesResult: boolean): Code {
  const { name, inputs, named, span } = call;
  const { functions, hooks } = out.host.constants;
  const key = fold(name);
  const builtIn = BUILT_INS.get(key);
  const rule = functions?.get(key) ?? hooks?.get(key);
  if (key === "play" && !rule) return playCall(out, call);
  if (named.length > 0)
    return out.fault(named[0]!.label.span, "Only play() takes values by name. Give these in order.");
  // A hook called `draw` or `count` leaves the function of that name in reach.
  if (rule && (rule.takes.length === inputs.length || !builtIn)) {
    const codes = inputs.map((input) => out.code(input));
    if (rule.takes.length === inputs.length) return out.host.invoke(out, rule, codes, span, usesResult);
  }
  const takes = builtIn?.takes ?? rule?.takes;
  if (!takes) return out.fault({ start: span.start, end: span.start + name.length }, noFunction(out, name));
  const least = takes.filter((input) => !/[…?]$/.test(input)).length;
  if (!builtIn || inputs.length < least || (inputs.length > takes.length && takes.at(-1) !== "…")) {
    const usage = `${key}(${takes.join(", ").replace("?", "")})`;
    return out.fault(span, `${usage} can't take ${counted(inputs.length, "value")}.`);
  }
  return builtIn.code(out, call, ...inputs.slice(0, takes.length));
}

function noFunction({ host }: Emitter, name: string): string {
  const { constants } = host;
  const lead = `There is no function "${name}".`;
  const held = constants.get(fold(name))?.type.kind;
  if (held === "table" || held === "list") return `${lead} Look it up with square brackets: ${name}[…]`;
  if (held) return `${lead} It is a parameter: to call it, give it "takes", and to multiply, write *.`;
  if (/^(print|echo|log)$/i.test(name)) return `${lead} To show something in a replay, write: say "hp is {hp}"`;
  const own = [...(constants.functions?.keys() ?? []), ...(constants.hooks?.keys() ?? [])];
  return host.mayAdvise() ? `${lead} ${advice(name, [...own, ...functionNames()])}` : lead;
}
