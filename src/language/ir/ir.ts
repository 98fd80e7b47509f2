// The intermediate representation (IR): three-address instructions on typed registers, nested in blocks and loops.
import type { ChoiceSite } from "../../chance/choice.ts";
import type { DiceBox } from "../../chance/dice.ts";
import type { Pool } from "../../chance/pool.ts";
import type { ChanceSite } from "../../chance/solver.ts";
import type * as runtime from "../runtime.ts";
import type { Constants, StoredFormulas } from "../scope.ts";
import type { Type } from "../types.ts";

/** Every operation, and whether it has an effect besides its result. One without can be dropped if nothing reads that. */
export const HAS_EFFECT = {
  move: false,
  // Sums count as safe, as only a product or a power gets anywhere near overflowing.
  add: false,
  subtract: false,
  multiply: true,
  /** A loop's counter or a list's length, plus one or minus one. */
  increment: false,
  decrement: false,
  min: false,
  max: false,
  "==": false,
  "!=": false,
  "<": false,
  "<=": false,
  ">": false,
  ">=": false,
  /** A flag as all ones or all zeros, its opposite, and the second input or the third by such a mask. */
  mask: false,
  invert: false,
  select: false,
  /** The input as a whole number or a finite one, or an error. */
  whole: true,
  finite: true,
  /** Checks, which call `helper` to fail: that a value is there, and that a number is between two others. */
  defined: true,
  within: true,
  record: false,
  get: false,
  set: true,
  list: false,
  length: false,
  /** Items are counted from 1, and their places have been checked. */
  item: false,
  setItem: true,
  push: true,
  without: false,
  /** `setItem` in a list's buffer, which may be one past the list's end. */
  store: true,
  /** A field of a model's own object, its number or boolean as the language holds it, and a flag as its boolean. */
  property: false,
  import: false,
  boolean: false,
  /** Calls of the runtime's `helper`. */
  apply: false,
  runtime: true,
  roll: true,
  call: true,
  /** A call as a value, to be made later. */
  closure: false,
  outcome: true,
  /** Counts steps, and hands the count to the box when it is large. */
  spend: true,
  poll: true,
  if: true,
  block: true,
  loop: true,
  break: true,
  return: true,
} as const;

/** Each with its sign in JavaScript. */
export const COMPARISONS: Partial<Record<Op, string>> = {
  "==": "===",
  "!=": "!==",
  "<": "<",
  "<=": "<=",
  ">": ">",
  ">=": ">=",
};

export type Op = keyof typeof HAS_EFFECT;

/** These do nothing but give a value, count steps or fail. */
export const CHECKS = new Set<Op>(["multiply", "whole", "finite", "defined", "within", "spend", "poll"]);
export type Helper = keyof typeof runtime;
export type Sort = "number" | "text" | "list" | "record" | "any";

/** The ends of a value that is surely a whole number of 31 bits at most. */
export type Range = readonly [least: number, most: number];

export interface Register {
  kind: "register";
  sort: Sort;
  /** A variable's. A register without one is set before each use, within one statement. */
  name: string | undefined;
  range: Range | undefined;
  /** Its place in the routine's frame. */
  slot: number;
  /** The comparison that gives it, if only the `if` straight after that reads it. The two are then written as one. */
  test: Instruction | undefined;
}

/** What one case brings to a compiled program. */
export interface Binding {
  box: DiceBox;
  constants: Constants;
  roller: string;
  stored: StoredFormulas;
}

/** A value from outside the code. Users' text reaches generated code only in this way. */
export interface External {
  kind: "external";
  make: (binding: Binding) => unknown;
  /** It is a parameter or a part of one, so a pass may look at its value. */
  isParameter?: boolean;
  range?: Range | undefined;
}

export type Operand = Register | External | number;

/** A place with dice of its own, known by its function and its position there, and never by its text. */
export interface StreamId {
  rule: string | undefined;
  place: number;
}

export interface Chance {
  /**
   * `opaque` calls its first input with the others, and the IR can't see what that rolls. A `choice` takes a player, his
   * options and what he sees, and gives the place of one.
   */
  kind: ChanceSite["kind"];
  choice?: ChoiceSite;
  stream?: StreamId;
  /** For a dice term: its pool, given the inputs. */
  pool?: (inputs: readonly unknown[]) => Pool;
  /** Of the result, for an error's account of the trial. */
  type?: Type;
}

export interface Details {
  site?: runtime.Site | undefined;
  helper?: Helper | undefined;
  slots?: readonly string[] | undefined;
  callee?: Routine | undefined;
  /** For a roll, or for a call that the exact engine may treat as one. */
  chance?: Chance | undefined;
  /** A roll leaves its stream where it was unless this is all ones. */
  mask?: Operand | undefined;
  /** The block or loop that a break leaves. A loop repeats until one does. */
  target?: Instruction | undefined;
  bodies?: Instruction[][] | undefined;
}

export interface Instruction extends Details {
  op: Op;
  to: Register | undefined;
  inputs: Operand[];
}

export interface Routine {
  name: string;
  params: Register[];
  body: Instruction[];
  /** Where it is defined, and for the step meter what it is doing. */
  site: runtime.Site;
}

/** What the code is for. A replay also tells what happens, and solving keeps each dice term whole. */
export type Mode = "sample" | "replay" | "solve";

const SORTS: Partial<Record<Type["kind"], Sort>> = {
  number: "number",
  flag: "number",
  text: "text",
  list: "list",
  record: "record",
};
export const sortOf = ({ kind }: Type): Sort => SORTS[kind] ?? "any";

export function register(sort: Sort, name?: string): Register {
  return { kind: "register", sort, name, range: undefined, slot: -1, test: undefined };
}

export const external = (make: External["make"]): External => ({ kind: "external", make });
export const BOX = external(({ box }) => box);
export const NOTHING = external(() => undefined);

export const isRegister = (operand: Operand | undefined): operand is Register =>
  typeof operand === "object" && operand.kind === "register";

/** Every instruction is made here, so that all have one shape. */
export function instruction(op: Op, to: Register | undefined, inputs: Operand[], details: Details = {}): Instruction {
  const { site, helper, slots, callee, chance, mask, target, bodies } = details;
  return { op, to, inputs, site, helper, slots, callee, chance, mask, target, bodies };
}

/** Visits every instruction in a body, outermost first. */
export function walk(body: readonly Instruction[], visit: (one: Instruction) => unknown): void {
  for (const one of body) {
    visit(one);
    if (one.bodies) for (const inner of one.bodies) walk(inner, visit);
  }
}

export function flatten(body: readonly Instruction[]): Instruction[] {
  const found: Instruction[] = [];
  walk(body, (one) => found.push(one));
  return found;
}

/** A body with each instruction, innermost first, replaced by what `change` gives, or kept if that is nothing. */
export function rewrite(body: Instruction[], change: (one: Instruction) => Instruction[] | undefined): Instruction[] {
  const result: Instruction[] = [];
  for (const one of body) {
    one.bodies &&= one.bodies.map((inner) => rewrite(inner, change));
    for (const made of change(one) ?? [one]) result.push(made);
  }
  return result;
}

/** A routine and all that it calls. */
export function routinesFrom(main: Routine): Routine[] {
  const reached = new Set([main]);
  for (const { body } of reached) walk(body, ({ callee }) => callee && reached.add(callee));
  return [...reached];
}
