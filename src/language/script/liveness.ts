// Which variables can still matter, before each statement and condition. A set of them is a bit for each.
import { fold } from "../names.ts";
import { type Expression, type Line, nodesIn, type Statement } from "../syntax.ts";
import type { Loop } from "./loops.ts";

/** What has to be done of an assignment whose variable is never read: nothing, its value alone, or all of it. */
export type Unread = "nothing" | "value" | "all";

export interface Setting {
  /** Every variable, in the order of their bits. */
  names: readonly string[];
  /** Those that are read when the trial ends, and whether a call may end it. */
  atEnd: readonly string[];
  callsMayStop: boolean;
  unread(statement: Line<"assign">): Unread;
}

export class Liveness {
  private readonly before = new Map<Statement | Expression, bigint>();
  /** The assignments whose variable nothing goes on to read. */
  readonly wasted = new Set<Statement>();
  private readonly setting: Setting;
  private readonly bits: Map<string, bigint>;
  private readonly atEnd: bigint;
  private readonly always: bigint;
  private readonly tops = new Map<Loop, bigint>();
  private readonly read = new Map<object, bigint>();

  constructor(body: readonly Statement[], setting: Setting) {
    this.setting = setting;
    this.bits = new Map(setting.names.map((name, i) => [name, 1n << BigInt(i)]));
    this.atEnd = setting.atEnd.reduce((all, name) => all | this.bit(name), 0n);
    this.always = setting.callsMayStop ? this.atEnd : 0n;
    this.block(body, this.atEnd, 0n);
  }

  liveBefore(place: Statement | Expression): string[] {
    const live = this.before.get(place)!;
    return this.setting.names.filter((name) => (live & this.bit(name)) !== 0n);
  }

  private bit(name: string): bigint {
    return this.bits.get(fold(name)) ?? 0n;
  }

  private reads(part: Statement | Expression): bigint {
    if (!this.read.has(part)) {
      const bits = nodesIn(part).map((node) => (node.kind === "name" ? this.bit(node.name) : 0n));
      this.read.set(
        part,
        bits.reduce((all, bit) => all | bit, this.always),
      );
    }
    return this.read.get(part)!;
  }

  private note(place: Statement | Expression, live: bigint): bigint {
    this.before.set(place, live);
    return live;
  }

  private block(body: readonly Statement[], after: bigint, afterLoop: bigint): bigint {
    return body.reduceRight(
      (live, statement) => this.note(statement, this.statement(statement, live, afterLoop)),
      after,
    );
  }

  private statement(statement: Statement, after: bigint, afterLoop: bigint): bigint {
    switch (statement.kind) {
      case "assign":
        return this.assignment(statement, after);
      case "series":
        return after | this.reads(statement.index) | this.reads(statement.value);
      case "bare":
        return after | this.reads(statement);
      case "branches":
        return statement.branches.reduceRight(
          (live, { condition, body }) =>
            this.note(condition, live | this.reads(condition) | this.block(body, after, afterLoop)),
          this.block(statement.otherwise ?? [], after, afterLoop),
        );
      case "while":
        return this.note(statement.condition, this.loop(statement, after, this.reads(statement.condition), 0n));
      case "repeat":
        return this.loop(statement, after, 0n, 0n) | this.reads(statement.times);
      case "for":
        return this.loop(statement, after, 0n, this.bit(statement.name)) | this.reads(statement.list);
      case "return":
        return this.reads(statement);
      case "break":
        return afterLoop;
      case "stop":
        return this.atEnd;
      case "say":
      case "def":
        return after;
    }
  }

  /** A count that only `say` reads, such as the round, would otherwise keep equal states apart. */
  private assignment(statement: Line<"assign">, after: bigint): bigint {
    const { target, operator, value } = statement;
    if (target.kind !== "name") return after | this.reads(statement);
    const bit = this.bit(target.name);
    const needed = (after & bit) === 0n ? this.setting.unread(statement) : "all";
    if (needed === "all") this.wasted.delete(statement);
    else this.wasted.add(statement);
    if (needed === "nothing") return after;
    return (operator === "=" || needed === "value" ? after & ~bit : after | bit) | this.reads(value);
  }

  /** What is live at its top. That only grows, so a nested loop starts from where it last got to. */
  private loop(loop: Loop, after: bigint, test: bigint, item: bigint): bigint {
    for (let top = (this.tops.get(loop) ?? 0n) | after | test; ;) {
      const grown = top | (this.block(loop.body, top, after) & ~item);
      this.tops.set(loop, grown);
      if (grown === top) return top;
      top = grown;
    }
  }
}
