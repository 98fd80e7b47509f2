// Expressions in a tight trial. Every call is written out where it stands.
import { fold } from "../names.ts";
import { slot } from "../runtime.ts";
import type { Constants, Rule } from "../scope.ts";
import type { Expression, Node, Span } from "../syntax.ts";
import { Lines, NOT_TIGHT, type Term } from "./lines.ts";
import { applied, numberTerm, operate, spanning } from "./numbers.ts";
import { Rolls } from "./rolls.ts";

/** The script itself, or one call of a function or hook. */
export interface Frame {
  rule: Rule | undefined;
  variables: ReadonlyMap<string, Term>;
  /** How many calls it is inside. */
  depth: number;
}

export interface Source {
  constants: Pick<Constants, "get" | "hooks" | "functions">;
  /** What the general code calls the dice of a place that rolls. */
  diceName(rule: Rule | undefined, span: Span): string | undefined;
}

/** A mispredicted branch costs about as much as two dice do. */
const MOST_DICE_WASTED = 2;
/** A whole parameter within this is taken for one, so that cases which differ only in such numbers share their code. */
const SMALL = 2 ** 14;

export abstract class Expressions {
  protected readonly lines = new Lines();
  protected readonly rolls = new Rolls(this.lines);
  protected readonly source: Source;
  protected abstract frame: Frame;

  constructor(source: Source) {
    this.source = source;
  }

  protected abstract call(rule: Rule, inputs: readonly Term[], usesResult: boolean): Term;

  protected value(part: Expression, usesResult = true): Term {
    const { lines } = this;
    lines.steps++;
    switch (part.kind) {
      case "number":
      case "flag":
        return numberTerm(+part.value);
      case "name":
        return this.frame.variables.get(fold(part.name)) ?? this.hook(part) ?? this.parameter(part);
      case "field":
        return this.parameter(part);
      case "dice":
        return this.rolls.term(part, this.diceName(part), (one) => this.value(one));
      case "call":
        return this.called(part, usesResult);
      case "negate":
        return operate(lines, numberTerm(0), "-", this.value(part.of));
      case "arithmetic":
        return part.rest.reduce(
          (left, step) => operate(lines, left, step.operator, this.value(step.operand)),
          this.value(part.first),
        );
      case "power":
        return lines.finite(`${this.value(part.base).js} ** ${this.value(part.exponent).js}`);
      case "compare":
      case "not":
        return lines.term(`+(${this.test(part)}) | 0`, [0, 1]);
      case "and":
      case "or":
        return this.either(part);
      case "if":
        return this.choice(part);
      default:
        throw NOT_TIGHT;
    }
  }

  /** The code of whether a condition holds. */
  protected test(part: Expression): string {
    if (part.kind === "not") return `!(${this.test(part.of)})`;
    if (part.kind !== "compare") return `${this.value(part).js} !== 0`;
    if (part.relation === "in") throw NOT_TIGHT;
    const relation = part.relation === "==" || part.relation === "!=" ? `${part.relation}=` : part.relation;
    return `${this.value(part.left).js} ${relation} ${this.value(part.right).js}`;
  }

  /** Writes `jump` for where the condition doesn't hold. */
  protected unless(part: Expression, jump: string): void {
    if (part.kind === "and") for (const operand of part.operands) this.unless(operand, jump);
    else this.lines.add(`if (!(${this.test(part)})) ${jump}`);
  }

  /**
   * A roll can't be predicted, so it is quicker to work both arms out and keep one than to branch on it. Nothing
   * where the condition doesn't roll, or an arm is too long or may not be a small whole number.
   */
  protected withoutBranching(condition: Expression, arms: readonly [Expression, Expression]): Term | undefined {
    const { lines, rolls } = this;
    if (!arms.every((arm) => this.isBrief(arm))) return undefined;
    return lines.tentatively(() => {
      const before = rolls.count;
      const yes = lines.term(`-(+(${this.test(condition)}) | 0) | 0`).js;
      const tested = rolls.count;
      const values = arms.map((arm, i) => {
        rolls.mask = i === 0 ? yes : `~${yes}`;
        return this.value(arm);
      }) as [Term, Term];
      rolls.mask = undefined;
      const isWorthIt = tested > before && rolls.count - tested <= MOST_DICE_WASTED;
      const range = spanning(values);
      if (range && isWorthIt) return lines.term(`(${values[0].js} & ${yes}) | (${values[1].js} & ~${yes})`, range);
      rolls.count = before;
      return undefined;
    });
  }

