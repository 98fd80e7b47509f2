// Calls: of the script's functions and hooks, and of the library's, which are checked by what their entries declare.
import type { Builder } from "../ir/builder.ts";
import type { Roller } from "../ir/dice.ts";
import { itemTypeOf } from "../ir/lists.ts";
import { checked, defined } from "../ir/values.ts";
import type { LibraryFunction, Takes } from "../library/entry.ts";
import { BY_NAME, functionNames, signatureOf } from "../library/index.ts";
import { advice, fold } from "../../words/names.ts";
import { counted } from "../../words/lists.ts";
import { type Expression, isWithin, type Node } from "../syntax/tree.ts";
import { ANY, FLAG, inWords, isHolder, isNumeric, joinAll, listOf, NUMBER, optionsOf, overlap } from "../types.ts";
import { partOf, textOf, type Type } from "../types.ts";
import { decision, optionList, playerNamed } from "./choices.ts";
import { comparable } from "./comparisons.ts";
import { type Checked, type Context, EVERY_FIELD, within } from "./context.ts";
import { diceTerm } from "./dice-terms.ts";
import { liveCall } from "./live.ts";
import { fieldAdvice } from "./lookups.ts";
import { playCall } from "./play.ts";
import { folded } from "./pools.ts";
import { storedDice } from "./stored.ts";

export const TO_SHOW = 'To show something in a replay, write: say "hp is {hp}"';
/** A message has room for all the language's functions, beside a script's own. */
const MOST_FUNCTIONS = 70;

interface Input {
  cx: Context;
  part: Expression;
  call: Node<"call">;
  entry: LibraryFunction;
  /** The call's first input, once it has been checked. */
  first: Checked;
}

function numbers({ cx, part }: Input): Checked {
  const [{ list, item }, site] = [cx.list(part), cx.site(part.span)];
  if (isNumeric(item)) return list;
  if (partOf(item, "number")) return checked(list, (b, all) => b.runtime("allNumbers", site, [all]), listOf(NUMBER));
  return cx.fault(part.span, `A list of numbers is needed here, and each of these is ${inWords(item)}.`);
}

function fieldName({ cx, part, first }: Input): Checked {
  const item = itemTypeOf(first.type);
  const fields = partOf(item, "record")?.fields;
  if (!fields && item.kind !== "any")
    return cx.fault(part.span, `Only records have fields to sort by, and each of these is ${inWords(item)}.`);
  const name = cx.check(part);
  for (const word of partOf(name.type, "text")?.values ?? []) cx.host.want(fold(word));
  if (part.kind === "text" && fields && !fields.has(fold(part.value)))
    return cx.fault(
      part.span,
      `There is no field "${part.value}". ${fieldAdvice(cx, part.value, { kind: "record", fields })}`,
    );
  const text = name.type.kind === "any" ? name : cx.narrow(part.span, name, "text");
  return text ?? cx.fault(part.span, 'Name the field in quotes: sorted(list, "hp").');
}

