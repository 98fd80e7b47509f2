// A variable has a version for each place that sets it, so that one name can be a list here and a number there.
import type { Variable } from "../ir/builder.ts";
import type { Alias, Checked } from "./context.ts";
import { fold } from "../../words/names.ts";
import type { Statement } from "../syntax/tree.ts";
import type { Type } from "../types.ts";
import { Cell, type Inference, Link } from "./inference.ts";
import type { PoolVariable } from "./pool-variables.ts";

/** How a version comes about: handed to a function, taken by a loop or by `is`, by `=` or `+=`, or where several meet. */
export type Origin = "argument" | "loop" | "is" | "assigned" | "changed" | "merged";

export class Version implements Alias {
  readonly name: string;
  readonly variable: Variable;
  readonly origin: Origin;
  /** Statements are numbered in the order written. */
  at: number;
  readonly type: Cell;
  /** What is written into it in place, which whatever else holds the same thing has to know. */
  readonly written: Cell;
  readonly sources: Version[] = [];
  readonly owner = this;
  /** It has a value, whichever way the trial came. */
  sure = true;
  lastRead = -1;
  pool: PoolVariable | undefined;
  /** A later version that comes from it is read. */
  flowsOn = false;
  /** What it was assigned, or the list that its loop goes through. `takenFrom` is the list that it copies an item of. */
  from: { value: Checked; isPart: boolean; takenFrom?: Alias["owner"] } | undefined;

  constructor(inference: Inference, variable: Variable, origin: Origin, at: number) {
    this.name = variable.name;
    this.variable = variable;
    this.origin = origin;
    this.at = at;
    this.type = new Cell(inference);
    this.written = new Cell(inference);
  }

  widen(written: Type): void {
    this.type.grow(written);
    this.written.grow(written);
  }
}

const assigned = new WeakMap<readonly Statement[], Set<string>>();

export function bodiesOf(statement: Statement): (readonly Statement[])[] {
  if (statement.kind === "branches") return [...statement.branches.map(({ body }) => body), statement.otherwise ?? []];
  return statement.kind !== "def" && statement.kind !== "when" && "body" in statement ? [statement.body] : [];
}

export function statementsIn(body: readonly Statement[]): Statement[] {
  const found: Statement[] = [];
  const add = (statement: Statement) => {
    found.push(statement);
    for (const inner of bodiesOf(statement)) inner.forEach(add);
  };
  body.forEach(add);
  return found;
}

export function nameSetBy(statement: Statement): string | undefined {
  if (statement.kind === "for") return fold(statement.name);
  return (statement.kind === "assign" || statement.kind === "is") && statement.target.kind === "name"
    ? fold(statement.target.name)
    : undefined;
}

export function namesSetBy(statement: Statement): string[] {
  if (statement.kind === "for") return [statement.name, ...(statement.counts ?? [])].map(fold);
  const name = nameSetBy(statement);
  return name === undefined ? [] : [name];
}

export function namesSetIn(body: readonly Statement[]): ReadonlySet<string> {
  let names = assigned.get(body);
  if (names) return names;
  assigned.set(body, (names = new Set()));
  for (const statement of body) {
    for (const name of namesSetBy(statement)) names.add(name);
    for (const inner of bodiesOf(statement)) for (const name of namesSetIn(inner)) names.add(name);
  }
  return names;
}

/** The names that every way through the branches replaces. */
function replacedByAll(bodies: readonly (readonly Statement[])[]): (name: string) => boolean {
  const going = bodies.filter(
    (body) => !body.some(({ kind }) => kind === "return" || kind === "stop" || kind === "break" || kind === "continue"),
  );
  const counts = new Map<string, number>();
  for (const body of going) {
    const names = new Set(body.map((one) => (one.kind === "for" ? undefined : nameSetBy(one))));
    for (const name of names) if (name !== undefined) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return (name) => counts.get(name) === going.length;
}

/** One function's variables, as its statements are gone through in order. */
export class Variables {
  readonly all: Version[] = [];
  readonly byName = new Map<string, Variable>();
  private readonly current = new Map<string, Version | undefined>();
  /** For each open block: the versions that its own are merged into. */
  private readonly merges: ReadonlyMap<string, Version>[] = [];
  private readonly inference: Inference;

  constructor(inference: Inference) {
    this.inference = inference;
  }

  get(name: string): Version | undefined {
    return this.current.get(name);
  }

  define(name: string, origin: Origin, at: number): Version {
    return this.settle(this.create(name, origin, at));
  }

  /** A change to `later` is a change to `earlier`, as they may be the same thing. */
  continues(earlier: Version, later: Version): void {
    later.sources.push(earlier);
    this.inference.now(new Link(later.written, earlier.written));
  }

  loop<Result>(names: Iterable<string>, at: number, walk: () => Result): Result {
    const merged = this.merging(names, at, () => false);
    for (const version of merged.values()) this.settle(version);
    this.merges.push(merged);
    const result = walk();
    this.merges.pop();
    for (const [name, version] of merged) this.current.set(name, version);
    return result;
  }

  /** `walk` is called for each body in turn, with the variables as they were before any. */
  branches(bodies: readonly (readonly Statement[])[], at: number, walk: (place: number) => void): void {
    const before = new Map<string, Version | undefined>();
    for (const body of bodies) for (const name of namesSetIn(body)) before.set(name, this.get(name));
    const merged = this.merging(before.keys(), at, replacedByAll(bodies));
    this.merges.push(merged);
    for (const [place, body] of bodies.entries()) {
      walk(place);
      for (const name of namesSetIn(body)) this.current.set(name, before.get(name));
    }
    this.merges.pop();
    for (const version of merged.values()) this.settle(version);
  }

  /** Marks each version whose value can reach a read of a later one. */
  traceReads(): void {
    const pending = this.all.filter(({ lastRead }) => lastRead >= 0);
    for (const version of pending) {
      for (const source of version.sources) {
        if (!source.flowsOn) pending.push(source);
        source.flowsOn = true;
      }
    }
  }

  create(name: string, origin: Origin, at: number): Version {
    if (!this.byName.has(name)) this.byName.set(name, { name });
    const version = new Version(this.inference, this.byName.get(name)!, origin, at);
    this.all.push(version);
    return version;
  }

  /** Makes it the version that later statements read. */
  settle(version: Version): Version {
    this.current.set(version.name, version);
    const merged = this.merges.at(-1)?.get(version.name);
    if (merged) this.merge(version, merged);
    return version;
  }

  private merge(source: Version, merged: Version): void {
    this.continues(source, merged);
    this.inference.now(new Link(source.type, merged.type));
  }

  private merging(names: Iterable<string>, at: number, replaced: (name: string) => boolean): Map<string, Version> {
    const merged = new Map<string, Version>();
    for (const name of names) {
      const [before, version] = [this.get(name), this.create(name, "merged", at)];
      version.sure = replaced(name) || (before?.sure ?? false);
      if (before && !replaced(name)) this.merge(before, version);
      merged.set(name, version);
    }
    return merged;
  }
}
