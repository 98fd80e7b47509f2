// A variable has a version for each place that sets it, so that one name can be a list here and a number there.
import type { Code, Home } from "../emitter.ts";
import { fold } from "../names.ts";
import type { Statement } from "../syntax.ts";
import type { Type } from "../types.ts";
import { Cell, type Solver } from "./inference.ts";

/** How a version comes about: handed to a function, taken by a loop, by `=` or `+=`, or where several meet. */
export type Origin = "argument" | "loop" | "assigned" | "changed" | "merged";

export class Version implements Home {
  readonly name: string;
  readonly js: string;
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
  /** A later version that comes from it is read. */
  flowsOn = false;
  /** What it was assigned, or the list that its loop goes through. */
  from: (Code & { isPart: boolean }) | undefined;

  constructor(solver: Solver, name: string, js: string, origin: Origin, at: number) {
    this.name = name;
    this.js = js;
    this.origin = origin;
    this.at = at;
    this.type = new Cell(solver);
    this.written = new Cell(solver);
  }

  widen(written: Type): void {
    this.type.grow(written);
    this.written.grow(written);
  }
}

const assigned = new WeakMap<readonly Statement[], ReadonlySet<string>>();

export function bodiesOf(statement: Statement): (readonly Statement[])[] {
  if (statement.kind === "branches") return [...statement.branches.map(({ body }) => body), statement.otherwise ?? []];
  return statement.kind !== "def" && "body" in statement ? [statement.body] : [];
}

function nameSetBy(statement: Statement): string | undefined {
  if (statement.kind === "for") return fold(statement.name);
  return statement.kind === "assign" && statement.target.kind === "name" ? fold(statement.target.name) : undefined;
}

export function namesSetIn(body: readonly Statement[]): ReadonlySet<string> {
  if (!assigned.has(body)) {
    const names = body.flatMap((statement) => [
      nameSetBy(statement) ?? [],
      bodiesOf(statement).flatMap((inner) => [...namesSetIn(inner)]),
    ]);
    assigned.set(body, new Set(names.flat()));
  }
  return assigned.get(body)!;
}

/** The names that every way through the branches replaces. */
function replacedByAll(bodies: readonly (readonly Statement[])[]): (name: string) => boolean {
  const going = bodies.filter(
    (body) => !body.some(({ kind }) => kind === "return" || kind === "stop" || kind === "break"),
  );
  const counts = new Map<string, number>();
  for (const body of going) {
    const names = new Set(body.map((one) => (one.kind === "assign" ? nameSetBy(one) : undefined)));
    for (const name of names) if (name !== undefined) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return (name) => counts.get(name) === going.length;
}

/** One function's variables, as its statements are gone through in order. */
export class Variables {
  readonly all: Version[] = [];
  /** By name. */
  readonly js = new Map<string, string>();
  private readonly current = new Map<string, Version | undefined>();
  /** For each open block: the versions that its own are merged into. */
  private readonly merges: ReadonlyMap<string, Version>[] = [];
  private readonly solver: Solver;

  constructor(solver: Solver) {
    this.solver = solver;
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
    this.solver.link(later.written, earlier.written);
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
    const names = new Set(bodies.flatMap((body) => [...namesSetIn(body)]));
    const before = new Map([...names].map((name) => [name, this.get(name)]));
    const merged = this.merging(names, at, replacedByAll(bodies));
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
    if (!this.js.has(name)) this.js.set(name, `v${this.js.size}`);
    const version = new Version(this.solver, name, this.js.get(name)!, origin, at);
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
    this.solver.link(source.type, merged.type);
  }

  private merging(names: Iterable<string>, at: number, replaced: (name: string) => boolean): Map<string, Version> {
    const pairs = [...names].map((name) => {
      const [before, version] = [this.get(name), this.create(name, "merged", at)];
      version.sure = replaced(name) || (before?.sure ?? false);
      if (before && !replaced(name)) this.merge(before, version);
      return [name, version] as const;
    });
    return new Map(pairs);
  }
}
