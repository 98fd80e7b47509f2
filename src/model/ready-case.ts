import type { Dice, DiceBox } from "../chance/dice.ts";
import type { StepFunction } from "../chance/solver.ts";
import { SCRIPT } from "../language/scope.ts";
import { compile } from "../language/formula.ts";
import { fold } from "../words/names.ts";
import { type NamedDeck, UNSET } from "../language/runtime.ts";
import type { Constants, Input, Scope } from "../language/scope.ts";
import { Script, type Trial } from "../language/script.ts";
import { ANY, FLAG, NUMBER, textOf, type Type } from "../language/types.ts";
import { bindFields } from "./bind.ts";
import { constantsOf } from "./constants.ts";
import { houseRulesIn } from "./events.ts";
import { type Finding, Findings } from "./findings.ts";
import { outcomeOf } from "./formula-model.ts";
import { RuledGame } from "./house-rules.ts";
import { LiveHooks } from "./live-hooks.ts";
import { Stage } from "./live.ts";
import type { Model, Outcome } from "./model.ts";
import { OwnConstants } from "./own-constants.ts";
import type { Settings } from "./params.ts";
import { type Aim, aimName, checkPlayers, outcomeNamedBy, playersIn, type ReadyPlayer } from "./players.ts";

export interface Derived {
  name: string;
  formula: string;
  about?: string;
  unit?: string;
}

/** What a scenario adds to every case of its model. */
export interface Additions {
  derive: readonly Derived[];
  given?: string | undefined;
  /** What a replay is looking for. */
  sought?: string | undefined;
  /** Players who play `auto` search, as the game has turned out too large to solve. */
  searches?: boolean | undefined;
}

export type NamedOutcome = Outcome & {
  name: string;
  /** For a series by name: those that it can have, in the order written. */
  names?: readonly string[] | undefined;
};

/** A formula over outcomes. It takes those at the positions `reads`, and throws UNSET on reading an unset one. */
export interface Reader {
  reads: readonly number[];
  read: (...outcomes: unknown[]) => unknown;
}

/** Nothing if it reads an outcome that is unset. */
export function read({ reads, read: work }: Reader, values: readonly unknown[]): unknown {
  try {
    return work(...reads.map((i) => values[i]));
  } catch (error) {
    if (error !== UNSET) throw error;
    return undefined;
  }
}

/** A case as every engine plays it. */
export interface Playable {
  play: (dice: Dice, out: Record<string, unknown>) => void;
  /** For a script that is being solved: the same trial, a roll at a time. */
  steps?: StepFunction | undefined;
  /** For a script: the trial from one choice to the next, on the box's own dice. */
  betweenChoices?: (() => StepFunction) | undefined;
  decks: readonly NamedDeck[];
  /** By player: what reads his aim, if he has one. */
  aims: readonly (Reader | undefined)[];
  /** The model's outcomes, then the derived ones. */
  outcomes: readonly NamedOutcome[];
  derive: readonly Reader[];
  given: Reader | undefined;
  sought: Reader | undefined;
}

export interface ReadyCase {
  findings: Finding[];
  /** Not for a script that can't be read. */
  outcomesKnown: boolean;
  outcomes: readonly NamedOutcome[];
  inPlay: Record<string, boolean>;
  unmodelled: readonly string[];
  players: readonly ReadyPlayer[];
  /** It calls choose(), and it leaves some such choice to an engine. */
  chooses: boolean;
  leavesChoices: boolean;
  /** Only for a case with no errors. */
  start: () => Playable;
}

export function typeOf({ kind, values }: Outcome): Type {
  if (kind === "category") return textOf(values ?? []);
  return kind === "flag" ? FLAG : NUMBER;
}

const NO_SCRIPT = new Script("");
const NO_DICE = "This formula reads a finished trial, so it can't roll dice. Put the roll in the script, or in a hook.";

