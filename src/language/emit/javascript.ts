// From the IR to JavaScript. The source holds only this project's own strings and parsed numbers.
import { PoolRoller } from "../../chance/pool.ts";
import { generated } from "../generated.ts";
import { streamName } from "../ir/dice.ts";
import { type Binding, type External, external, type Helper, type Instruction, walk } from "../ir/ir.ts";
import { COMPARISONS, type Op, type Operand, type Routine, type StreamId } from "../ir/ir.ts";
import { rangeOf } from "../passes/ranges.ts";
import { assignSlots } from "../passes/slots.ts";
import * as runtime from "../runtime.ts";
import { MAX_DEPTH } from "../syntax/tree.ts";

/** Steps are counted in a local variable, and handed to the box when there are this many. */
const STEPS_HELD = 4096;
const SIGNS = { add: "+", subtract: "-", multiply: "*" } as const;

/** The operations that are one expression of their inputs. */
const EXPRESSIONS: Partial<Record<Op, (inputs: string[], one: Instruction) => string>> = {
  move: ([a]) => a!,
  increment: ([a]) => `(${a} + 1) | 0`,
  decrement: ([a]) => `(${a} - 1) | 0`,
  min: ([a, b]) => `Math.min(${a}, ${b})`,
  max: ([a, b]) => `Math.max(${a}, ${b})`,
  mask: ([a], { inputs }) => `(0 - ${String(rangeOf(inputs[0]!)) === "0,1" ? a : `((${a} !== 0) | 0)`}) | 0`,
  invert: ([a]) => `~${a}`,
  select: ([mask, a, b]) =>
    b === "0" ? `${a} & ${mask}` : a === "0" ? `${b} & ~${mask}` : `${b} ^ ((${a} ^ ${b}) & ${mask})`,
  record: (inputs, { slots }) => `{ ${inputs.map((input, i) => `${slots![i]}: ${input}`).join(", ")} }`,
  get: ([a], { slots }) => `${a}.${slots![0]}`,
  set: ([a, b], { slots }) => `${a}.${slots![0]} = ${b}`,
  list: (inputs) => `[${inputs.join(", ")}]`,
  length: ([a]) => `${a}.length`,
  item: ([a, i]) => `${a}[(${i} - 1) | 0]`,
  setItem: ([a, i, b]) => `${a}[(${i} - 1) | 0] = ${b}`,
  store: ([a, i, b]) => `${a}[(${i} - 1) | 0] = ${b}`,
  push: ([a, b]) => `${a}.push(${b})`,
  property: ([a, key]) => `${a}[${key}]`,
  boolean: ([a]) => `${a} !== 0`,
  outcome: ([key, a]) => `out[${key}] = ${a}`,
  spend: ([a]) => `steps += ${a}`,
};

/** What a compiled program gives for one case. */
export type Linked<Result> = (binding: Binding) => Result;

/** Apart from the emitter, so that the code doesn't keep the IR alive. */
function linked<Result>(
  source: string,
  externals: readonly External[],
  sites: readonly runtime.Site[],
): Linked<Result> {
  const factory = generated(["rt", "box", "k", "s"], source) as (...inputs: unknown[]) => Result;
  return (binding) => {
    const values = externals.map((one) => one.make(binding));
    return factory(runtime, binding.box, values, sites);
  };
}

export class JavaScriptEmitter {
  protected routine!: Routine;
  private readonly externals = new Map<External, string>();
  private readonly sites: runtime.Site[] = [];
  private readonly helpers = new Set<Helper>();
  private readonly names = new Map<object, string>();
  private readonly streams = new Map<string, External>();
  private spends = false;

  /** `last` is the source of what it gives, and the routines are the plain functions that this calls. */
  link<Result>(routines: readonly Routine[], last: string): Linked<Result> {
    const functions = routines.map((routine) => {
      const guard = routine.name && `if (d > ${MAX_DEPTH}) ${this.helper("tooDeep", routine.site, [])};`;
      const { params, body } = this.parts(routine);
      return `function ${this.nameOf(routine, "f")}(${["d", ...params].join(", ")}) { ${guard} ${body} }`;
    });
    const { externals, sites } = this;
    const values = [...externals.values()].map((name, i) => `, ${name} = k[${i}]`);
    const source = `var { ${[...this.helpers].join(", ")} } = rt${values.join("")};\n${functions.join("\n")}\nreturn ${last};`;
    return linked(source, [...externals.keys()], sites);
  }

  /** The main routine as a function. A script's takes the dice and where to put its outcomes. */
  entry(main: Routine, isScript: boolean, callsOthers: boolean): string {
    const { params, body } = this.parts(main);
    const guarded = `try { ${body} } catch (error) { ${this.helper("outOfStack", main.site, ["error"])}; }`;
    return `(function (${isScript ? "_, out" : params.join(", ")}) { const d = 0; ${callsOthers ? guarded : body} })`;
  }

  protected parts(routine: Routine): { params: string[]; body: string } {
    const slots = Array.from({ length: assignSlots(routine) }, (_, i) => `r${i}`);
    this.begin(routine);
    const locals = slots.slice(routine.params.length).map((name) => `, ${name} = 0`);
    const body = `let u, steps = 0${locals.join("")};\n${this.body(routine.body)}${this.flush()}`;
    return { params: slots.slice(0, routine.params.length), body };
  }

  protected begin(routine: Routine): void {
    this.routine = routine;
    this.spends = false;
    walk(routine.body, ({ op }) => (this.spends ||= op === "spend"));
  }

  protected body(instructions: readonly Instruction[]): string {
    const lines: string[] = [];
    for (const one of instructions) if (!one.to?.test) lines.push(this.instruction(one));
    // Joined, it is one flat string, and not a tree of its pieces for the garbage collector to move.
    return [...lines, ""].join("\n");
  }

