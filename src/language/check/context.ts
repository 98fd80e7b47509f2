import type { Builder, Expr, PoolView, Variable } from "../ir/builder.ts";
import type { Fold } from "../ir/faces.ts";
import { type Roller, rollStored, told, withItsRolls } from "../ir/dice.ts";
import type { StreamId } from "../ir/ir.ts";
import { copied } from "../ir/lists.ts";
import { given, narrowed, operation } from "../ir/values.ts";
import { fold } from "../../words/names.ts";
import { type Site, splitCompanion } from "../runtime.ts";
import { type Constants, type Player, type Rule, SCRIPT } from "../scope.ts";
import { type Expression, type Passage, type Span, type Statement, written } from "../syntax/tree.ts";
import { ANY, type Family, inWords, isHolder, listOf, NUMBER, optionsOf, partOf } from "../types.ts";
import type { Type, TypeOf } from "../types.ts";
import type { HouseRules } from "./house-rules.ts";

/** A name through which a list, record or deck can also be reached. A change has to widen the type that is known there. */
export interface Alias {
  widen(written: Type): void;
  /** The version of a variable, or the name of a parameter. */
  owner?: object | string;
}

export interface Checked extends Expr {
  aliases?: readonly Alias[] | undefined;
  /** Nothing else holds it or anything in it, so it needs no copying. */
  fresh?: boolean | undefined;
  /** It is or holds a copy of something that is kept elsewhere. */
  copied?: boolean | undefined;
  /** It is a parameter, or a part of one, and the dice in its fields haven't been rolled yet. */
  isUnrolled?: boolean | undefined;
  /** It is the dice that a field remembers, and not the field's value. */
  isStored?: boolean | undefined;
  /** For a number from a cell such as `4+`: its text, to be read in its place. */
  asText?: (() => Checked | undefined) | undefined;
  /** For a table's row that is never built: one of its fields. `single` is its only column, which stands for it. */
  fieldIn?: ((name: string) => Expr | undefined) | undefined;
  single?: string | undefined;
  /** For a pool that is compared with one value: that value. */
  equals?: Expr | undefined;
}

/** Stands in for a part that has an error, or whose type isn't known yet, so that the rest can still be checked. */
export const BROKEN: Checked = given(0, ANY);

/** `expr`, which is kept wherever `source` is. */
export const like = ({ aliases, fresh, copied: isCopy, isUnrolled, asText }: Checked, expr: Expr): Checked =>
  Object.assign(expr, { aliases, fresh, copied: isCopy, isUnrolled, asText });
export const fresh = (expr: Expr, isCopy?: boolean): Checked => Object.assign(expr, { fresh: true, copied: isCopy });

/** The aliases of a part of what `aliases` reach. `whole` gives the holder's type from the part's. */
export function within(aliases: Checked["aliases"], whole: (part: Type) => Type): Alias[] | undefined {
  return aliases?.map((alias) => ({ owner: alias.owner, widen: (part) => alias.widen(whole(part)) }));
}

/** The program that a formula or statement is part of. */
export interface Host {
  readonly constants: Constants;
  readonly houseRules: HouseRules | undefined;
  /** The fields of every record that is changed somewhere. */
  readonly changedFields: Set<string>;
  /** The columns of every table whose rows it takes whole. */
  readonly columnNames: Set<string>;
  /** It calls play(), so the models that it was checked against have to be told of it. */
  playsModels: boolean;
  /** The fields that hold a roll. */
  readonly rolledFields: Set<string>;
  /** Says that a field is read. Whatever has asked which are is checked again. */
  want(field: string): void;
  wantedFields(): ReadonlySet<string>;
  /** How cells that have both a number and a text are read, if not in their usual way. */
  readsBothAs(): "number" | "text" | undefined;
  /** Has a formula that is kept as text checked too. */
  usesFormula(text: string, path: string): void;
  /** An error in a parameter, and not in the formula that reads it. */
  refuse(path: string, message: string): void;
  /** A parameter's value. The checks then serve only cases where it is the same. */
  parameter(name: string): unknown;
  /** Who makes the choices. The checks then serve only cases where they play in the same ways. */
  players(): readonly Player[];
  constant(cx: Context, name: string, span: Span, only?: string): Checked | undefined;
  invoke(cx: Context, rule: Rule, inputs: readonly Checked[], span: Span, usesResult: boolean): Checked;
  /** Looking for a likely fix is slow, so a flood of errors gets few. */
  mayAdvise(): boolean;
}

