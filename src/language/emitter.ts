import type { DiceBox } from "../chance/dice.ts";
import { Tray } from "../chance/pool.ts";
import { asKey } from "./generated.ts";
import type * as runtime from "./runtime.ts";
import type { Constants, Rule } from "./scope.ts";
import { type Expression, type Passage, type Remark, type Span, written } from "./syntax.ts";
import { ANY, type Family, inWords, isHolder, listOf, optionsOf, partOf, type Type, type TypeOf } from "./types.ts";

/** Where a list, record or deck is kept. A change to it has to widen the type that is known there. */
export interface Home {
  widen(written: Type): void;
  /** The version of a variable, or the name of a parameter. */
  owner?: object | string;
}

/** A checked part of a formula, as JavaScript. */
export interface Code {
  js: string;
  type: Type;
  homes?: readonly Home[] | undefined;
  /** Nothing else holds it or anything in it, so it needs no copying. */
  fresh?: boolean | undefined;
  /** It is or holds a copy of something that is kept elsewhere. */
  copied?: boolean | undefined;
}

/** Stands in for a part that has an error, so that the rest can still be checked. */
export const BROKEN: Code = { js: "0", type: ANY };

/** The homes of a part of what `homes` keep. `whole` gives the holder's type from the part's. */
export function within(homes: Code["homes"], whole: (part: Type) => Type): Home[] | undefined {
  return homes?.map((home) => ({ owner: home.owner, widen: (part) => home.widen(whole(part)) }));
}

/** What the values that code refers to are made from, once it is to be played. */
export interface Binding {
  box: DiceBox;
  constants: Constants;
  roller: string;
  /** How many places roll before this code, in its function. */
  rollsBefore: number;
}

/** The program that a formula or statement is part of. */
export interface Host {
  readonly constants: Constants;
  constant(out: Emitter, name: string, span: Span): Code | undefined;
  invoke(out: Emitter, rule: Rule, inputs: readonly Code[], span: Span, usesResult: boolean): Code;
  /** Looking for a likely fix is slow, so a flood of errors gets few. */
  mayAdvise(): boolean;
}

/**
 * Collects the code of one formula or statement, and the remarks about it. The code is built from this project's own
 * strings and parsed numbers only: whatever the user typed reaches it as one of the `values`.
 */
export class Emitter {
  readonly faults: Remark[] = [];
  readonly hints: Remark[] = [];
  /** Comparisons with a value that the text never has, here. Another case's table may have it. */
  readonly doubts: Remark[] = [];
  /** The places that have dice of their own. */
  readonly rollers: Span[] = [];
  /** Each place that rolls or changes a deck, itself or through what it calls. */
  readonly acts: Span[] = [];
  /** The code of each variable or input that it reads. */
  reads: string[] = [];
  readsOnlyNumbers = true;
  /** Lists and records that it changes. */
  readonly changes: { span: Span; homes: readonly Home[]; byCall: boolean }[] = [];
  /** Where a hook that rolls is named, and the conditions of `if … else if` chains. */
  readonly hookRolls: { name: string; span: Span }[] = [];
  readonly conditions: { span: Span; chainEnd: number }[] = [];
  readonly called = new Set<object>();
  readonly values: { name: string; make: (binding: Binding) => unknown }[] = [];
  readonly host: Host;
  /** Checks a part and gives its code. With `only`, nothing but that field of it will be read. */
  readonly code: (part: Expression, only?: string) => Code;
  private readonly passage: Passage;
  private readonly id: number;

  constructor(host: Host, passage: Passage, id: number, code: Emitter["code"]) {
    this.host = host;
    this.passage = { path: passage.path, formula: passage.formula };
    this.id = id;
    this.code = code;
  }

  remark(among: Remark[], span: Span, message: string): void {
    among.push({ ...this.passage, span, message });
  }

  fault(span: Span, message: string): Code {
    this.remark(this.faults, span, message);
    return BROKEN;
  }

  typed({ start, end }: Span): string {
    return this.passage.formula.slice(start, end);
  }

  bound(make: (binding: Binding) => unknown): string {
    const name = `k${this.id}_${this.values.length}`;
    this.values.push({ name, make });
    return name;
  }

  constant(value: unknown): string {
    const kept = typeof value === "string" ? asKey(value) : value;
    return this.bound(() => kept);
  }

  site(span: Span): string {
    const { path, formula } = this.passage;
    return this.constant({ path, formula, span, doing: this.doing() } satisfies runtime.Site);
  }

  /** Something with dice of its own, for a place that rolls. It is known by its position and never by its text. */
  roller(span: Span, make: (box: DiceBox, name: string) => unknown): string {
    const place = this.rollers.push(span);
    this.acts.push(span);
    return this.bound(({ box, roller, rollsBefore }) => make(box, diceName(roller, rollsBefore + place)));
  }

  dice(span: Span): string {
    return this.roller(span, (box, name) => box.dice(name));
  }

  tray(span: Span): string {
    return this.roller(span, (box, name) => new Tray(box.dice(name), box, this.doing()));
  }