const INPUTS: Record<Takes, (input: Input) => Checked> = {
  number: ({ cx, part }) => cx.number(part),
  whole: ({ cx, part }) => cx.whole(part),
  list: ({ cx, part }) => cx.list(part).list,
  numbers,
  field: fieldName,
  item({ cx, part, call, first }) {
    const item = itemTypeOf(first.type);
    if (isHolder(item)) cx.host.want(EVERY_FIELD);
    const sought = comparable(cx, part, cx.check(part), item);
    if (overlap(item, sought.type)) return sought;
    return cx.fault(call.span, `This looks for ${inWords(sought.type)} in a list where each is ${inWords(item)}.`);
  },
  deck({ cx, part, entry }) {
    const value = cx.check(part);
    const deck = value.type.kind === "any" ? value : cx.narrow(part.span, value, "deck");
    const fix = value.type.kind === "list" ? entry.forList : "Declare one under decks.";
    return deck ?? cx.fault(part.span, `A deck is needed here, and this is ${inWords(value.type)}. ${fix}`);
  },
  cards({ cx, part, first }) {
    const cards = cx.item(part);
    const card = joinAll(optionsOf(cards.type).map((one) => (one.kind === "list" ? one.item : one)));
    if (partOf(card, "list")) return cx.fault(part.span, "A card is a number, text or a record, and not a list.");
    for (const alias of first.aliases ?? []) alias.widen({ kind: "deck", card });
    return cards;
  },
  text({ cx, part }) {
    const value = cx.check(part);
    const text = value.type.kind === "any" ? value : (value.asText?.() ?? cx.narrow(part.span, value, "text"));
    return text ?? cx.fault(part.span, `Text is needed here, and this is ${inWords(value.type)}.`);
  },
  options: ({ cx, part }) => optionList(cx, part),
  player: ({ cx, part }) => playerNamed(cx, part),
  stored: ({ cx, part, entry }) => storedDice(cx, part, entry.name),
  term({ cx, part }) {
    if (part.kind === "dice" && !part.counting) return diceTerm(cx, part, "list");
    return cx.fault(part.span, "rolls() takes one dice term, without cs, as in rolls(4d6kh3).");
  },
};

/** The type of a call's result, and where else that is kept. */
function resultOf({ gives }: LibraryFunction, { type, aliases, fresh, copied }: Checked): Omit<Checked, "lower"> {
  const [item, card] = [itemTypeOf(type), partOf(type, "deck")?.card ?? ANY];
  switch (gives) {
    case "number":
    case "flag":
      return { type: gives === "flag" ? FLAG : NUMBER };
    case "numbers":
    case "cards":
      return { type: listOf(gives === "cards" ? card : NUMBER), fresh: true, isNew: true };
    case "card":
      return { type: card, fresh: true };
    case "item":
      return { type: item, aliases: within(aliases, listOf), copied };
    case "items":
    case "same":
      return { type, aliases, fresh, copied, isNew: gives === "items" };
  }
}

function checkSortable(cx: Context, { inputs: [list, field] }: Node<"call">, item: Type): void {
  const fields = partOf(item, "record")?.fields;
  const by = field ? field.kind === "text" && fields?.get(fold(field.value)) : item;
  if (by && !overlap(by, NUMBER) && !overlap(by, textOf([])))
    cx.fault(list!.span, 'Only numbers and text can be sorted. For records, name a field: sorted(list, "hp").');
}

function libraryCall(cx: Context, call: Node<"call">, entry: LibraryFunction): Checked {
  const { span } = call;
  const [takes, inputs] = [Object.values(entry.takes), [] as Checked[]];
  let roller: Roller | undefined;
  for (let i = 0; i <= call.inputs.length; i++) {
    if (i === entry.rollsAfter) roller = cx.roller(span);
    const part = call.inputs[i];
    if (part) inputs.push(INPUTS[takes[i] ?? takes.at(-1)!]({ cx, part, call, entry, first: inputs[0]! }));
  }
  if (entry.name === "sorted") checkSortable(cx, call, itemTypeOf(inputs[0]!.type));
  if (entry.changesDeck) cx.notes.push({ kind: "deck", span });
  if (entry.changesDeck && !roller) cx.notes.push({ kind: "act", span });
  const result = resultOf(entry, inputs[0]!);
  const decide = entry.chooses ? decision(cx, call, inputs, roller!) : undefined;
  const lowered = { site: cx.site(span), stream: roller?.stream, inputs, type: result.type, decide };
  const value: Checked = Object.assign(result, { lower: (b) => entry.lower(b, lowered) } as Pick<Checked, "lower">);
  const pools = inputs.filter((_, i) => takes[i] === "list" || takes[i] === "numbers").map(({ pool }) => pool);
  const others = call.inputs.slice(pools.length);
  const othersRoll = cx.notes.some(
    (note) => (note.kind === "act" || note.kind === "pool") && others.some((one) => isWithin(note.span, one.span)),
  );
  value.pool = entry.fold && othersRoll ? undefined : entry.pool?.(lowered);
  if (entry.fold && pools.every((pool) => pool !== undefined) && !othersRoll) {
    const asks = entry.name === "count" && !isHolder(inputs[0]!.equals?.type ?? ANY) ? inputs[0]!.equals : undefined;
    const start = (b: Builder) => entry.fold!(b, lowered);
    const lower = folded(
      cx,
      {
        pools,
        part: call,
        start,
        isOrdered: !!entry.comparesFaces,
        isTotal: entry.name === "sum",
        asks,
        gives: value.pool,
        answer: { name: entry.name },
      },
      { ...value },
    );
    value.lower = (b) =>
      b.mode === "solve" ? defined({ type: value.type, lower }, "emptyList", lowered.site).lower(b) : lower(b);
  }
  return roller && !decide ? cx.told(span, value) : value;
}

