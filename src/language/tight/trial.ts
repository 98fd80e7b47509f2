// A script of numbers alone, as one stretch of code with its dice in local variables: several times as fast as the general code.
// It plays only the usual trial. At anything rare it gives up, and the general code plays that trial from its start.
import { MAX_STEPS } from "../../chance/dice.ts";
import type { SeededBox } from "../../chance/seeded-box.ts";
import { asKey } from "../generated.ts";
import { fold } from "../names.ts";
import type { Rule } from "../scope.ts";
import type { Loop } from "../script/loops.ts";
import type { ScriptOutcome } from "../script/outcomes.ts";
import { namesSetIn } from "../script/variables.ts";
import type { Expression, Line, Statement } from "../syntax.ts";
import { Expressions, type Frame, type Source } from "./expressions.ts";
import { BAIL, NOT_TIGHT, type Term } from "./lines.ts";
import { numberTerm, operate } from "./numbers.ts";

/** Code for the loop over trials to take in. It names `rt`, `box`, `values` and `trial`, and gives up by `break tight`. */
export interface Tight {
  /** Goes before the loop, and reads `values`. */
  setUp: string;
  values: unknown[];
  play: string;
  /** What it then came to: about how many steps it took, and each outcome. */
  steps: string;
  outcomes: string[];
}

interface Call extends Frame {
  /** The statement that leaves it, and where it leaves its result. */
  leave: string;
  result?: string | undefined;
  loops: string[];
}

/** Trays count their own steps, so each of the two counts may use half of a trial's. */
const FUEL = MAX_STEPS / 2 - 1;
const CHARACTERS_A_STEP = 100;
/** Recursion never gets to its end, as it is written out whatever the dice do. */
const MOST_DEPTH = 8;

class Trial extends Expressions {
  protected frame: Call;
  /** By folded name, with the variable that says whether the trial has set it. */
  private readonly outcomes: Map<string, ScriptOutcome & { flag: string }>;

  constructor(source: Source, body: readonly Statement[], outcomes: readonly ScriptOutcome[]) {
    super(source);
    const { lines } = this;
    if (outcomes.some(({ along }) => along)) throw NOT_TIGHT;
    this.outcomes = new Map(outcomes.map((one) => [fold(one.name), { ...one, flag: lines.name("s") }]));
    this.frame = {
      rule: undefined,
      variables: this.declare(namesSetIn(body)),
      depth: 0,
      leave: "break main;",
      loops: [],
    };
    lines.add([...this.outcomes.values()].map(({ flag }) => `let ${flag} = false;`).join(" "));
    lines.add("main: {");
    this.block(body);
    lines.add("}");
    lines.bailIf(`(fuel -= ${lines.steps}) < 0${this.rolls.usesBox ? ` || box.steps > ${FUEL}` : ""}`);
  }

  tight(box: SeededBox): Tight {
    const start = this.rolls.start();
    const { all, values } = this.lines;
    return {
      setUp: values.map(({ js, isWhole }, i) => `const ${js} = values[${i}]${isWhole ? " | 0" : ""};`).join(" "),
      values: values.map(({ make }) => make(box)),
      play: `let fuel = ${FUEL};\n${[...start, ...all].join("\n")}`,
      steps: `${FUEL} - fuel${this.rolls.usesBox ? " + box.steps" : ""}`,
      outcomes: [...this.outcomes].map(
        ([name, { flag }]) => `${flag} ? ${this.frame.variables.get(name)!.js} : undefined`,
      ),
    };
  }

  protected call(rule: Rule, inputs: readonly Term[], usesResult: boolean): Term {
    const { lines, frame: caller } = this;
    if (caller.depth >= MOST_DEPTH) throw NOT_TIGHT;
    const set = namesSetIn(rule.body);
    const variables = this.declare(set);
    for (const [i, name] of rule.takes.entries()) {
      if (set.has(name)) lines.add(`${variables.get(name)!.js} = ${inputs[i]!.js};`);
      else variables.set(name, inputs[i]!);
    }
    const [label, name, last] = [lines.name("b"), lines.name(), rule.body.at(-1)];
    this.frame = {
      rule,
      variables,
      depth: caller.depth + 1,
      leave: `break ${label};`,
      result: usesResult ? name : undefined,
      loops: [],
    };
    let result: Term = { js: name };
    if (rule.body.length === 1 && last?.kind === "return" && last.value) {
      this.charge(last);
      result = this.value(last.value);
    } else {
      lines.add(`let ${name} = 0; ${label}: {`);
      this.block(rule.body);
      lines.add(`${usesResult ? BAIL : ""} }`);
    }
    this.frame = caller;
    return result;
  }

  private declare(names: Iterable<string>): Map<string, Term> {
    const variables = new Map([...names].map((name) => [name, { js: this.lines.name("v") }]));
    this.lines.add([...variables.values()].map(({ js }) => `let ${js} = 0;`).join(" "));
    return variables;
  }

  private charge({ span }: Statement): void {
    this.lines.steps += 2 + Math.floor((span.end - span.start) / CHARACTERS_A_STEP);
  }