  /** In a replay, tells what a place rolled. */
  told(span: Span, code: Code, byFaces = false): Code {
    if (!this.host.constants.telling) return code;
    const typed = this.typed(span).replaceAll(/\s+/g, " ");
    const what = this.bound(({ roller }) =>
      roller === SCRIPT ? typed : `${roller.replace(/^script /, "")}: ${typed}`,
    );
    return { ...code, js: this.call("toldRoll", "box", what, this.constant(code.type), String(byFaces), code.js) };
  }

  call(helper: keyof typeof runtime, ...inputs: string[]): string {
    return `rt.${helper}(${inputs.join(", ")})`;
  }

  metered(span: Span, js: string): string {
    return this.call("metered", this.site(span), "box", js);
  }

  /** A value that can be kept: a list or record is copied. */
  copy(span: Span, code: Code): Code {
    if (code.fresh || !isHolder(code.type)) return isHolder(code.type) ? { ...code, homes: undefined } : code;
    const js = this.call("copy", this.site(span), "box", code.js);
    return { js, type: code.type, fresh: true, copied: code.copied || code.homes !== undefined };
  }

  /** A value to put in a list or record. */
  item(part: Expression, code = this.code(part)): Code {
    const piece = optionsOf(code.type).find(({ kind }) => kind === "table" || kind === "deck");
    return piece
      ? this.fault(part.span, `A ${piece.kind} can't be put in a list or record.`)
      : this.copy(part.span, code);
  }

  /** The code as one family, checked in the trial if it may be of another. Nothing if it can't be of that one. */
  narrow<Wanted extends Family>(span: Span, code: Code, family: Wanted): (Code & { type: TypeOf<Wanted> }) | undefined {
    const type = partOf(code.type, family);
    if (!type) return undefined;
    return {
      ...code,
      type,
      js: type === code.type ? code.js : this.call("need", this.site(span), `"${family}"`, code.js),
    };
  }

  /** The code for a number. A flag counts as 1 or 0. */
  number(part: Expression, code = this.code(part)): string {
    const number = code.type.kind === "any" ? code : this.narrow(part.span, code, "number");
    if (number) return number.js;
    const fixes = {
      list: " To add it up, use sum().",
      table: " Look a row up with [ ].",
      deck: " Take a card with draw().",
    };
    const fix = fixes[code.type.kind as keyof typeof fixes] ?? "";
    return this.fault(part.span, `A number is needed here, and this is ${inWords(code.type)}.${fix}`).js;
  }

  whole(part: Expression, code = this.code(part)): string {
    const js = this.number(part, code);
    const value = written(part);
    if (value === undefined) return this.call("whole", this.site(part.span), js);
    return Number.isInteger(value) ? js : this.fault(part.span, "A whole number is needed here.").js;
  }

  condition(part: Expression): string {
    const { span } = part;
    // Any number but 0 is true, so `30%` or `d20` alone would mean "always".
    if (part.kind === "number" && part.value > 0 && part.value < 1) {
      this.fault(span, `A yes or no is needed here. For yes that often, write chance(${this.typed(span)}).`);
    } else if (part.kind === "dice" && !part.counting && part.die.kind === "number") {
      this.remark(
        this.hints,
        span,
        `Any roll but 0 counts as yes. Compare it with something: ${this.typed(span)} >= 4`,
      );
    }
    const code = this.code(part);
    if (code.type.kind === "any" || partOf(code.type, "number")) return this.number(part, code);
    const fix = code.type.kind === "list" ? "Count it with count() or len()." : "Compare it with something, using ==.";
    return this.fault(span, `A yes or no is needed here, and this is ${inWords(code.type)}. ${fix}`).js;
  }

  /** The code for a list, the type of its items, and where those are kept. */
  unmeteredList(part: Expression, code = this.code(part)): Code & { item: Type; itemHomes?: Home[] | undefined } {
    const list = this.narrow(part.span, code, "list");
    if (list) return { ...list, item: list.type.item, itemHomes: within(list.homes, listOf) };
    const { type } = code;
    const fixes = {
      number: ` For the numbers up to it, write 1..${this.typed(part.span)}`,
      deck: " A deck takes draw(), left(), put() and shuffle().",
    };
    const byDie = ` For the dice one by one, write rolls(${this.typed(part.span)}).`;
    const fix = part.kind === "dice" ? byDie : (fixes[type.kind as keyof typeof fixes] ?? "");
    if (type.kind !== "any") this.fault(part.span, `A list is needed here, and this is ${inWords(type)}.${fix}`);
    return { js: code.js, type: ANY, item: ANY };
  }

  /** Likewise, for a list that is about to be gone through. */
  list(part: Expression, code = this.code(part)): ReturnType<Emitter["unmeteredList"]> {
    const list = this.unmeteredList(part, code);
    return { ...list, js: this.metered(part.span, list.js) };
  }

  doing(): string {
    const { path, formula } = this.passage;
    if (path === SCRIPT) return "playing the script";
    return `working out ${path} (${formula.length > 60 ? `${formula.slice(0, 60)}…` : formula.trim()})`;
  }
}

export const diceName = (roller: string, place: number): string => `${roller} #${place}`;

/** A script's path, and the name of its dice. */
export const SCRIPT = "script";

/** For `only`, where a call is a statement. */
export const NO_RESULT = " ";
