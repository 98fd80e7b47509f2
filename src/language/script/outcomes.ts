// What a script measures.
import type { Emitter } from "../emitter.ts";
import { groupBy } from "../groups.ts";
import { fold } from "../names.ts";
import { asOutcome } from "../outcome-code.ts";
import { type Line, type Node, type Span, type Statement } from "../syntax.ts";
import { ANY, joinAll, type Type } from "../types.ts";
import { newValue } from "./assignments.ts";
import { Cell } from "./inference.ts";
import type { Routine, Unit } from "./routine.ts";
import { bodiesOf } from "./variables.ts";

export interface ScriptOutcome {
  name: string;
  type: Type;
  /** For a series: what its index is called. */
  along?: string;
}

const MAX_OUTCOMES = 1000;

function statementsIn(body: readonly Statement[]): Statement[] {
  return body.flatMap((statement) => [statement, ...bodiesOf(statement).flatMap(statementsIn)]);
}

export class Outcomes {
  private readonly routine: Routine;
  /** `flag` is the variable that says whether a trial has set it. `since` is where its values start to count. */
  private readonly plain = new Map<string, { name: string; span: Span; flag: string; since: number }>();
  private readonly finished: { span: Span; outcome: ScriptOutcome; unit: Unit }[] = [];

  constructor(routine: Routine, body: readonly Statement[]) {
    const { series, compiler } = routine;
    this.routine = routine;
    for (const statement of statementsIn(body)) {
      if (statement.kind !== "series" || series.has(fold(statement.target.name))) continue;
      const { name, span } = statement.target;
      const along = statement.index.kind === "name" ? statement.index.name : "index";
      series.set(fold(name), { name, span, along, js: `q${series.size}`, type: new Cell(compiler.solver) });
    }
  }

  /** The code that notes that a trial has set this outcome. */
  mark({ name, span }: Node<"name">): string {
    const { plain, routine } = this;
    if (!plain.has(fold(name)))
      plain.set(fold(name), { name, span, flag: `s${plain.size}`, since: routine.loops[0] ?? routine.at });
    return ` ${plain.get(fold(name))!.flag} = true;`;
  }

  point(statement: Line<"series">): Unit {
    const { target, index, value, span } = statement;
    const series = this.routine.series.get(fold(target.name))!;
    return this.routine.unit(span, [index, value], (out) => {
      const given = out.code(value);
      series.isRead ||= statement.operator !== "=";
      const old = () => ({
        js: `(${series.js}.get(i) ?? ${out.call("noPoint", out.site(span))})`,
        type: series.type.read(),
      });
      const { js, type } = newValue(out, statement, given, old);
      series.type.grow(type);
      const kept = asOutcome(out, value.span, { js, type: series.type.read() });
      const inputs = [out.site(span), series.js, "i", kept.js];
      let set = out.call("setPoint", ...inputs);
      if (out.host.constants.solving) {
        const offer = out.call("offerPoint", ...inputs, "box", out.constant(series.name));
        set = `${out.bound(() => series.isRead)} ? ${set} : ${offer}`;
      }
      const what = `${out.constant(target.name)} + "[" + i + "]"`;
      const told = out.host.constants.telling
        ? out.call("toldChange", "box", what, out.constant(kept.type), `${series.js}.get(i)`)
        : "";
      return `{ const w = ${given.js}, i = ${out.whole(index)}; ${set}; ${told}; }`;
    });
  }

  /** Adds the code that hands the outcomes over, once every statement has been gone through. */
  finish(): void {
    const { routine, plain } = this;
    const versions = groupBy(routine.variables.all, ({ name }) => name);
    for (const [key, { name, span, flag, since }] of plain) {
      const all = versions.get(key)!;
      for (const version of all) version.lastRead = Infinity;
      const counting = all.filter(({ at, origin }) => at >= since && origin !== "merged");
      this.handOver(span, { name, type: ANY }, (out, outcome) => {
        if (routine.series.has(key))
          out.fault(span, `${name} is both a series and a single outcome. Rename one of the two.`);
        const { js, type } = asOutcome(out, span, {
          js: all[0]!.js,
          type: joinAll(counting.map((one) => one.type.read())),
        });
        outcome.type = type;
        return `${flag} ? ${js} : undefined`;
      });
    }
    for (const { name, span, js, type, along } of routine.series.values()) {
      this.handOver(span, { name, type: ANY, along }, (out, outcome) => {
        outcome.type = asOutcome(out, span, { js, type: type.read() }).type;
        // Each statement that sets it has made the same objections.
        out.faults.length = 0;
        return js;
      });
    }
    const extra = this.finished[MAX_OUTCOMES];
    extra?.unit.out.fault(extra.span, "A script can have 1,000 outcomes at most.");
  }

  /** In the order written. */
  list(): ScriptOutcome[] {
    return this.finished.toSorted((a, b) => a.span.start - b.span.start).map(({ outcome }) => outcome);
  }

  /** The outcomes that are variables too. */
  variables(): string[] {
    return [...this.plain.keys()];
  }

  /** The code of all else that a trial keeps of its outcomes. */
  state(): string[] {
    return [
      ...[...this.plain.values()].map(({ flag }) => flag),
      ...[...this.routine.series.values()].map(({ js }) => js),
    ];
  }

  before(): string {
    const series = [...this.routine.series.values()].map(({ js }) => `let ${js} = new Map();`);
    return [...[...this.plain.values()].map(({ flag }) => `let ${flag} = false;`), ...series].join(" ");
  }

  after(): string {
    return this.finished.map(({ unit }) => unit.js).join("\n");
  }

  private handOver(span: Span, outcome: ScriptOutcome, value: (out: Emitter, outcome: ScriptOutcome) => string): void {
    const unit = this.routine.unit(span, [], (out) => `out[${out.constant(outcome.name)}] = ${value(out, outcome)};`);
    this.finished.push({ span, outcome, unit });
  }
}
