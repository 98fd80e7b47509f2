import type { DiceBox } from "../chance/dice.ts";
import { Tray } from "../chance/pool.ts";
import { generated } from "./generated.ts";
import * as runtime from "./runtime.ts";
import { type Expression, type Remark, type Span, written } from "./syntax.ts";
import { ANY, inWords, isNumeric, type Type, type Value } from "./types.ts";

/** A checked part of a formula, as JavaScript. */
export interface Code {
  js: string;
  type: Type;
}

/** Stands in for a part that has an error, so that the rest can still be checked. */
export const BROKEN: Code = { js: "0", type: ANY };

type Factory = (rt: typeof runtime, box: DiceBox, k: unknown[]) => (...inputs: unknown[]) => Value;

/**
 * Collects one formula's code and the remarks about it. The code is built from this project's own
 * strings and parsed numbers only: whatever the user typed reaches it as a value in `k`.
 */
export class Emitter {
  readonly faults: Remark[] = [];
  readonly hints: Remark[] = [];
  /** Comparisons with a value that the text never has, here. Another case's table may have it. */
  readonly doubts: Remark[] = [];
  /** Each place that rolls, in order. */
  readonly rolls: Span[] = [];
  private readonly constants: ((box: DiceBox, roller: string) => unknown)[] = [];
  private readonly path: string;
  private readonly formula: string;
  /** Checks a part and gives its code. */
  readonly code: (part: Expression) => Code;

  constructor(path: string, formula: string, code: (part: Expression) => Code) {
    this.path = path;
    this.formula = formula;
    this.code = code;
  }

  fault(span: Span, message: string): Code {
    this.faults.push({ span, message });
    return BROKEN;
  }

  typed({ start, end }: Span): string {
    return this.formula.slice(start, end);
  }

  constant(value: unknown): string {
    return this.bound(() => value);
  }

  site(span: Span): string {
    const site: runtime.Site = { path: this.path, formula: this.formula, span, doing: this.doing() };
    return this.constant(site);
  }

  /** Dice of its own for a place that rolls, known by its position and never by its text. */
  dice(span: Span): string {
    const place = this.rolls.push(span);
    return this.bound((box, roller) => box.dice(`${roller} #${place}`));
  }

  tray(span: Span): string {
    const place = this.rolls.push(span);
    return this.bound((box, roller) => new Tray(box.dice(`${roller} #${place}`), box, this.doing()));
  }

  call(helper: keyof typeof runtime, ...inputs: string[]): string {
    return `rt.${helper}(${inputs.join(", ")})`;
  }

  metered(span: Span, js: string): string {
    return this.call("metered", this.site(span), "box", js);
  }

  /** The code for a number. A flag counts as 1 or 0. */
  number(part: Expression, code = this.code(part)): string {
    if (isNumeric(code.type)) return code.js;
    const fix = code.type.kind === "list" ? " To add it up, use sum()." : "";
    return this.fault(part.span, `A number is needed here, and this is ${inWords(code.type)}.${fix}`).js;
  }

  whole(part: Expression, code = this.code(part)): string {
    const js = this.number(part, code);
    const value = written(part);
    if (value === undefined) return this.call("whole", this.site(part.span), js);
    return Number.isInteger(value) ? js : this.fault(part.span, "A whole number is needed here.").js;
  }

  condition(part: Expression): string {
    const { js, type } = this.code(part);
    if (isNumeric(type)) return js;
    const fix = type.kind === "list" ? "Count it with count() or len()." : "Compare it with something, using ==.";
    return this.fault(part.span, `A yes or no is needed here, and this is ${inWords(type)}. ${fix}`).js;
  }

  /** The code for a list that is about to be gone through, and the type of its items. */
  list(part: Expression, { js, type } = this.code(part)): { js: string; item: Type } {
    if (type.kind === "list") return { js: this.metered(part.span, js), item: type.item };
    const fix = part.kind === "dice" ? ` For the dice one by one, write rolls(${this.typed(part.span)}).` : "";
    if (type.kind !== "any") this.fault(part.span, `A list is needed here, and this is ${inWords(type)}.${fix}`);
    return { js: "[]", item: ANY };
  }

  /** The finished function of the numbered `inputs`, rolling the dice named after `roller`. */
  build(js: string, inputs: number[], box: DiceBox, roller: string): (...inputs: unknown[]) => Value {
    const constants = this.constants.map((_, i) => `const k${i} = k[${i}];`).join("");
    const names = inputs.map((i) => `a${i}`).join(", ");
    const source = `${constants} return (${names}) => { let t; return ${js}; };`;
    const factory = generated(["rt", "box", "k"], source) as Factory;
    return factory(
      runtime,
      box,
      this.constants.map((make) => make(box, roller)),
    );
  }

  private bound(make: (box: DiceBox, roller: string) => unknown): string {
    return `k${this.constants.push(make) - 1}`;
  }

  private doing(): string {
    const { formula } = this;
    return `working out ${this.path} (${formula.length > 60 ? `${formula.slice(0, 60)}…` : formula.trim()})`;
  }
}
