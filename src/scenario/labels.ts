// `better` and `labels`, laid over those that the model declares.
import { groupBy } from "../collections/groups.ts";
import { advice, fold, match } from "../words/names.ts";
import type { Better, Model } from "../model/model.ts";
import type { ReadyPlayer } from "../model/players.ts";
import type { NamedOutcome } from "../model/ready-case.ts";
import type { Labels } from "../words/labels.ts";
import { formulaInWords } from "../words/sentences.ts";
import { Draft } from "./draft.ts";
import { Problems } from "./problems.ts";
import { readTarget, type Target } from "../questions/targets.ts";
import type { Case } from "./scenario.ts";
import type { Typed, Word } from "./typed.ts";
import { readChoice, readEntries, readText } from "./words.ts";

export const DIRECTIONS = ["higher", "lower"] as const;

export interface Wording {
  better: Better;
  labels: Labels;
}

const keyOf = ({ outcome, value }: Target) => (value === undefined ? outcome : `${outcome}.${value}`);

function readBetter(typed: Typed, outcomes: readonly NamedOutcome[], problems: Problems): Better {
  const entries = readEntries(typed, "better", "{ cost: lower, wins: higher }", problems).flatMap(({ key, value }) => {
    const series = match(key.text, namesOf(outcomes.filter(({ along }) => along)));
    const target = series === undefined ? readTarget(key, { outcomes, problems }) : { outcome: series };
    const direction = readChoice(value, "direction", DIRECTIONS, problems);
    return target && direction ? [[keyOf(target), direction] as const] : [];
  });
  return Object.fromEntries(entries);
}

const namesOf = (outcomes: readonly NamedOutcome[]) => outcomes.map(({ name }) => name);

/** The proper spelling of an outcome, a category's value, a series' index or a parameter's path. */
function readLabelled(key: Word, model: Model, outcomes: readonly NamedOutcome[], draft: Draft): string | undefined {
  const names = [...namesOf(outcomes), ...outcomes.flatMap(({ along }) => along ?? [])];
  const aside = new Problems();
  const target = readTarget(key, { outcomes, problems: aside }, true);
  const found =
    match(key.text, names) ??
    (target ? keyOf(target) : new Draft(model.params, aside, draft.settings).lookUp(key)?.path);
  if (found !== undefined) return found;
  const values = outcomes.flatMap(({ name, values: all = [] }) => all.map((value) => `${name}.${value}`));
  const fix = advice(key.text, [...names, ...Object.keys(model.params), ...(key.text.includes(".") ? values : [])]);
  return draft.problems.add(key, `There is no outcome or parameter "${key.text}" to label. ${fix}`);
}

/** An aim that is written in no more letters than this is its own best label. */
const LONGEST_AIM = 32;

/** The outcome that is every aim in the scenario, if there is just one. */
export function sharedAim(cases: readonly Case[]): string | undefined {
  const aims = new Set(cases.flatMap(({ players }) => players.flatMap(({ outcome }) => outcome?.name ?? [])));
  return aims.size === 1 ? [...aims][0] : undefined;
}

/** Labels for the outcomes that were made for aims. Where every player wants the same, that way is better. */
function wordingOfAims(cases: readonly Case[]): Wording {
  const players = cases.flatMap((one) => one.players.filter(({ outcome }) => outcome));
  const made = groupBy(players.filter(hasOwnOutcome), ({ outcome }) => outcome!.name);
  const labels = [...made].map(([name, all]) => {
    const { name: player, aim, outcome } = all[0]!;
    const [formula, isFlag] = [formulaInWords(aim!.formula), outcome!.kind === "flag"];
    if (formula.length <= LONGEST_AIM && all.every((one) => one.aim!.formula === aim!.formula))
      return [name, `“${formula}”${isFlag ? " holds" : ""}`];
    const whose = cases[0]!.players.length > 1 ? `aim of ${player}` : "aim";
    return [name, isFlag ? `the ${whose} holds` : whose];
  });
  const [shared, goals] = [sharedAim(cases), new Set(players.map(({ aim }) => aim!.goal))];
  // A player with no aim, such as a rule of thumb's, may be on the other side.
  const isPlain = shared !== undefined && goals.size === 1 && cases.every((one) => one.players.every(({ aim }) => aim));
  return {
    labels: Object.fromEntries(labels) as Labels,
    better: isPlain ? { [shared]: goals.has("maximize") ? "higher" : "lower" } : {},
  };
}

/** His aim is no outcome of the game's, so one was made for it. */
export const hasOwnOutcome = ({ aim, outcome }: ReadyPlayer): boolean =>
  outcome !== undefined && fold(outcome.name) !== fold(aim!.formula.replaceAll(/\s*([[\]])\s*/g, "$1"));

/** `draft` is a case to look parameters up in. */
export function readWording(
  parts: { better?: Typed; labels?: Typed },
  model: Model,
  outcomes: readonly NamedOutcome[],
  draft: Draft,
  cases: readonly Case[],
): Wording {
  const { problems } = draft;
  const ofAims = wordingOfAims(cases);
  const entries = parts.labels ? readEntries(parts.labels, "labels", "{ hp: Hit points }", problems) : [];
  const labels = entries.flatMap(({ key, value }) => {
    const name = readLabelled(key, model, outcomes, draft);
    const label = readText(value, `The label for ${key.text}`, problems);
    return name === undefined || label === undefined ? [] : [[name, label.trim()] as const];
  });
  return {
    better: { ...model.better, ...ofAims.better, ...(parts.better && readBetter(parts.better, outcomes, problems)) },
    labels: { ...model.labels, ...ofAims.labels, ...Object.fromEntries(labels) },
  };
}