/** What checking finds out about a statement, in the order that it does. Most statements have few such notes, or none. */
export type Note = { span: Span } & (
  | { kind: "faults" | "hints"; message: string }
  /** A comparison with a value that the text never has, here. Another case's table may have it. */
  | { kind: "doubts"; message: string }
  /** It rolls, changes a deck or stops the trial, itself or through what it calls. */
  | { kind: "act"; stream?: StreamId; hook?: string }
  /** A `choice` is one that is left to an engine. */
  | { kind: "deck" | "stop" | "choice" }
  /** It changes a list or record. */
  | { kind: "change"; aliases: readonly Alias[]; byCall: boolean }
  /** One of the conditions of an `if … else if` chain. */
  | { kind: "condition"; chainEnd: number }
  | { kind: "call"; callee: object; inputs: readonly Checked[] }
  /** It reads a variable that holds a pool, or uses some pools in a way that needs only their faces. */
  | { kind: "pool"; pool: object }
  | { kind: "query"; query: Query; isReplaced?: boolean }
  /** It reads a field that holds a roll. */
  | { kind: "stored"; name: string; aliases: readonly Alias[]; isRepeated?: boolean }
);

/** A use of some pools that needs only their faces. */
export interface Query {
  pools: readonly PoolView[];
  /** Nothing for a call that hands the pools to a function, whose arguments `handedTo` then are. */
  part?: Expression;
  handedTo?: readonly object[];
  /** For `highest` and `lowest`: the pool that it gives. A query of that takes its place. */
  gives?: PoolView | undefined;
  /** Nothing for a loop over faces or a call, which can be run only where it stands. */
  start?: ((b: Builder) => Fold) | undefined;
  /** It compares one face with another, so a list that is made from a pool has to be sorted afresh. */
  isOrdered: boolean;
  isTotal?: boolean;
  /** For how many items equal a value: that value. */
  asks?: Expr | undefined;
  /** It is inside a list that is being built, and so may be worked out many times. */
  isRepeated?: boolean;
  /** It reads the variable of such a list. */
  readsLoopNames?: boolean;
  answer: Variable;
}

/** What a chooser here knows by name, once the types have settled. Unless it `isWhole`, only the names of the loops around. */
export type Seen = (isWhole: boolean) => ReadonlyMap<string, Expr>;

export type NoteOf<Kind extends Note["kind"]> = Note & { kind: Kind };

/** One formula or statement as it is checked: what is found out about it, and the checks that its parts share. */
export abstract class Context {
  notes: Note[] = [];
  readonly host: Host;
  readonly passage: Passage;
  private readonly rule: Rule | undefined;

  constructor(host: Host, passage: Passage, rule: Rule | undefined) {
    this.host = host;
    this.passage = passage;
    this.rule = rule;
  }

  /** With `only`, nothing but that field of the part will be read. */
  abstract check(part: Expression, only?: string): Checked;

  /** A table as the list of its rows. */
  abstract rows(span: Span, table: Checked & { type: TypeOf<"table"> }): Checked;
  abstract knows(name: string): boolean;
  /** Whether the name is a variable or an input, and not a parameter. */
  abstract isLocal(name: string): boolean;
  /** Likewise, and it may have a value here. */
  abstract isAtHand(name: string): boolean;
  abstract seen(): Seen;
  /** Every statement that sets a variable, where it is set by nothing else. */
  abstract settersOf(name: string): readonly Statement[] | undefined;

