// Goes through a function's statements once, in order. What each gives lowers it, once the types have settled.
import type { Builder, Expr, Lowered } from "../ir/builder.ts";
import type { Instruction } from "../ir/ir.ts";
import { branches, type Header, listHeader, rangeHeader, say, setVariable, whileHeader } from "../ir/statements.ts";
import { after, given, known } from "../ir/values.ts";
import { fold } from "../../words/names.ts";
import type { Expression, Line, Span, Statement } from "../syntax/tree.ts";
import { ANY, isHolder, listOf, NUMBER } from "../types.ts";
import { assignName, assignPart, nameItself, refuseParameter, rootOf } from "./assignments.ts";
import { onlyGives, TO_SHOW } from "./calls.ts";
import { type Checked, type Context, EVERY_FIELD, NO_RESULT } from "./context.ts";
import { type CheckedFunction, EVERY_NAME, type Unit } from "./function.ts";
import { facesHeader, isFacesCall } from "./face-loops.ts";
import { fieldNode } from "./house-rules.ts";
import { type Outcomes, setPoint } from "./outcomes.ts";
import { bodiesOf, namesSetIn, statementsIn, type Version } from "./variables.ts";

type Loop = Line<"while" | "repeat" | "for">;

interface Step {
  lower: Lowered;
  /** What its block is charged for it. */
  cost: () => number;
}

/** A long formula is more than a step's work, even with no dice in it. */
const CHARACTERS_A_STEP = 200;
const IN_A_DEF = "An outcome can't be set inside a def. Return the value, and set the outcome where it is called.";
const FREE: Step = { lower: () => {}, cost: () => 0 };
const ONE = given(1, NUMBER);

function costOf({ cx }: Unit, { start, end }: Span): number {
  let cost = 1 + Math.floor((end - start) / CHARACTERS_A_STEP);
  for (const note of cx.notes) if (note.kind === "act" && note.stream) cost++;
  return cost;
}

function simple(unit: Unit<Lowered>, span: Span, next?: Lowered): Step {
  return { lower: (b) => (unit.result(b), next?.(b)), cost: () => costOf(unit, span) };
}

export class StatementChecker {
  private readonly owner: CheckedFunction;
  /** Only the script itself has them. */
  private readonly outcomes: Outcomes | undefined;
  /** While it is lowered: the loops that the statement is in. */
  private readonly labels: Record<"break" | "continue", Instruction>[] = [];

  constructor(owner: CheckedFunction, body: readonly Statement[], outcomes?: Outcomes) {
    this.owner = Object.assign(owner, { body, names: namesSetIn(body) });
    this.outcomes = outcomes;
  }

  check(body = this.owner.body): Lowered {
    return this.block(body);
  }

  private get mayMeasure(): boolean {
    return this.outcomes !== undefined || !!this.owner.rule?.isHouseRule;
  }

  /** A block is charged for all of its own statements as it starts, and for `more`. */
  private block(body: readonly Statement[], more?: () => number): Lowered {
    const steps = body.map((statement) => this.statement(statement));
    return (b) => {
      b.spend(steps.reduce((total, step) => total + step.cost(), more?.() ?? 0));
      for (const step of steps) step.lower(b);
    };
  }

  private refuse(span: Span, message: string): Step {
    this.owner.unit(span, [], (cx) => cx.fault(span, message));
    return FREE;
  }

  private statement(statement: Statement): Step {
    const { owner } = this;
    const { span } = statement;
    switch (statement.kind) {
      case "assign":
        return this.assign(statement);
      case "series":
        return this.mayMeasure ? simple(setPoint(owner, statement), span) : this.refuse(span, IN_A_DEF);
      case "is":
        return simple(nameItself(owner, statement), span);
      case "bare":
        return this.bare(statement);
      case "branches":
        return this.branches(statement);
      case "while":
      case "repeat":
      case "for":
        return this.loop(statement);
      case "return":
        if (!owner.rule) return this.refuse(span, "return is for a def. To end the trial, write stop.");
        return simple(this.return(statement), span);
      case "say":
        return this.say(statement);
      case "def":
        return FREE;
      case "announce":
        if (owner.rule?.isHouseRule) return this.refuse(span, "announce is for a script. Call a function here.");
        // No rule waits for it, or it would have been written out.
        owner.unit(span, statement.names, (cx) => statement.names.forEach((name) => cx.check(name, NO_RESULT)));
        return FREE;
      case "when":
        return this.refuse(statement.event.span, "A when block goes under house_rules, in set or in a variant.");
      case "break":
      case "continue": {
        const { kind } = statement;
        if (owner.loops.length > 0) return { lower: (b) => b.leave(this.labels.at(-1)![kind]), cost: () => 1 };
        const use = kind === "break" ? "leaving a loop" : "going on to a loop's next pass";
        return this.refuse(span, `${kind} is for ${use}. To end the trial, write stop.`);
      }
      case "stop":
        owner.unit(span, [], (cx) => cx.notes.push({ kind: "act", span }, { kind: "stop", span }));
        return { lower: (b) => b.stop(), cost: () => 1 };
    }
  }