/** Whether calling it does nothing but give a value. */
export function onlyGives({ host }: Context, { name }: Node<"call">): boolean {
  const entry = BY_NAME.get(fold(name))?.[0];
  const isOwn = host.constants.functions?.has(fold(name)) || host.constants.hooks?.get(fold(name))?.takes.length;
  return !!entry && !Object.values(entry.takes).includes("deck") && !isOwn;
}

function fits({ takes }: LibraryFunction, count: number): boolean {
  const { length } = Object.keys(takes);
  return count === length || (count > length && "…" in takes);
}

export function functionCall(cx: Context, call: Node<"call">, usesResult: boolean): Checked {
  const { name, inputs, named, span } = call;
  const { functions, hooks } = cx.host.constants;
  const key = fold(name);
  const [entries, rule] = [BY_NAME.get(key), functions?.get(key) ?? hooks?.get(key)];
  if (key === "play" && !rule) return playCall(cx, call);
  if (named.length > 0) return cx.fault(named[0]!.label.span, "Only play() takes values by name. Give these in order.");
  // A hook called `draw` or `count` leaves the function of that name in reach.
  if (rule && (rule.takes.length === inputs.length || !entries)) {
    const values = inputs.map((input) => cx.check(input));
    if (rule.takes.length === inputs.length) return cx.host.invoke(cx, rule, values, span, usesResult);
  }
  const live = !rule && cx.host.constants.game?.functions.get(key);
  if (live) return liveCall(cx, call, live, usesResult);
  const entry = entries?.find((one) => fits(one, inputs.length));
  if (entry) return libraryCall(cx, call, entry);
  if (!entries && !rule) return cx.fault({ start: span.start, end: span.start + name.length }, noFunction(cx, name));
  const usage = entries && !rule?.takes.length ? signatureOf(entries.at(-1)!) : `${key}(${rule!.takes.join(", ")})`;
  return cx.fault(span, `${usage} can't take ${counted(inputs.length, "value")}.`);
}

function noFunction({ host }: Context, name: string): string {
  const { constants } = host;
  const lead = `There is no function "${name}".`;
  const held = constants.get(fold(name))?.type.kind;
  if (held === "table" || held === "list") return `${lead} Look it up with square brackets: ${name}[…]`;
  if (held) return `${lead} It is a parameter: to call it, give it "takes", and to multiply, write *.`;
  if (fold(name) === "faces") return "faces() is for a loop, as in: for face, count in faces(rolls(5d6)) { … }";
  if (/^(print|echo)$/i.test(name)) return `${lead} ${TO_SHOW}`;
  const known = [constants.game?.functions, constants.functions, constants.hooks];
  const own = known.flatMap((some) => [...(some?.keys() ?? [])]).filter((one) => one[0] !== "\0");
  return host.mayAdvise() ? `${lead} ${advice(name, [...own, ...functionNames()], MOST_FUNCTIONS)}` : lead;
}
