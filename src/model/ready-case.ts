import type { Dice, DiceBox } from "../chance/dice.ts";
import { compile, type Scope } from "../language/formula.ts";
import { fold } from "../language/names.ts";
import { ANY, FLAG, NUMBER, textOf, type Type } from "../language/types.ts";
import { bindFields } from "./bind.ts";
import { constantsOf } from "./constants.ts";
import { type Finding, Findings } from "./findings.ts";
import { outcomeOf } from "./formula-model.ts";
import type { Model, Outcome } from "./model.ts";
import type { Settings } from "./params.ts";

export interface Derived {
  name: string;
  formula: string;
  about?: string;
  unit?: string;
}

/** What a scenario adds to every case of its model. */
export interface Additions {
  derive: readonly Derived[];
  given?: string;
}

export type NamedOutcome = Outcome & { name: string };

/** A formula over outcomes. It takes those at the positions `reads`, and throws UNSET on reading an unset one. */
export interface Reader {
  reads: readonly number[];
  read: (...outcomes: unknown[]) => unknown;
}

/** A case as every engine plays it. */
export interface Playable {
  play: (dice: Dice, out: Record<string, unknown>) => void;
  /** The model's outcomes, then the derived ones. */
  outcomes: readonly NamedOutcome[];
  derive: readonly Reader[];
  given: Reader | undefined;
}

export interface ReadyCase {
  findings: Finding[];
  outcomes: readonly NamedOutcome[];
  inPlay: Record<string, boolean>;
  unmodelled: readonly string[];
  /** Only for a case with no errors. */
  start(): Playable;
}

function typeOf({ kind, values }: Outcome): Type {
  if (kind === "category") return textOf(values ?? []);
  return kind === "flag" ? FLAG : NUMBER;
}

const NO_DICE = "This formula reads a finished trial, so it can't roll dice. Put the roll in one of the model's hooks.";

/** Checks one case in full, and readies it to be played with the dice of `box`. */
export function readyCase(model: Model, settings: Settings, additions: Additions, box: DiceBox): ReadyCase {
  const findings = new Findings();
  const constants = constantsOf(model.params, settings);
  const params = bindFields(model.params, settings, "", { settings, constants, box, findings });
  const bound = findings.errors === 0;
  if (bound) model.check?.(params, findings);

  const outcomes: NamedOutcome[] = Object.entries(model.outcomes(params)).map(([name, own]) => ({ ...own, name }));
  const inputs = outcomes.map((own) => ({ name: fold(own.name), type: typeOf(own) }));
  const reader = (text: string, path: string, wanted: "outcome" | "flag") => {
    const scope: Scope = { inputs, inputsAreOutcomes: true, constants };
    const formula = compile(text, path, scope, wanted);
    const usable = findings.accept(path, text, formula, NO_DICE);
    return {
      type: usable ? formula.type : ANY,
      start: () => ({ reads: formula.reads, read: formula.bind(box, path) }),
    };
  };

  const derive = additions.derive.map(({ name, formula, about = formula, unit }) => {
    const path = `derive.${name}`;
    if (inputs.some((input) => input.name === fold(name))) {
      findings.refuse(path, `There is already an outcome called "${name}". Give this one another name.`);
    }
    const derived = reader(formula, path, "outcome");
    outcomes.push({ ...outcomeOf(derived.type, about), name, unit });
    inputs.push({ name: fold(name), type: derived.type });
    return derived;
  });
  const given = additions.given === undefined ? undefined : reader(additions.given, "given", "flag");

  return {
    findings: findings.all,
    outcomes,
    inPlay: (bound && model.inPlay?.(params)) || {},
    unmodelled: [...new Set(findings.unmodelled)],
    start: () => ({
      play: model.prepare(params, box),
      outcomes,
      derive: derive.map((derived) => derived.start()),
      given: given?.start(),
    }),
  };
}
