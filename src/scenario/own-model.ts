// The model that a scenario plays, once it has rules of its own.
import { SCRIPT } from "../language/emitter.ts";
import { Script } from "../language/script/script.ts";
import type { Model } from "../model/model.ts";
import type { Fields } from "../model/params.ts";
import { ModelGames } from "./games.ts";

/** What a scenario declares, as plain data that a job can carry. */
export interface Homebrew {
  params: Fields;
  /** Left out beside a model. */
  script?: string | undefined;
}

export function withHomebrew(base: Model | undefined, homebrew: Homebrew, models: readonly Model[]): Model {
  const [script, games] = [new Script(homebrew.script ?? ""), new ModelGames(models)];
  const own = { params: homebrew.params, script, games, borrowed: () => games.assumptions() };
  if (base) return { ...base, params: { ...base.params, ...homebrew.params }, own };
  const played = [...new Set(script.plays().flatMap((id) => games.named(id) ?? []))];
  return {
    id: SCRIPT,
    about: "A rule script",
    source: [...new Set(played.map(({ source }) => source).filter(Boolean))].join("; "),
    caveat: [...new Set(played.flatMap(({ caveat }) => caveat ?? []))].join(" "),
    params: homebrew.params,
    own: { ...own, plays: true },
    outcomes: () => ({}),
    prepare: () => () => {},
  };
}