  protected operand(operand: Operand): string {
    if (typeof operand === "number") return operand < 0 ? `(${operand})` : String(operand);
    if (operand.kind === "register") return operand.test ? this.comparison(operand.test) : `r${operand.slot}`;
    if (!this.externals.has(operand)) this.externals.set(operand, `k${this.externals.size}`);
    return operand.range ? `(${this.externals.get(operand)} | 0)` : this.externals.get(operand)!;
  }

  protected helper(name: Helper, site: runtime.Site | undefined, inputs: readonly string[]): string {
    this.helpers.add(name);
    return `${name}(${(site ? [this.site(site), ...inputs] : inputs).join(", ")})`;
  }

  protected nameOf(thing: object, letter: string): string {
    return this.names.get(thing) ?? this.names.set(thing, `${letter}${this.names.size}`).get(thing)!;
  }

  protected flush(): string {
    return this.spends ? `box.spend(steps, ${this.site(this.routine.site)}.doing); steps = 0;` : "";
  }

  protected stream(id: StreamId): External {
    const key = streamName("", id);
    const make = ({ box, roller }: Binding) => box.dice(streamName(roller, id));
    return this.streams.get(key) ?? this.streams.set(key, external(make)).get(key)!;
  }

  protected instruction(one: Instruction): string {
    const { op, to, site, helper, bodies } = one;
    const inputs = one.inputs.map((input) => this.operand(input));
    const [a, b, c] = inputs;
    switch (op) {
      case "defined":
        return `if (${a} === undefined) ${this.helper(helper!, site, [])};`;
      case "within": {
        const tests = [`${a} < ${b}`, `${a} > ${c}`].filter((test) => !test.includes("Infinity"));
        return `if (${tests.join(" || ") || `${a} < ${b} || ${a} > ${c}`}) ${this.helper(helper!, site, [a!, c!])};`;
      }
      case "poll":
        return `if (steps > ${STEPS_HELD}) { ${this.flush()} }`;
      case "if":
        return `if (${a}) {\n${this.body(bodies![0]!)}}${bodies![1]!.length > 0 ? ` else {\n${this.body(bodies![1]!)}}` : ""}`;
      case "block":
        return `${this.nameOf(one, "b")}: {\n${this.body(bodies![0]!)}}`;
      case "loop": {
        const [label, body] = [this.nameOf(one, "b"), this.body(bodies![0]!)];
        if (!site) return `${label}: for (;;) {\n${body}}`;
        const blame = this.helper("blame", site, ["n", "error"]);
        return `{ let n = 0; try { ${label}: for (; ; n++) {\n${body}} } catch (error) { ${blame}; } }`;
      }
      case "break":
        return `break ${this.nameOf(one.target!, "b")};`;
      case "return":
        return `${this.flush()} return ${a ?? ""};`;
      default:
        return `${to ? `r${to.slot} = ` : ""}${this.expression(one, inputs)};`;
    }
  }

  private expression(one: Instruction, inputs: string[]): string {
    const { op, to, site, helper, callee } = one;
    const [a, b] = inputs;
    if (op in COMPARISONS) return `${this.comparison(one)} | 0`;
    switch (op) {
      case "add":
      case "subtract":
      case "multiply":
        // V8 drops the test where it has seen only small whole numbers.
        if (to!.range) return `(${a} ${SIGNS[op]} ${b}) | 0`;
        return `((u = ${a} ${SIGNS[op]} ${b}) | 0) === u ? u : ${this.helper(op, site, inputs)}`;
      case "whole":
      case "finite":
        return `(${a} | 0) === ${a} ? ${a} : ${this.helper(op, site, inputs)}`;
      case "import":
        return `((u = +${a}) | 0) === u ? u : ${this.helper("imported", undefined, ["u"])}`;
      case "without":
        return this.helper("without", undefined, inputs);
      case "apply":
      case "runtime":
        return this.helper(helper!, site, inputs);
      case "call":
      case "closure": {
        const all = [callee!.name ? "d + 1" : "d", ...inputs].join(", ");
        return `${this.nameOf(callee!, "f")}${op === "call" ? `(${all})` : `.bind(null, ${all})`}`;
      }
      case "roll":
        return this.roll(one, inputs);
      default:
        return EXPRESSIONS[op]!(inputs, one);
    }
  }

  protected roll({ chance, site }: Instruction, [first, ...rest]: string[]): string {
    const { kind, stream, pool } = chance!;
    if (kind === "opaque") return `${first}(${rest.join(", ")})`;
    if (kind === "choice") {
      const [options, ...seen] = rest;
      return `box.choose(${this.operand(external(() => chance!.choice))}, ${first}, ${options}, [${seen.join(", ")}])`;
    }
    const dice = this.stream(stream!);
    if (kind === "die") return `${this.operand(dice)}.roll(${first})`;
    if (kind === "chance") return `+${this.operand(dice)}.chance(${first})`;
    if (kind === "card") return `${first}.cards.draw(${this.operand(dice)})`;
    const roller = external((binding) => new PoolRoller(dice.make(binding) as never, binding.box, site!.doing));
    const made = this.operand(external(() => (first ? pool : pool!([]))));
    return `${this.operand(roller)}.${kind}(${first ? `${made}([${[first, ...rest].join(", ")}])` : made})`;
  }

  private comparison({ op, inputs }: Instruction): string {
    return `(${this.operand(inputs[0]!)} ${COMPARISONS[op]} ${this.operand(inputs[1]!)})`;
  }

  private site(site: runtime.Site): string {
    return `s[${this.sites.at(-1) === site ? this.sites.length - 1 : this.sites.push(site) - 1}]`;
  }
}