  private block(body: readonly Statement[]): void {
    for (const statement of body) if (statement.kind !== "say" && statement.kind !== "def") this.statement(statement);
  }

  private statement(statement: Statement): void {
    const { lines, frame } = this;
    this.charge(statement);
    switch (statement.kind) {
      case "assign":
        return this.assign(statement, this.given(statement));
      case "bare":
        return void this.value(statement.value, false);
      case "branches":
        return this.branches(statement);
      case "while":
      case "repeat":
      case "for":
        return this.loop(statement);
      case "return": {
        const value = statement.value && this.value(statement.value);
        return lines.add(!frame.result ? frame.leave : value ? `${frame.result} = ${value.js}; ${frame.leave}` : BAIL);
      }
      case "break":
        return lines.add(`break ${frame.loops.at(-1)};`);
      case "stop":
        return lines.add("break main;");
      default:
        throw NOT_TIGHT;
    }
  }

  /** Text is handled only on its way into a category, as the category spells it. */
  private given({ target, value }: Line<"assign">): Term {
    const { lines } = this;
    const type = target.kind === "name" && !this.frame.rule && this.outcomes.get(fold(target.name))?.type;
    if (!type || type.kind !== "text") return this.value(value);
    const spelt = (part: Expression): Term => {
      if (part.kind === "if") {
        const result = lines.name();
        lines.add(`let ${result}; if (${this.test(part.condition)}) {`);
        for (const arm of [part.yes, part.no])
          lines.add(`${result} = ${spelt(arm).js}; } ${arm === part.yes ? "else {" : ""}`);
        return { js: result };
      }
      const text = part.kind === "text" && type.values.find((one) => one.toLowerCase() === part.value.toLowerCase());
      if (typeof text !== "string") throw NOT_TIGHT;
      return { js: lines.bound(() => asKey(text)) };
    };
    return spelt(value);
  }

  private assign({ target, operator, outcome }: Line<"assign">, given: Term): void {
    const { lines } = this;
    if (target.kind !== "name") throw NOT_TIGHT;
    const variable = this.frame.variables.get(fold(target.name))!;
    lines.add(`${variable.js} = ${(operator === "=" ? given : operate(lines, variable, operator, given)).js};`);
    if (outcome) lines.add(`${this.outcomes.get(fold(target.name))!.flag} = true;`);
  }

  private branches({ branches, otherwise }: Line<"branches">): void {
    const { lines } = this;
    const [only, more] = branches[0]!.body;
    // `if hit { hp -= d8 }` is `hp -= if hit then d8 else 0`.
    if (
      branches.length === 1 &&
      !otherwise &&
      !more &&
      only?.kind === "assign" &&
      "+-".includes(only.operator) &&
      !only.outcome
    ) {
      const amount = this.withoutBranching(branches[0]!.condition, [
        only.value,
        { kind: "number", value: 0, span: only.span },
      ]);
      this.charge(only);
      if (amount) return this.assign(only, amount);
    }
    const whole = lines.name("b");
    lines.add(`${whole}: {`);
    for (const { condition, body } of branches) {
      const label = lines.name("b");
      lines.steps += 2;
      lines.add(`${label}: {`);
      this.unless(condition, `break ${label};`);
      this.block(body);
      lines.add(`break ${whole}; }`);
    }
    this.block(otherwise ?? []);
    lines.add("}");
  }

  private loop(loop: Loop): void {
    const { lines, frame } = this;
    const [label, pass] = [lines.name("l"), lines.name()];
    if (loop.kind === "while") lines.add(`${label}: for (;;) {`);
    else {
      const ends =
        loop.kind === "repeat" ? [undefined, loop.times] : loop.list.kind === "range" && [loop.list.from, loop.list.to];
      if (!ends) throw NOT_TIGHT;
      // Copied, as the body may change the variables that they came from.
      const [from, to] = ends.map((end) => lines.term(lines.whole(end ? this.value(end) : numberTerm(1)).js).js);
      lines.add(`${label}: for (let ${pass} = ${from}; ${pass} <= ${to}; ${pass}++) {`);
      if (loop.kind === "for") lines.add(`${frame.variables.get(fold(loop.name))!.js} = ${pass};`);
    }
    const [before, place] = [lines.steps, lines.all.length];
    lines.add("");
    this.charge(loop);
    if (loop.kind === "while") this.unless(loop.condition, `break ${label};`);
    frame.loops.push(label);
    this.block(loop.body);
    frame.loops.pop();
    lines.all[place] = `if ((fuel -= ${lines.steps - before}) < 0) ${BAIL}`;
    lines.add("}");
  }
}

/** Nothing for a script with more than numbers in it. */
export function tightened(
  source: Source,
  body: readonly Statement[],
  outcomes: readonly ScriptOutcome[],
  box: SeededBox,
): Tight | undefined {
  try {
    return new Trial(source, body, outcomes).tight(box);
  } catch (error) {
    if (error !== NOT_TIGHT) throw error;
    return undefined;
  }
}