  parameter(name: string): unknown {
    return this.isLocal(name) ? undefined : this.host.parameter(fold(name));
  }

  rollStored(span: Span, dice: Expr): Checked {
    const roller = this.roller(span);
    return this.told(span, { type: NUMBER, lower: (b) => rollStored(b, roller, "all", dice.lower(b)) });
  }

  /** Rolls the dice in the fields of a parameter, as far as anything reads them. */
  rolled(span: Span, value: Checked): Checked {
    const fields = value.isUnrolled ? diceFieldsIn(value.type) : [];
    const wanted = fields.length > 0 ? this.host.wantedFields() : undefined;
    const isRead = (name: string) => wanted!.has(name) || wanted!.has(EVERY_FIELD);
    if (!fields.some(isRead)) return value.isUnrolled ? { ...value, isUnrolled: false } : value;
    for (const name of fields) this.host.rolledFields.add(name);
    return { ...like(value, withItsRolls(this.roller(span), value, isRead)), isUnrolled: false };
  }

  noted<Kind extends Note["kind"]>(kind: Kind, since = 0): NoteOf<Kind>[] {
    const found: NoteOf<Kind>[] = [];
    for (let i = since; i < this.notes.length; i++)
      if (this.notes[i]!.kind === kind) found.push(this.notes[i] as never);
    return found;
  }

  remark(kind: "faults" | "hints" | "doubts", span: Span, message: string): void {
    this.notes.push({ kind, span, message });
  }

  fault(span: Span, message: string): Checked {
    this.remark("faults", span, message);
    return BROKEN;
  }

  typed({ start, end }: Span): string {
    return this.passage.formula.slice(start, end);
  }

  site(span: Span): Site {
    return siteIn(this.passage, span);
  }

  /** A place with dice of its own. The places are numbered once the types have settled. */
  roller(span: Span): Roller {
    const stream = { rule: this.rule?.name, place: 0 };
    this.notes.push({ kind: "act", span, stream });
    return { stream, site: this.site(span) };
  }

  told(span: Span, value: Checked, byFaces = false): Checked {
    return like(value, told(value, this.site(span), this.rule?.name, byFaces));
  }

  /** A value that can be kept: a list or record is copied. */
  copy(span: Span, value: Checked): Checked {
    if (!isHolder(value.type)) return value;
    if (value.fresh) return { ...value, aliases: undefined };
    return fresh(copied(value, this.site(span)), value.copied || value.aliases !== undefined);
  }

  /** A value to put in a list or record. */
  item(part: Expression, value = this.check(part)): Checked {
    const piece = optionsOf(value.type).find(({ kind }) => kind === "table" || kind === "deck");
    return piece
      ? this.fault(part.span, `A ${piece.kind} can't be put in a list or record.`)
      : this.copy(part.span, value);
  }

  /** The value as one family, checked in the trial if it may be of another. Nothing if it can't be of that one. */
  narrow<Wanted extends Family>(span: Span, value: Checked, family: Wanted) {
    const type = partOf(value.type, family);
    const narrow = type && (type === value.type ? value : like(value, narrowed(value, family, type, this.site(span))));
    return narrow as (Checked & { type: TypeOf<Wanted> }) | undefined;
  }

  /** A flag counts as 1 or 0. */
  number(part: Expression, value = this.check(part)): Checked {
    const number = value.type.kind === "any" ? value : this.narrow(part.span, value, "number");
    if (number) return number;
    const fix = FOR_A_NUMBER[value.type.kind] ?? "";
    return this.fault(part.span, `A number is needed here, and this is ${inWords(value.type)}.${fix}`);
  }

  whole(part: Expression, value = this.check(part)): Checked {
    const [number, figure] = [this.number(part, value), written(part)];
    if (figure === undefined) return operation("whole", [number], NUMBER, this.site(part.span));
    return Number.isInteger(figure) ? number : this.fault(part.span, "A whole number is needed here.");
  }

