// The script itself, a formula, or a function or hook as it is checked for one kind of arguments.
import type { Expr, Lowered, Variable } from "../ir/builder.ts";
import { defined, fieldOf, read, runtimeCall } from "../ir/values.ts";
import { fold, nearest } from "../../words/names.ts";
import { listOut } from "../../words/lists.ts";
import type { Rule } from "../scope.ts";
import { type Expression, namesIn, type Passage, type Span, type Statement } from "../syntax/tree.ts";
import { ANY, FLAG, optionsOf } from "../types.ts";
import { isChoice, namesInRules, OPTIONS } from "./choices.ts";
import type { Checked, Context, Host, Seen } from "./context.ts";
import { ExpressionChecker, type Locals } from "./expressions.ts";
import { EVENT, fieldNode, type HouseRules, nameNode, SHARED } from "./house-rules.ts";
import { Cell, type Inference, type Task } from "./inference.ts";
import { namesSetBy, statementsIn, Variables, type Version } from "./variables.ts";

/** One statement or condition. It is checked again whenever a type that it depends on grows. */
export class Unit<Result = unknown> implements Task {
  queued = false;
  readonly cx: Context;
  result!: Result;
  readonly span: Span;
  readonly at: number;
  /** Where each loop that it is in starts, outermost first. */
  readonly loops: readonly number[];
  /** The versions of the variables that it names. */
  readonly reads: readonly Version[];
  /** It is a call whose result is thrown away. */
  isBareCall = false;
  /** Only a replay runs it. */
  isSaid = false;
  private readonly effects: readonly Cell[];
  private readonly check: (cx: Context) => Result;

  constructor(
    owner: CheckedFunction,
    locals: Locals,
    span: Span,
    check: (cx: Context) => Result,
    reads: readonly Version[],
  ) {
    this.cx = new ExpressionChecker(owner.program, owner.passage, owner.rule, locals);
    this.span = span;
    this.at = owner.at;
    this.loops = owner.loops;
    this.reads = reads;
    this.effects = owner.effects;
    this.check = check;
  }

  work(): void {
    const { cx } = this;
    if (cx.notes.length > 0) cx.notes = [];
    this.result = this.check(cx);
    for (const { kind } of cx.notes) this.effects[(EFFECTS as readonly string[]).indexOf(kind)]?.grow(FLAG);
  }

  giveUp(why: string): void {
    this.cx.fault(this.span, why);
  }
}

export interface ProgramChecker extends Host {
  readonly inference: Inference;
  readonly houseRules: HouseRules | undefined;
  /** The series that house rules set, which all of their blocks share. */
  readonly sharedSeries: Map<string, Series>;
  /** What the script's own statements can name, and its functions can't. */
  isScriptName(name: string): boolean;
  /** The variables of the script, and of every function. */
  namesSet(): string[];
}

export interface Series extends Variable {
  type: Cell;
  span: Span;
  /** What its index is called, and its type. */
  along: string;
  index: Cell;
  /** The script reads its values back. */
  isRead?: boolean;
  /** For a house rule's: its field in the record that they share. */
  slot?: string;
}

export const EVERY_NAME = "*";
/** What a function may do, that its callers then do too. */
export const EFFECTS = ["act", "deck", "stop", "choice"] as const;

export class CheckedFunction {
  readonly program: ProgramChecker;
  passage: Passage;
  readonly rule: Rule | undefined;
  readonly variables: Variables;
  readonly inputs: Version[];
  readonly result: Cell;
  /** What callers write into its result, which may be one of its arguments. */
  readonly resultWritten: Cell;
  /** Each is ANY until the function is known to have that effect. */
  readonly effects: readonly Cell[];
  readonly units: Unit[] = [];
  readonly series: Map<string, Series>;
  /** In a house rule: the hidden record that holds each name which isn't its own. */
  readonly holders = new Map<string, string>();
  body: readonly Statement[] = [];
  /** Every name that it sets anywhere. */
  names: ReadonlySet<string> = new Set();
  /** Arguments and loop variables that are given a new value, which their owner never sees. */
  readonly rebound: { version: Version; unit: Unit; span: Span }[] = [];
  at = 0;
  loops: readonly number[] = [];
  /** Lowers its statements, once the types have settled. */
  lower: Lowered = () => {};

  constructor(program: ProgramChecker, passage: Passage, rule?: Rule) {
    const { inference } = program;
    this.program = program;
    this.passage = passage;
    this.rule = rule;
    this.variables = new Variables(inference);
    this.series = rule?.isHouseRule ? program.sharedSeries : new Map();
    this.inputs = (rule ? [...rule.takes, ...(program.houseRules ? [SHARED] : [])] : []).map((name) =>
      this.variables.define(name, "argument", 0),
    );
    [this.result, this.resultWritten] = [new Cell(inference), new Cell(inference)];
    this.effects = EFFECTS.map(() => new Cell(inference));
  }

  /** Reading `changed` here is no use of its value: it is read only to be changed, or said. */
  unit<Result>(span: Span, parts: readonly Expression[], check: (cx: Context) => Result, changed?: string) {
    const at = ++this.at;
    const visible: Version[] = [];
    const { houseRules, constants } = this.program;
    const names = namesIn(parts);
    const chooses = !!constants.players?.length && isChoice(parts);
    if (houseRules) names.push(SHARED, EVENT);
    if (chooses) names.push(...namesInRules(constants.players!));
    for (const name of names) {
      const version = this.variables.get(fold(name));
      if (!version || visible.includes(version)) continue;
      visible.push(version);
      if (version.name !== changed && changed !== EVERY_NAME) version.lastRead = at;
    }
    if (chooses) visible.push(...[...this.variables.byName.keys()].flatMap((name) => this.variables.get(name) ?? []));
    return this.unitWith(new Visible(this, visible), span, check, visible);
  }