  private assign(statement: Line<"assign">): Step {
    const { owner, outcomes } = this;
    const { target, span } = statement;
    if (statement.outcome && !this.mayMeasure) return this.refuse(span, IN_A_DEF);
    const holder = target.kind === "name" && owner.holders.get(fold(target.name));
    if (holder) return simple(assignPart(owner, { ...statement, target: fieldNode(holder, target) }), span);
    if (target.kind === "name")
      return simple(assignName(owner, { ...statement, target }), span, statement.outcome && outcomes?.mark(target));
    if ((target.kind === "index" || target.kind === "field") && ["name", "call"].includes(rootOf(target).kind))
      return simple(assignPart(owner, { ...statement, target }), span);
    return this.refuse(target.span, "Only a name, an item or a field can be given a value. To compare, write ==.");
  }

  private bare({ value, span }: Line<"bare">): Step {
    const unit = this.owner.unit(span, [value], (cx): Lowered => {
      const isCall = value.kind === "call" && !onlyGives(cx, value);
      return (isCall ? cx.check(value, NO_RESULT) : cx.fault(span, idleAdvice(cx, value))).lower;
    });
    unit.isBareCall = true;
    return simple(unit, span);
  }

  private return({ value, span }: Line<"return">): Unit<Lowered> {
    const { owner } = this;
    return owner.unit(span, value ? [value] : [], (cx): Lowered => {
      if (!value) return (b) => b.effect("return", []);
      const { lower, type, aliases = [] } = cx.check(value);
      owner.result.grow(type);
      const written = owner.resultWritten.read();
      if (written.kind !== "any") for (const alias of aliases) alias.widen(written);
      return (b) => b.effect("return", [lower(b)]);
    });
  }

  private say({ parts, span }: Line<"say">): Step {
    const check = (cx: Context): Expr[] => {
      const values = parts.map((part): Checked => (typeof part === "string" ? known(part, ANY) : cx.check(part)));
      const told = values.map((value) => (cx.noted("act").length > 0 && value.asText?.()) || value);
      if (told.some(({ type }) => isHolder(type))) cx.host.want(EVERY_FIELD);
      cx.notes = cx.notes.filter(({ kind }) => kind !== "stored");
      const act = cx.noted("act")[0] ?? cx.noted("change")[0];
      const why = "say can't roll dice or change anything, as only a replay runs it. Put this in a name first.";
      if (act) cx.fault(act.span, why);
      return told;
    };
    const read = parts.filter((part) => typeof part !== "string");
    const unit = Object.assign(this.owner.unit(span, read, check, EVERY_NAME), { isSaid: true });
    return { ...FREE, lower: (b) => say(b, unit.result, unit.cx.site(span)) };
  }

  private branches(statement: Line<"branches">): Step {
    const { owner } = this;
    const bodies = bodiesOf(statement);
    const [tests, blocks]: [Unit<Expr>[], Lowered[]] = [[], []];
    owner.variables.branches(bodies, owner.at, (place) => {
      const condition = statement.branches[place]?.condition;
      const check = (cx: Context) => {
        cx.notes.push({ kind: "condition", span: condition!.span, chainEnd: statement.span.end });
        return cx.condition(condition!);
      };
      if (condition) tests.push(owner.unit(condition.span, [condition], check));
      blocks.push(this.block(bodies[place]!));
    });
    const cost = (place: number) => costOf(tests[place]!, statement.branches[place]!.condition.span);
    const arm = ({ result }: Unit<Expr>, i: number) => ({
      test: i === 0 ? result : after((b) => b.spend(cost(i)), result),
      body: blocks[i]!,
    });
    return { lower: (b) => branches(b, tests.map(arm), blocks.at(-1)!), cost: () => cost(0) };
  }