  condition(part: Expression): Checked {
    const { span } = part;
    // Any number but 0 is true, so `30%` or `d20` alone would mean "always".
    if (part.kind === "number" && part.value > 0 && part.value < 1)
      this.fault(span, `A yes or no is needed here. For yes that often, write chance(${this.typed(span)}).`);
    else if (part.kind === "dice" && !part.counting && part.die.kind === "number")
      this.remark("hints", span, `Any roll but 0 counts as yes. Compare it with something: ${this.typed(span)} >= 4`);
    const value = this.check(part);
    if (value.type.kind === "any" || partOf(value.type, "number")) return this.number(part, value);
    const fix = value.type.kind === "list" ? "Count it with count() or len()." : "Compare it with something, using ==.";
    return this.fault(span, `A yes or no is needed here, and this is ${inWords(value.type)}. ${fix}`);
  }

  /** A list, the type of its items, and their aliases. */
  list(part: Expression, value = this.check(part)): { list: Checked; item: Type; aliases?: Alias[] | undefined } {
    const isTable = value.type.kind === "table";
    const list = this.narrow(part.span, isTable ? this.rows(part.span, value as never) : value, "list");
    if (list) return { list, item: list.type.item, aliases: within(list.aliases, listOf) };
    const [{ type }, typed] = [value, this.typed(part.span)];
    const fixes: Partial<Record<Type["kind"], string>> = {
      number: ` For the numbers up to it, write 1..${typed}`,
      deck: " A deck takes draw(), left(), put() and shuffle().",
    };
    if (type.kind !== "any") {
      const dice = part.kind === "dice" ? part : this.totalledIn(part);
      const fix = dice ? ` For the dice one by one, write rolls(${this.typed(dice.span)}).` : (fixes[type.kind] ?? "");
      this.fault(part.span, `A list is needed here, and this is ${inWords(type)}.${fix}`);
    }
    return { list: { type: ANY, lower: value.lower }, item: ANY };
  }

  /** Several dice whose total this part has, where it looks as if each was wanted: `roll(4d6)`, or `5d10 >= 7`. */
  private totalledIn(part: Expression): Expression | undefined {
    const isTest = part.kind === "compare";
    const read = isTest ? part.left : part;
    const setters = read.kind === "name" ? (this.settersOf(fold(read.name)) ?? []) : [];
    return [read, ...setters.flatMap((one) => (one.kind === "assign" ? one.value : []))]
      .flatMap((one) => (one.kind === "call" && fold(one.name) === "roll" ? one.inputs : isTest ? one : []))
      .find((one) => one.kind === "dice" && !one.counting && written(one.count) !== 1);
  }
}

const FOR_A_NUMBER: Partial<Record<Type["kind"], string>> = {
  list: " To add it up, use sum().",
  table: " Look a row up with [ ].",
  deck: " Take a card with draw().",
};

export function siteIn({ path, formula }: Passage, span: Span): Site {
  if (path === SCRIPT) return { path, formula, span, doing: "playing the script" };
  const doing = `working out ${path} (${formula.length > 60 ? `${formula.slice(0, 60)}…` : formula.trim()})`;
  return { path, formula, span, doing };
}

/** For `only`, where a call is a statement. */
export const NO_RESULT = " ";
/** For `only`, where the dice that the part remembers are wanted, and not its value. */
export const DICE = "  ";
/** In place of a field's name, where a record is read whole. */
export const EVERY_FIELD = "*";

function diceFieldsIn(type: Type): string[] {
  return optionsOf(type).flatMap((one) => {
    if (one.kind !== "record") return one.kind === "list" ? diceFieldsIn(one.item) : [];
    const named = ([field, held]: [string, Type]) => {
      const [kind, name] = splitCompanion(field);
      return kind === "dice" ? [name] : diceFieldsIn(held);
    };
    return [...one.fields].flatMap(named);
  });
}
/** For `only`, where the part is a row's key. */
export const A_KEY = "   ";
