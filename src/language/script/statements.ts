// Goes through a routine's statements once, in order. What each gives renders its code once the types have settled.
import { type Emitter, NO_RESULT } from "../emitter.ts";
import { onlyGives } from "../functions.ts";
import { fold } from "../names.ts";
import type { Expression, Line, Span, Statement } from "../syntax.ts";
import { assignName, assignPart, rootOf } from "./assignments.ts";
import { Checkpoints } from "./checkpoints.ts";
import { countersOf, headOf, type Loop, loopHeader } from "./loops.ts";
import type { Outcomes } from "./outcomes.ts";
import { EVERY_NAME, type Routine, type Unit } from "./routine.ts";
import { bodiesOf, namesSetIn } from "./variables.ts";

interface Step {
  render: () => string;
  /** What its block is charged for it. */
  cost: () => number;
}

/** A long formula is more than a step's work, even with no dice in it. */
const CHARACTERS_A_STEP = 200;

const FREE: Step = { render: () => "", cost: () => 0 };

function costOf({ out }: Unit, { start, end }: Span): number {
  return 1 + out.rollers.length + Math.floor((end - start) / CHARACTERS_A_STEP);
}

export class Walker {
  private readonly routine: Routine;
  /** Only the script itself has them. */
  private readonly outcomes: Outcomes | undefined;
  private readonly doing: Unit;
  private readonly labels: string[] = [];
  private readonly body: readonly Statement[];
  /** Only for the exact engine. */
  private readonly checkpoints: Checkpoints | undefined;
  private counters: readonly string[] = [];

  constructor(routine: Routine, body: readonly Statement[], outcomes?: Outcomes) {
    this.routine = routine;
    this.body = body;
    this.checkpoints = routine.compiler.constants.solving ? new Checkpoints(routine, body, outcomes) : undefined;
    this.outcomes = outcomes;
    this.doing = routine.unit({ start: 0, end: 0 }, [], (out) => out.constant(out.doing()));
  }

  walk(): () => string {
    const body = this.block(this.body);
    return () => this.checkpoints?.around(body()) ?? body();
  }

  /** A block is charged for all of its own statements as it starts, and for `more`. */
  private block(body: readonly Statement[], more: () => number = () => 0): () => string {
    const steps = body.map((statement) => this.statement(statement));
    return () => {
      const cost = steps.reduce((total, step) => total + step.cost(), more());
      return [this.spend(cost), ...steps.map((step) => step.render())].join("\n");
    };
  }

  private spend(steps: number): string {
    return steps === 0 ? "" : `box.spend(${steps}, ${this.doing.js});`;
  }

  private simple(unit: Unit, statement: Statement, after = ""): Step {
    const { checkpoints } = this;
    checkpoints?.add(statement, unit, this.counters);
    return {
      render: () => (checkpoints?.statement(statement) ?? unit.js) + after,
      cost: () => costOf(unit, statement.span),
    };
  }

  /** Renders the checkpoint that goes before a condition or a loop, if it needs one. */
  private checkpoint(place: Statement | Expression, unit: Unit): () => string {
    this.checkpoints?.add(place, unit, this.counters);
    return () => this.checkpoints?.before(place) ?? "";
  }

  private refuse(span: Span, message: string): Step {
    this.routine.unit(span, [], (out) => out.fault(span, message).js);
    return FREE;
  }

  private statement(statement: Statement): Step {
    const { routine } = this;
    const { span } = statement;
    switch (statement.kind) {
      case "assign":
        return this.assign(statement);
      case "series":
        return this.outcomes ? this.simple(this.outcomes.point(statement), statement) : this.refuse(span, IN_A_DEF);
      case "bare":
        return this.bare(statement);
      case "branches":
        return this.branches(statement);
      case "while":
      case "repeat":
      case "for":
        return this.loop(statement);
      case "return":
        return routine.rule
          ? this.return(statement)
          : this.refuse(span, "return is for a def. To end the trial, write stop.");
      case "say":
        return this.say(statement);
      case "def":
        return FREE;
      case "break": {
        const label = this.labels.at(-1);
        if (label === undefined) return this.refuse(span, "break is for leaving a loop. To end the trial, write stop.");
        return { render: () => `break ${label};`, cost: () => 1 };
      }
      case "stop": {
        const unit = routine.unit(
          span,
          [],
          (out) => (out.acts.push(span), routine.rule ? "throw rt.STOP;" : "break main;"),
        );
        return this.simple(unit, statement);
      }
    }
  }

  private assign(statement: Line<"assign">): Step {
    const { routine, outcomes } = this;
    const { target, span } = statement;
    if (statement.outcome && !outcomes) return this.refuse(span, IN_A_DEF);
    if (target.kind === "name") {
      const unit = assignName(routine, { ...statement, target });
      return this.simple(unit, statement, statement.outcome ? outcomes!.mark(target) : "");
    }
    if ((target.kind === "index" || target.kind === "field") && ["name", "call"].includes(rootOf(target).kind))
      return this.simple(assignPart(routine, { ...statement, target }), statement);
    return this.refuse(target.span, "Only a name, an item or a field can be given a value. To compare, write ==.");
  }

  private bare(statement: Line<"bare">): Step {
    const { value, span } = statement;
    const unit = this.routine.unit(span, [value], (out) => {
      if (value.kind === "call" && !onlyGives(out, value)) return `${out.code(value, NO_RESULT).js};`;
      return out.fault(span, idleAdvice(out, value)).js;
    });
    unit.isBareCall = true;
    return this.simple(unit, statement);
  }