  /** `item` is a `for`'s variable. */
  private header(loop: Loop, part: Expression, head: Span, item: Version | undefined): Unit<Header> {
    const { owner } = this;
    return owner.unit(head, [part], (cx) => {
      if (loop.kind === "while") return whileHeader(cx.condition(part), cx.site(head));
      if (loop.kind === "repeat") return rangeHeader(ONE, cx.whole(part), cx.site(head));
      if (!owner.inputs.some(({ name }) => name === item!.name)) refuseParameter(cx, loop.name, head);
      if (isFacesCall(cx, part)) {
        const { header, face } = facesHeader(cx, part, loop.counts?.length ?? 0, head);
        item!.type.grow(face);
        return header;
      }
      if (loop.counts?.length) cx.fault(head, "Only a loop over faces() has several names: for face, n in faces(dice)");
      if (part.kind === "range") {
        item!.type.grow(NUMBER);
        return rangeHeader(cx.whole(part.from), cx.whole(part.to), cx.site(head));
      }
      const [{ list, item: type }, written] = [cx.list(part), item!.written.read()];
      item!.type.grow(type);
      item!.from = { value: list, isPart: true };
      if (written.kind !== "any") for (const alias of list.aliases ?? []) alias.widen(listOf(written));
      return listHeader(list, cx.site(head));
    });
  }

  private loop(loop: Loop): Step {
    const { owner, labels } = this;
    const { variables, loops: outer } = owner;
    const part = loop.kind === "while" ? loop.condition : loop.kind === "for" ? loop.list : loop.times;
    const head = { start: loop.span.start, end: part.span.end };
    const item = loop.kind === "for" ? variables.create(fold(loop.name), "loop", Infinity) : undefined;
    // What a `for` or `repeat` goes through is worked out once, before any pass.
    const once = loop.kind === "while" ? undefined : this.header(loop, part, head, item);
    const counts =
      loop.kind === "for" ? (loop.counts ?? []).map((name) => variables.create(fold(name), "loop", Infinity)) : [];
    for (const count of counts) count.type.grow(NUMBER);
    const items = item ? [item, ...counts] : [];
    const names = new Set([...namesSetIn(loop.body), ...items.map(({ name }) => name)]);
    const { header, body } = variables.loop(names, owner.at, () => {
      owner.loops = [...outer, ++owner.at];
      for (const one of items) variables.settle(Object.assign(one, { at: owner.at }));
      const test = once ?? this.header(loop, part, head, item);
      return { header: test, body: this.block(loop.body, () => (once ? 1 : costOf(test, head))) };
    });
    owner.loops = outer;
    const lower = (b: Builder) =>
      header.result(b, (label, values) => {
        for (const [i, one] of items.entries()) setVariable(b, one.variable, values[i]!, one.type.type, one.name);
        b.effect("poll", []);
        const pass = (next: Instruction) => (labels.push({ break: label, continue: next }), body(b), labels.pop());
        if (statementsIn(loop.body).some(({ kind }) => kind === "continue")) b.block("block", pass);
        else pass(label);
      });
    return { lower, cost: () => costOf(header, head) };
  }
}

function idleAdvice(cx: Context, value: Expression): string {
  const typed = cx.typed(value.span);
  if (value.kind === "compare" && value.relation === "==")
    return "This compares, and so does nothing. To give a value, write =.";
  if (value.kind === "name" && /^(next|pass|skip)$/i.test(value.name))
    return `There is no ${typed}. To go on to a loop's next pass, write continue.`;
  if (value.kind === "name" && /^end(if|while|for)?$/i.test(value.name)) return "A block ends with }.";
  if (value.kind === "call" && fold(value.name) === "log") return `log() gives a logarithm. ${TO_SHOW}`;
  const [first] = value.kind === "call" ? value.inputs : [];
  const name = first?.kind === "name" ? first.name : "result";
  return `This gives a value, and changes nothing. Keep it in a name, as in: ${name} = ${typed.slice(0, 60)}`;
}