  /** Whether it can be worked out in an arm that doesn't count: it has no loop or tray, and changes nothing. */
  private isBrief(part: Expression, depth = 0): boolean {
    const brief = (parts: readonly Expression[]) => depth < 6 && parts.every((one) => this.isBrief(one, depth + 1));
    const returned = (rule: Rule | undefined) => {
      const [only, more] = rule?.body ?? [];
      return !rule || (!more && only?.kind === "return" && !!only.value && brief([only.value]));
    };
    switch (part.kind) {
      case "number":
      case "flag":
      case "field":
        return true;
      case "name":
        return returned(this.source.constants.hooks?.get(fold(part.name)));
      case "dice":
        return Rolls.isBrief(part);
      case "call":
        return (
          brief(part.inputs) && (!!this.ruleOf(part) || /^m(in|ax)$/i.test(part.name)) && returned(this.ruleOf(part))
        );
      case "negate":
        return brief([part.of]);
      case "arithmetic":
        return brief([part.first, ...part.rest.map(({ operand }) => operand)]);
      default:
        return false;
    }
  }

  private choice({ condition, yes, no }: Node<"if">): Term {
    const { lines } = this;
    const chosen = this.withoutBranching(condition, [yes, no]);
    if (chosen) return chosen;
    const [result, whole, first] = [lines.name(), lines.name("b"), lines.name("b")];
    lines.add(`let ${result} = 0; ${whole}: { ${first}: {`);
    this.unless(condition, `break ${first};`);
    const arms = [yes, no].map((arm, i) => {
      const term = this.value(arm);
      lines.add(`${result} = ${term.js}; ${i === 0 ? `break ${whole};` : ""} }`);
      return term;
    });
    return { js: result, range: spanning(arms) };
  }

  private either({ kind, operands }: Node<"and" | "or">): Term {
    const { lines } = this;
    const [result, label] = [lines.name(), lines.name("b")];
    const stopsOn = +(kind === "or");
    lines.add(`let ${result} = ${stopsOn}; ${label}: {`);
    for (const operand of operands) lines.add(`if (${stopsOn ? "" : "!"}(${this.test(operand)})) break ${label};`);
    lines.add(`${result} = ${1 - stopsOn}; }`);
    return { js: result, range: [0, 1] };
  }

  private ruleOf({ name, inputs }: Node<"call">): Rule | undefined {
    const { functions, hooks } = this.source.constants;
    const rule = functions?.get(fold(name)) ?? hooks?.get(fold(name));
    return rule?.takes.length === inputs.length ? rule : undefined;
  }

  private called(call: Node<"call">, usesResult: boolean): Term {
    const { lines, rolls } = this;
    const [rule, name] = [this.ruleOf(call), fold(call.name)];
    const inputs = call.inputs.map((input) => this.value(input));
    if (rule) return this.call(rule, inputs, usesResult);
    if (name === "chance") return rolls.chance(this.diceName(call), inputs[0]!);
    if (name !== "between") return applied(lines, name, inputs);
    const below = operate(lines, lines.whole(inputs[0]!), "-", numberTerm(1));
    return operate(
      lines,
      below,
      "+",
      rolls.die(this.diceName(call), operate(lines, lines.whole(inputs[1]!), "-", below)),
    );
  }

  private hook({ name }: Node<"name">): Term | undefined {
    const rule = this.source.constants.hooks?.get(fold(name));
    return rule && this.call(rule, [], true);
  }

  /** A parameter, or a field of one, that holds a number. */
  private parameter(part: Node<"name" | "field">): Term {
    const { constants } = this.source;
    const held = (at: Expression): unknown => {
      if (at.kind === "field") {
        const record = held(at.of) as Record<string, unknown> | undefined;
        return record?.constructor === Object ? record[slot(at.name)] : undefined;
      }
      const isParameter =
        at.kind === "name" && !this.frame.variables.has(fold(at.name)) && !constants.hooks?.has(fold(at.name));
      return isParameter ? constants.get(fold(at.name))?.value : undefined;
    };
    const value = held(part);
    if (typeof value !== "number" || !Number.isFinite(value)) throw NOT_TIGHT;
    const isSmall = Number.isInteger(value) && Math.abs(value) <= SMALL;
    return isSmall
      ? { js: this.lines.whole32(() => value), range: [-SMALL, SMALL] }
      : { js: this.lines.bound(() => value) };
  }

  private diceName({ span }: Expression): string {
    const name = this.source.diceName(this.frame.rule, span);
    if (name === undefined) throw NOT_TIGHT;
    return name;
  }
}