  private return(statement: Line<"return">): Step {
    const { value, span } = statement;
    const { routine } = this;
    const unit = routine.unit(span, value ? [value] : [], (out) => {
      if (!value) return "return;";
      const { js, type, homes = [] } = out.code(value);
      routine.result.grow(type);
      const written = routine.resultWritten.read();
      if (written.kind !== "any") for (const home of homes) home.widen(written);
      return `return ${js};`;
    });
    return this.simple(unit, statement);
  }

  private say({ parts, span }: Line<"say">): Step {
    const { routine } = this;
    const unit = routine.unit(
      span,
      parts.filter((part) => typeof part !== "string"),
      (out) => {
        const told = parts.map((part) => {
          if (typeof part === "string") return `() => ${out.constant(part)}`;
          const { js, type } = out.code(part);
          return `() => ${out.call("shown", js, out.constant(type))}`;
        });
        const act = out.acts[0] ?? out.changes[0]?.span;
        if (act)
          out.fault(act, "say can't roll dice or change anything, as only a replay runs it. Put this in a name first.");
        return `${out.call("say", out.site(span), "box", `[${told.join(", ")}]`)};`;
      },
      EVERY_NAME,
    );
    unit.isSaid = true;
    return routine.compiler.constants.telling ? { ...FREE, render: () => unit.js } : FREE;
  }

  private branches(statement: Line<"branches">): Step {
    const { routine } = this;
    const { branches, span } = statement;
    const bodies = bodiesOf(statement);
    const label = `b${routine.compiler.nextId()}`;
    const tests: Unit[] = [];
    const [checkpoints, blocks]: [(() => string)[], (() => string)[]] = [[], []];
    routine.variables.branches(bodies, routine.at, (place) => {
      const condition = branches[place]?.condition;
      if (condition) {
        const test = (out: Emitter) => (
          out.conditions.push({ span: condition.span, chainEnd: span.end }),
          out.condition(condition)
        );
        tests.push(routine.unit(condition.span, [condition], test));
        checkpoints.push(this.checkpoint(condition, tests.at(-1)!));
      }
      blocks.push(this.block(bodies[place]!));
    });
    const cost = (place: number) => costOf(tests[place]!, branches[place]!.condition.span);
    // Flat, as JavaScript would nest a long `else if` chain too deeply.
    const render = () => {
      const tried = tests.map(
        (test, i) =>
          `${i > 0 ? this.spend(cost(i)) : ""} ${checkpoints[i]!()} if (${test.js}) { ${blocks[i]!()} break ${label}; }`,
      );
      return `${label}: { ${tried.join("\n")} ${blocks.at(-1)!()} }`;
    };
    return { render, cost: () => cost(0) };
  }

  private loop(statement: Loop): Step {
    const { routine } = this;
    const { variables, loops: outer } = routine;
    const id = routine.compiler.nextId();
    const head = headOf(statement);
    const item = statement.kind === "for" ? variables.create(fold(statement.name), "loop", Infinity) : undefined;
    // What a `for` or `repeat` goes through is worked out once, before any pass.
    const once = statement.kind === "while" ? undefined : loopHeader(routine, statement, id, item);
    const site = routine.unit(head, [], (out) => out.site(head));
    const names = new Set([...namesSetIn(statement.body), ...(item ? [item.name] : [])]);
    const { counters } = this;
    const { header, checkpoint, body } = variables.loop(names, routine.at, () => {
      routine.loops = [...outer, ++routine.at];
      if (item) variables.settle(Object.assign(item, { at: routine.at }));
      const test = once ?? loopHeader(routine, statement, id, item);
      const before = this.checkpoint(statement.kind === "while" ? statement.condition : statement, test);
      this.labels.push(`l${id}`);
      this.counters = [...counters, ...countersOf(statement, id)];
      const block = this.block(statement.body, () => (once ? 1 : costOf(test, head)));
      this.labels.pop();
      return { header: test, checkpoint: before, body: block };
    });
    [routine.loops, this.counters] = [outer, counters];
    const render = () => {
      const [first, merging] = [once ? checkpoint() : "", this.checkpoints?.count];
      const top = once ? header.js : `for (; ; n${id}++) { ${checkpoint()} if (!(${header.js})) break;`;
      const loop = `l${id}: ${top} ${body()} }`;
      // A checkpoint unwinds through the loop, and every catch on the way would cost as much again.
      if (merging !== this.checkpoints?.count) return `${first} { let n${id} = 0; ${loop} }`;
      return `${first} { let n${id} = 0; try { ${loop} } catch (error) { rt.blame(${site.js}, n${id}, error); } }`;
    };
    return { render, cost: () => costOf(header, head) };
  }
}

const IN_A_DEF = "An outcome can't be set inside a def. Return the value, and set the outcome where it is called.";

function idleAdvice(out: Emitter, value: Expression): string {
  const typed = out.typed(value.span);
  if (value.kind === "compare" && value.relation === "==")
    return "This compares, and so does nothing. To give a value, write =.";
  if (value.kind === "name" && /^(continue|next|pass)$/i.test(value.name))
    return `There is no ${typed}. Put the rest of the loop inside an if.`;
  if (value.kind === "name" && /^end(if|while|for)?$/i.test(value.name)) return "A block ends with }.";
  const [first] = value.kind === "call" ? value.inputs : [];
  const name = first?.kind === "name" ? first.name : "result";
  return `This gives a value, and changes nothing. Keep it in a name, as in: ${name} = ${typed.slice(0, 60)}`;
}
