// The IR as a step function, for the exact engine: it runs from one roll to the next, and keeps what is live in a state.
// The routines that roll become the cases of one switch. A call saves its caller's registers in a frame on `stack`.
// It can also make its own rolls, and stop only at choices. Its sites and states are then the same.
import { type ChanceSite, FINISHED, type Layout, type StepFunction } from "../../chance/solver.ts";
import { rollText } from "../ir/dice.ts";
import {
  type Binding,
  flatten,
  type Instruction,
  isRegister,
  type Mode,
  type Register,
  type Routine,
} from "../ir/ir.ts";
import { rolling } from "../passes/effects.ts";
import { liveness } from "../passes/liveness.ts";
import { relevance } from "../passes/relevance.ts";
import { assignSlots } from "../passes/slots.ts";
import { lineOf, shown } from "../runtime.ts";
import { MAX_DEPTH } from "../syntax/tree.ts";
import { NUMBER, type Value } from "../types.ts";
import { JavaScriptEmitter, type Linked } from "./javascript.ts";

const goTo = (label: number) => `{ at = ${label}; continue run; }`;
const load = (names: readonly string[]) => names.map((name, i) => `${name} = state[${i}];`).join(" ");

export interface Stepping {
  /** Whose idea of dead code applies. */
  mode: Mode;
  rollsItself: boolean;
}

/** A place where it stops or calls, and the registers of its state there, which follow those of `frame`. */
interface Stop {
  label: number;
  routine: Routine;
  instruction: Instruction;
  frame: number;
  held: readonly Register[];
}

class StepEmitter extends JavaScriptEmitter {
  private readonly stepping: Stepping;
  private readonly stops: Stop[] = [];
  private readonly rolling: Set<Routine>;
  /** The case of each routine's start, and of the end of each block or loop that has a roll in it. */
  private readonly labels = new Map<object, number>();
  private readonly chances: ((binding: Binding) => ChanceSite)[] = [];
  private cases = 0;
  /** While a routine's cases are written: what is live after each place where it stops, and its part of every state. */
  private current: { live: ReturnType<typeof liveness>["after"]; frame: string[] } | undefined;

  constructor(routines: readonly Routine[], stepping: Stepping) {
    super();
    this.stepping = stepping;
    this.rolling = rolling(routines).add(routines[0]!);
    for (const routine of routines) if (this.rolling.has(routine)) this.labels.set(routine, this.cases++);
  }

  program(routines: readonly Routine[]): Linked<StepFunction> {
    let slots = 0;
    const cases = [...this.rolling].map((routine) => {
      slots = Math.max(slots, assignSlots(routine));
      const frame = routine === routines[0] ? [] : ["stack", "d"];
      this.current = { live: liveness(routine, this.stepping.mode, (one) => this.suspends(one)).after, frame };
      this.begin(routine);
      const start = load([...frame, ...routine.params.map((param) => this.operand(param))]);
      const guard = routine.name && `if (d > ${MAX_DEPTH}) ${this.helper("tooDeep", routine.site, [])};`;
      return `case ${this.labels.get(routine)}: ${start} ${guard}\n${this.body(routine.body)}${this.leave("undefined")}`;
    });
    this.current = undefined;
    const locals = Array.from({ length: slots }, (_, i) => `, r${i} = 0`).join("");
    const source = `{ sites: [], state: [], out: {}, constants: k, step(at, state, value) {
      const { out } = this;
      let u, steps = 0, stack = 0, d = 0${locals};
      run: for (;;) switch (at) {\n${cases.join("\n")} } } }`;
    const plain = routines.filter((routine) => !this.rolling.has(routine));
    const linked = this.link<StepFunction>(plain, source);
    return (binding) =>
      Object.assign(linked(binding), {
        sites: this.chances.map((make) => make(binding)),
        layouts: (outcomes: ReadonlySet<string>) => this.layouts(outcomes, binding),
      });
  }

  private layouts(outcomes: ReadonlySet<string>, binding: Binding): Layout[] {
    const layouts: Layout[] = [];
    for (const routine of this.rolling) {
      const { matters, nameOf } = relevance(routine, outcomes, binding, (one) => this.suspends(one));
      for (const { label, instruction, frame, held } of this.stops.filter((stop) => stop.routine === routine)) {
        const isWaiting = this.chances[label] !== undefined;
        const isRelevant = (one: Register) =>
          matters(instruction, one) || (isWaiting && instruction.inputs.includes(one));
        layouts[label] = {
          names: [...Array.from({ length: frame }, () => undefined), ...held.map(nameOf)],
          relevant: held.flatMap((one, i) => (isRelevant(one) ? frame + i : [])),
          hasCaller: frame > 0,
        };
      }
    }
    return layouts;
  }