/** Checks one case in full, and readies it to be played with the dice of `box`. */
export function readyCase(model: Model, settings: Settings, additions: Additions, box: DiceBox): ReadyCase {
  const findings = new Findings();
  const { own } = model;
  const rules = houseRulesIn(settings);
  const written = rules.length > 0 ? (own?.script ?? NO_SCRIPT).under(rules) : own?.script;
  const declared = written && new OwnConstants(model, { params: {}, ...own, script: written }, settings, box, findings);
  const constants: Constants = declared ?? constantsOf(model.params, settings);
  constants.players = checkPlayers(settings, findings);
  const isRuled = rules.length > 0 && !own?.plays;
  let script = isRuled ? undefined : written?.compile(constants);
  if (script) findings.accept(SCRIPT, "", script);
  const liveHooks = model.events && !own?.plays ? new LiveHooks(model.events.always) : undefined;
  const params = bindFields(model.params, settings, "", { settings, constants, box, findings, liveHooks });
  // A hook that reads the live state needs the game to be played as it is under house rules.
  const isLive = isRuled || liveHooks?.isEmpty === false;
  const stage = isLive && new Stage(params, settings, written?.houseRules?.fieldsSet ?? new Set(), box.say);
  const ruled = stage && new RuledGame(model, params, stage, isRuled ? written : undefined, constants, box);
  if (ruled) liveHooks?.compile(stage, ruled.constants, box, findings);
  const bound = findings.errors === 0;
  if (bound) model.check?.(params, findings);
  if (ruled && ruled.compiled) findings.accept(SCRIPT, "", (script = ruled.compiled));

  const outcomes: NamedOutcome[] = [
    ...Object.entries(model.outcomes(params)).map(([name, one]) => ({ ...one, name })),
    ...(script?.outcomes ?? []).map(({ name, type, along, names }) =>
      Object.assign(outcomeOf(type, ""), { name, along, names }),
    ),
  ];
  if (own?.plays && outcomes.length === 0 && findings.errors === 0)
    findings.refuse(SCRIPT, "This script measures nothing. Add a line such as: outcome win = hero > 0");
  // While a script has errors, what its outcomes are isn't known, and more errors would only mislead.
  const inDoubt = own?.plays && findings.errors > 0;
  const inputs: Input[] = outcomes.map((one) => ({
    name: fold(one.name),
    type: inDoubt ? ANY : typeOf(one),
    series: !!one.along,
  }));
  const reader = (text: string, path: string, wanted: "outcome" | "flag" | "number") => {
    const scope: Scope = { inputs, inputsAreOutcomes: true, constants };
    const formula = compile(text, path, scope, wanted);
    const usable = !(inDoubt && script!.outcomes.length === 0) && findings.accept(path, text, formula, NO_DICE);
    return {
      type: usable ? formula.type : ANY,
      start: () => ({ reads: formula.reads, read: formula.bind(box, path) }),
    };
  };

  const isTaken = (name: string) => inputs.some((input) => input.name === fold(name));
  const addDerived = ({ name, formula, about = formula, unit }: Derived, path: string) => {
    if (isTaken(name))
      findings.refuse(path, `There is already an outcome called "${name}". Give this one another name.`);
    const derived = reader(formula, path, "outcome");
    outcomes.push({ ...outcomeOf(derived.type, about), name, unit });
    inputs.push({ name: fold(name), type: derived.type });
    return derived;
  };
  const derive = additions.derive.map((one) => addDerived(one, `derive.${one.name}`));
  const seated = playersIn(settings);
  const aims = seated.map(({ aim }) => aim && reader(aim.formula, aim.path, "number"));
  const measure = (name: string, { formula, path }: Aim) => {
    derive.push(addDerived({ name: isTaken(name) ? `players_${name}` : name, formula }, path));
    return outcomes.at(-1)!;
  };
  const players = seated.map((player, i): ReadyPlayer => {
    const aim = aims[i]?.type.kind === "any" ? undefined : player.aim;
    // An aim that isn't an outcome already becomes one, so that it is measured and shown.
    return { ...player, outcome: aim && (outcomeNamedBy(aim, outcomes) ?? measure(aimName(player, seated), aim)) };
  });
  const [given, sought] = (["given", "sought"] as const).map((path) => {
    const text = additions[path];
    return text === undefined ? undefined : reader(text, path, "flag");
  });

  function prepare(): Pick<Playable, "play" | "steps" | "betweenChoices" | "decks"> {
    const play: Trial = own?.plays
      ? script!.bind(box, constants)
      : ruled
        ? ruled.prepare(settings)
        : model.prepare(params, box, settings);
    const decks = declared?.decks ?? [];
    const afterShuffling: Trial = (dice, out) => {
      for (const deck of decks) deck.cards.reset();
      play(dice, out);
    };
    const betweenChoices = own?.plays ? () => script!.betweenChoices(box, constants) : undefined;
    return { play: decks.length === 0 ? play : afterShuffling, steps: play.steps, betweenChoices, decks };
  }

  return {
    findings: findings.all,
    outcomesKnown: !inDoubt || script!.outcomes.length > 0,
    outcomes,
    inPlay: (bound && model.inPlay?.(params)) || {},
    unmodelled: [...new Set(findings.unmodelled)],
    players,
    chooses: findings.chooses,
    leavesChoices: findings.leavesChoices,
    start: () =>
      Object.assign(prepare(), {
        aims: aims.map((aim) => aim?.start()),
        outcomes,
        derive: derive.map((derived) => derived.start()),
        given: given?.start(),
        sought: sought?.start(),
      }),
  };
}
