// The script itself, a formula, or a function or hook as it is compiled for one kind of arguments.
import type { Code, Emitter, Host } from "../emitter.ts";
import { type Locals, Translator } from "../expressions.ts";
import { fold } from "../names.ts";
import type { Rule } from "../scope.ts";
import { type Expression, nodesIn, type Passage, type Span } from "../syntax.ts";
import { FLAG, isNumeric, TOO_NESTED } from "../types.ts";
import { Cell, type Solver } from "./inference.ts";
import type { Unread } from "./liveness.ts";
import { Variables, type Version } from "./variables.ts";

/** One statement or condition. It is translated again whenever a type that it depends on grows. */
export interface Unit {
  out: Emitter;
  js: string;
  at: number;
  /** Where each loop that it is in starts, outermost first. */
  loops: readonly number[];
  /** It is a call whose result is thrown away. */
  isBareCall?: boolean;
  /** Only a replay runs it. */
  isSaid?: boolean;
  /** For an assignment: all that is left to do if nothing reads its variable. */
  unread?: { needs: Unread; js: string } | undefined;
}

export interface Compiler extends Host {
  readonly solver: Solver;
  nextId(): number;
  /** What the script's own statements can name, and its functions can't. */
  isScriptName(name: string): boolean;
}

export interface Series {
  name: string;
  js: string;
  type: Cell;
  span: Span;
  /** What its index is called. */
  along: string;
  /** The script reads its values back. */
  isRead?: boolean;
}

export const EVERY_NAME = "*";

export class Routine {
  readonly compiler: Compiler;
  readonly passage: Passage;
  readonly rule: Rule | undefined;
  readonly js: string;
  readonly variables: Variables;
  readonly inputs: Version[];
  readonly result: Cell;
  /** What callers write into its result, which may be one of its arguments. */
  readonly resultWritten: Cell;
  /** Anything but ANY once it is known to roll, change a deck or stop the trial. */
  readonly acts: Cell;
  readonly units: Unit[] = [];
  readonly series = new Map<string, Series>();
  /** Every name that it sets anywhere. */
  names: ReadonlySet<string> = new Set();
  /** Arguments and loop variables that are given a new value, which their owner never sees. */
  readonly rebound: { version: Version; unit: Unit; span: Span }[] = [];
  at = 0;
  loops: readonly number[] = [];
  /** Its statements' code, once the types have settled. */
  render: () => string = () => "";

  constructor(compiler: Compiler, passage: Passage, rule?: Rule) {
    const { solver } = compiler;
    this.compiler = compiler;
    this.passage = passage;
    this.rule = rule;
    this.js = `r${compiler.nextId()}`;
    this.variables = new Variables(solver);
    this.inputs = (rule?.takes ?? []).map((name) => this.variables.define(name, "argument", 0));
    [this.result, this.resultWritten, this.acts] = [new Cell(solver), new Cell(solver), new Cell(solver)];
  }

  /** Reading `changed` here is no use of its value: it is read only to be changed, or said. */
  unit(span: Span, parts: readonly Expression[], translate: (out: Emitter) => string, changed?: string): Unit {
    const at = ++this.at;
    const visible = new Map<string, Version>();
    for (const node of nodesIn(parts)) {
      const version = node.kind === "name" && this.variables.get(fold(node.name));
      if (!version) continue;
      visible.set(version.name, version);
      if (version.name !== changed && changed !== EVERY_NAME) version.lastRead = at;
    }
    return this.unitWith(this.localsOf(visible), span, translate);
  }

  unitWith(locals: Locals, span: Span, translate: (out: Emitter) => string): Unit {
    const { compiler } = this;
    const id = compiler.nextId();
    const unit = { at: this.at, loops: this.loops } as Unit;
    const work = () => {
      unit.out = new Translator(compiler, this.passage, id, locals).out;
      unit.js = translate(unit.out);
      if (unit.out.acts.length > 0) this.acts.grow(FLAG);
    };
    compiler.solver.now(work, () => unit.out.fault(span, TOO_NESTED));
    this.units.push(unit);
    return unit;
  }

  private localsOf(visible: ReadonlyMap<string, Version>): Locals {
    return {
      names: () => [...new Set([...this.variables.js.keys(), ...this.names])],
      read(out, { name, span }) {
        const version = visible.get(fold(name));
        return version && readVersion(out, version, span);
      },
      hasSeries: (name) => this.series.has(name),
      point: (out, name, { index, span }) => {
        const { js, type } = Object.assign(this.series.get(name)!, { isRead: true });
        out.reads.push(js);
        return { js: `(${js}.get(${out.whole(index)}) ?? ${out.call("noPoint", out.site(span))})`, type: type.read() };
      },
      explain: (name) => {
        if (this.names.has(fold(name))) return `It has no value yet. Give it one above, as in: ${name} = 0`;
        if (this.series.has(fold(name))) return `It is a series, so it needs an index: ${name}[1]`;
        if (!this.rule || !this.compiler.isScriptName(fold(name))) return undefined;
        return "A function or hook sees only what is handed to it, and the parameters, tables and decks. Hand it in.";
      },
    };
  }
}

export function readVersion(out: Emitter, version: Version, span: Span): Code {
  out.reads.push(version.js);
  out.readsOnlyNumbers &&= version.sure && isNumeric(version.type.read());
  const js = version.sure ? version.js : `(${version.js} ?? ${out.call("unassigned", out.site(span))})`;
  return { js, type: version.type.read(), homes: [version] };
}