  /** The units that `add` makes are of another text. */
  within(passage: Passage, add: () => void): void {
    const own = this.passage;
    this.passage = passage;
    add();
    this.passage = own;
  }

  unitWith<Result>(
    locals: Locals,
    span: Span,
    check: (cx: Context) => Result,
    reads: readonly Version[] = [],
  ): Unit<Result> {
    const unit = new Unit(this, locals, span, check, reads);
    this.program.inference.now(unit);
    this.units.push(unit);
    return unit;
  }
}

/** A whole number, or a name. */
export function seriesIndex(cx: Context, part: Expression): Checked {
  const value = cx.check(part);
  return value.type.kind === "text" || value.type.kind === "any" ? value : cx.whole(part, value);
}

/** Where a trial keeps a series' values. */
export function seriesMap(cx: Context, series: Series): Expr {
  return series.slot ? fieldOf(cx.check(nameNode(SHARED, series.span)), series.slot, ANY) : read(series, ANY);
}

export function pointIn(cx: Context, series: Series, index: Expr, span: Span): Checked {
  series.isRead = true;
  const point = runtimeCall("pointOf", undefined, [seriesMap(cx, series), index], series.type.read());
  return defined(point, "noPoint", cx.site(span));
}

/** The versions of the variables that one statement names. */
class Visible implements Locals {
  private readonly owner: CheckedFunction;
  private readonly versions: readonly Version[];
  /** The first statement that can come after this one. */
  private readonly next: number;

  constructor(owner: CheckedFunction, versions: readonly Version[]) {
    this.next = owner.loops[0] ?? owner.at;
    this.owner = owner;
    this.versions = versions;
  }

  names(): string[] {
    const { holders, variables, names } = this.owner;
    return [...new Set([...holders.keys(), ...variables.byName.keys(), ...names])].filter((name) => name[0] !== "\0");
  }

  read(cx: Context, { name, span }: Expression & { name: string }): Checked | undefined {
    const key = fold(name);
    const holder = this.owner.holders.get(key);
    if (holder) return cx.check(fieldNode(holder, nameNode(name, span)));
    const version = this.versions.find((one) => one.name === key);
    if (!version) return undefined;
    const value = read(version.variable, version.type.read());
    value.pool = version.pool?.view();
    if (value.pool) cx.notes.push({ kind: "pool", span, pool: version.pool! });
    version.variable.mayBeUnset ||= !version.sure;
    return Object.assign(version.sure ? value : defined(value, "unassigned", cx.site(span)), { aliases: [version] });
  }

  has(name: string): boolean {
    return this.owner.holders.has(name) || this.versions.some((one) => one.name === name);
  }

  seen(): Seen {
    const { versions, next, owner } = this;
    const matters = ({ origin, flowsOn, lastRead }: Version) => origin === "argument" || flowsOn || lastRead >= next;
    const isPiece = ({ type }: Version) => optionsOf(type.type).some(({ kind }) => kind === "deck" || kind === "table");
    return (isWhole) => {
      const known = owner.variables.all.filter(
        (one) =>
          versions.includes(one) && one.sure && !isPiece(one) && (one.origin === "loop" || (isWhole && matters(one))),
      );
      return new Map(known.map(({ name, variable, type }) => [name, read(variable, type.type)]));
    };
  }

  settersOf(name: string): readonly Statement[] | undefined {
    const { body, names, inputs } = this.owner;
    if (!names.has(name) || inputs.some((input) => input.name === name)) return undefined;
    return statementsIn(body).filter((statement) => namesSetBy(statement).includes(name));
  }

  hasSeries(name: string): boolean {
    return this.owner.series.has(name);
  }

  point(cx: Context, name: string, { index, span }: Expression & { index: Expression }): Checked {
    return pointIn(cx, this.owner.series.get(name)!, seriesIndex(cx, index), span);
  }

  explain(name: string): string | undefined {
    const { names, series, rule, program } = this.owner;
    if (names.has(fold(name))) {
      const others = this.names().filter((other) => fold(other) !== fold(name));
      const guess = nearest(name, others);
      const fix = `It has no value yet. Give it one above, as in: ${name} = 0`;
      return guess === undefined ? fix : `Did you mean "${guess}"? ${fix}`;
    }
    if (series.has(fold(name))) return `It is a series, so it needs an index: ${name}[1]`;
    if (rule?.isRuleOfThumb && !nearest(name, program.constants.names())) {
      const sees = `A rule of thumb sees ${OPTIONS}, the parameters, and the names that have a value at each of its choices.`;
      const guess = nearest(name, [OPTIONS, ...program.namesSet()]);
      if (guess === fold(name)) return `${sees} Give ${name} one before the first of them.`;
      return guess ? `Did you mean "${guess}"?` : `${sees} If it is text, put it in quotes: "${name}".`;
    }
    if (rule?.isHouseRule) {
      // The event's own names come before a game's many parameters.
      const own = this.names();
      const guess = nearest(name, own) ?? nearest(name, program.constants.names());
      const here = own.length > 0 ? `The names here are ${listOut(own)}, and the parameters.` : "";
      return guess ? `Did you mean "${guess}"?` : `${here} If it is text, put it in quotes: "${name}".`.trim();
    }
    if (!rule || !program.isScriptName(fold(name))) return undefined;
    return "A function or hook sees only what is handed to it, and the parameters, tables and decks. Hand it in.";
  }
}
