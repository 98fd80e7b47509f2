// The model that a scenario plays, once it has rules of its own.
import { SCRIPT } from "../language/scope.ts";
import { fold } from "../words/names.ts";
import { Script } from "../language/script.ts";
import type { Passage } from "../language/syntax/tree.ts";
import type { Model } from "../model/model.ts";
import { defaultsOf, type Fields } from "../model/params.ts";
import { ModelGames } from "./games.ts";

/** What a scenario declares, as plain data that a job can carry. */
export interface Homebrew {
  params: Fields;
  /** Left out beside a model. */
  script?: string | undefined;
  /** The scripts of other files, whose functions it takes. */
  used?: readonly Passage[] | undefined;
}

/** A parameter that the model gained after a scenario had taken its name keeps its default. */
function withParams(base: Model, own: Fields): Model {
  const names = new Set(Object.keys(own).map(fold));
  const [kept, hidden] = [false, true].map((isHidden) =>
    Object.fromEntries(Object.entries(base.params).filter(([name]) => names.has(fold(name)) === isHidden)),
  );
  const model = { ...base, params: { ...kept, ...own } };
  const defaults = defaultsOf(hidden!);
  if (Object.keys(defaults).length === 0) return model;
  const whole = <Held extends object>(params: Held) => ({ ...params, ...defaults });
  return {
    ...model,
    outcomes: (params) => base.outcomes(whole(params)),
    check: (params, objections) => base.check?.(whole(params), objections),
    inPlay: (params) => base.inPlay?.(whole(params)) ?? {},
    budget: base.budget && ((params, settings) => base.budget!(whole(params), whole(settings))),
    prepare: (params, box) => base.prepare(whole(params), box),
  };
}

export function withHomebrew(base: Model | undefined, homebrew: Homebrew, models: readonly Model[]): Model {
  const [script, games] = [
    Script.of(homebrew.script ?? "", homebrew.used, Object.keys(homebrew.params)),
    new ModelGames(models),
  ];
  const own = {
    params: homebrew.params,
    script,
    games,
    borrowed: () => games.assumptions(),
    borrowedCaveats: () => games.caveats(),
  };
  if (base) return { ...withParams(base, homebrew.params), own };
  const played = [...new Set(script.plays().flatMap((id) => games.named(id) ?? []))];
  return {
    id: SCRIPT,
    about: "A rule script",
    source: [...new Set(played.map(({ source }) => source).filter(Boolean))].join("; "),
    params: homebrew.params,
    own: { ...own, plays: true },
    outcomes: () => ({}),
    prepare: () => () => {},
  };
}