  protected override instruction(one: Instruction): string {
    const { op, bodies, inputs } = one;
    if (!this.current) return super.instruction(one);
    if (op === "return") return this.leave(inputs.length > 0 ? this.operand(inputs[0]!) : "undefined");
    if (op === "break" && this.labels.has(one.target!)) return goTo(this.labels.get(one.target!)!);
    if (this.suspends(one)) return this.suspend(one);
    if (!bodies || !flatten([one]).some((inner) => this.suspends(inner))) return super.instruction(one);
    const [other, end] = [this.cases++, this.cases++];
    this.labels.set(one, end);
    const first = this.body(bodies[0]!);
    if (op === "block") return `${first}case ${end}:`;
    if (op === "loop") return `case ${other}:\n${first}${goTo(other)}\ncase ${end}:`;
    const otherwise = `case ${other}:\n${this.body(bodies[1]!)}case ${end}:`;
    return `if (!${this.operand(inputs[0]!)}) ${goTo(other)}\n${first}${goTo(end)}\n${otherwise}`;
  }

  private suspends({ op, callee }: Instruction): boolean {
    return op === "roll" || (op === "call" && this.rolling.has(callee!));
  }

  private leave(value: string): string {
    const finish = `{ ${this.flush()} this.state = [${value}]; return ${FINISHED}; }`;
    return `if (stack === 0) ${finish} value = ${value}; state = stack; at = state.at(-1); continue run;`;
  }

  private suspend(one: Instruction): string {
    const { to, callee, chance, site } = one;
    const { live, frame } = this.current!;
    const saved = [...live.get(one)!].filter((other) => other !== to);
    const kept = [...frame, ...saved.map((other) => this.operand(other))];
    const inputs = one.inputs.map((input) => this.operand(input));
    const [resume, back] = [this.cases++, this.cases++];
    const entry = callee && this.labels.get(callee)!;
    const handed = [`[${[...kept, back].join(", ")}]`, callee?.name ? "d + 1" : "d", ...inputs];
    const call = `state = [${handed.join(", ")}]; ${goTo(entry!)}`;
    const goOn = `case ${back}: stack = d = 0; ${load(kept)} ${this.operand(to!)} = value;`;
    const stop = { routine: this.routine, instruction: one, frame: frame.length };
    if (callee) this.stops.push({ ...stop, label: back, held: saved });
    if (!chance || (callee && this.stepping.rollsItself)) return `${call}\n${goOn}`;
    if (this.stepping.rollsItself && !chance.choice) return `${this.operand(to!)} = ${this.roll(one, inputs)};`;

    const held = [...new Set([...saved, ...one.inputs.filter(isRegister)])];
    const state = [...frame, ...held.map((other) => this.operand(other))];
    this.stops.push({ ...stop, label: resume, held });
    const roll = { text: rollText(site!), shown: (value: Value) => shown(value, chance.type ?? NUMBER) };
    this.chances[resume] = (binding) => {
      const places = inputs.map((input) => state.indexOf(input));
      const fixed = one.inputs.map((input) =>
        typeof input === "object" && "make" in input ? input.make(binding) : input,
      );
      const inputsOf = (values: readonly unknown[]) => places.map((place, i) => (place < 0 ? fixed[i] : values[place]));
      return {
        kind: chance.kind,
        roll,
        path: site!.path,
        line: lineOf(site!),
        choice: chance.choice,
        pool: chance.pool,
        entry,
        inputsOf,
      };
    };
    const pause = `${this.flush()} this.state = [${state.join(", ")}]; return ${resume};\ncase ${resume}:`;
    return `${pause} ${callee ? `if (value === rt.INLINE) { ${load(state)} ${call} }` : ""}\n${goOn}`;
  }
}

/** The first routine is the main one. */
export const stepFunction = (routines: readonly Routine[], stepping: Stepping): Linked<StepFunction> =>
  new StepEmitter(routines, stepping).program(routines);
