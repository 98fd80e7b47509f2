import type { Dice, DiceBox } from "../chance/dice.ts";
import type { Games } from "../language/scope.ts";
import type { Script } from "../language/script.ts";
import type { Labels } from "../words/labels.ts";
import type { Budget } from "./budget.ts";
import type { Events } from "./events.ts";
import type { Basis, Fields, Settings, Values } from "./params.ts";

export type OutcomeKind = "flag" | "number" | "category";

export interface Outcome<Value = unknown> {
  kind: OutcomeKind;
  about: string;
  /** `$`, or a plural such as `days`. */
  unit?: string;
  /** A category's values, in the order that reports keep. */
  values?: readonly string[];
  /** One of many alike: it is shown where a scenario's `report` names it, or it is ever other than 0. */
  minor?: boolean;
  /** It is a series, and this is what its index is called. A trial sets it to a Map by index. */
  along?: string | undefined;
  readonly value?: Value;
}

export const outcome = {
  flag: (about: string): Outcome<boolean> => ({ kind: "flag", about }),
  number: (about: string, unit?: string): Outcome<number> => ({ kind: "number", about, unit }),
  category: <const Value extends string>(values: readonly Value[], about: string): Outcome<Value> => ({
    kind: "category",
    about,
    values: [...new Set(values)],
  }),
};

export function minor<Value>(declared: Outcome<Value>): Outcome<Value> {
  return { ...declared, minor: true };
}

export type Outcomes = Record<string, Outcome>;

/** Which way is good, by an outcome's name or a category's value (`sentence.hanged`). */
export type Better = Readonly<Record<string, "higher" | "lower">>;

/** Where a trial writes its outcomes. It may leave any of them unset. */
export type Out<Declared extends Outcomes> = { [Name in keyof Declared]?: Declared[Name]["value"] };

/** A reading or assumption that no parameter selects. */
export interface Ruling {
  basis: Exclude<Basis, "printed">;
  about: string;
}

/** How a model objects to parameters that are each fine alone. `path` places the message in the scenario. */
export interface Objections {
  refuse(path: string, message: string): void;
  warn(path: string, message: string): void;
  /** For something that the game names but gives no effect. Reports then never show it as worth nothing. */
  noEffect(path: string, name: string): void;
}

/** Something that a result rests on, and the game's text doesn't settle. */
export interface Assumption extends Ruling {
  path: string;
  /** What the cases set it to, where that is a single value. */
  values?: (number | boolean | string)[];
  unit?: string;
}

/** What a scenario adds to a model, or has in place of one. */
export interface OwnRules {
  params: Fields;
  script: Script;
  /** The script plays the trial. Otherwise it is empty. */
  plays?: boolean;
  games: Games;
  /** What the models in play() rest on. */
  borrowed(): Assumption[];
  /** What those models would say with their own answers. */
  borrowedCaveats(): string[];
}

/** One situation from a game: parameters in, outcomes out. */
export interface Model<Params extends Fields = Fields, Declared extends Outcomes = Outcomes> {
  /** `ruleset/model`. */
  id: string;
  about: string;
  /** The game, with its credit. */
  source: string;
  /** An assumption so weighty that it is said with every answer and on every chart. */
  caveat?: string;
  /** Caveats that only some cases need, by an assumption's path, the weightiest first. The first in use is said. */
  caveats?: Readonly<Record<string, string>>;
  params: Params;
  /** Only where it is plain: a headline then names the best case, and not just the highest and lowest. */
  better?: Better;
  /** A flag's is a clause: "Your band wins". A number's or parameter's is a noun: "Hit points". */
  labels?: Labels;
  own?: OwnRules;
  /** It came from outside the project. */
  isLoaded?: boolean;
  rulings?: Record<string, Ruling>;
  outcomes(params: Values<Params>): Declared;
  check?(params: Values<Params>, objections: Objections): void;
  /** Marks as `false` the parameters and rulings, by path, that can't affect this case. */
  inPlay?(params: Values<Params>): Record<string, boolean>;
  /** What points can buy in this case, for an audit. `settings` are the same parameters as plain data. */
  budget?(params: Values<Params>, settings: Settings): Budget;
  /** What house rules can wait for, besides the end. */
  events?: Events;
  /** Called once a case. What it returns plays one trial, and must carry nothing over to the next. */
  prepare(params: Values<Params>, box: DiceBox, settings?: Settings): (dice: Dice, out: Out<Declared>) => void;
}

export type ModelDefinition<Params extends Fields, Declared extends Outcomes> = Omit<
  Model<Params, Declared>,
  "own" | "isLoaded" | "source"
> & { source?: string };

export function defineModel<Params extends Fields, Declared extends Outcomes>(
  model: ModelDefinition<Params, Declared>,
): Model {
  return { source: "", ...model };
}
