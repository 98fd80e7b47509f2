// What the choices that search made say of its play.
import type { Work } from "../../chance/odds.ts";
import type { Decision } from "../../engines/choices/decisions.ts";
import { groupBy } from "../../collections/groups.ts";
import { wantOf } from "../../model/players.ts";
import type { Case, Scenario } from "../../scenario/scenario.ts";
import { choicesOf, playersOf } from "./answer-choice.ts";
import { formulaOf } from "./answer-formula.ts";
import { AllPositions, costsOf, type Positions } from "./answer-positions.ts";
import { fittedRule, STRICTNESS, type Rule } from "./answer-rule.ts";
import type { PlayResult } from "./result.ts";

/** The choices that search made in the first `trials`. */
export interface SearchLog {
  decisions: readonly Decision[];
  trials: number;
}

/** `solved` is there too where one player searches and another plays his best. */
export function* searchedPlay(
  scenario: Scenario,
  one: Case,
  { decisions, trials }: SearchLog,
  solved: PlayResult | undefined,
): Work<PlayResult> {
  const found = new AllPositions();
  const states = groupBy(decisions, ({ player, site, options, seen }) =>
    JSON.stringify([player, site.id, options, seen]),
  );
  for (const searches of states.values()) {
    const first = searches[0]!;
    const [positions, want] = [found.of(first), wantOf(one.players[first.player]!)];
    positions.states++;
    for (const search of searches) positions.count(search, costsOf(search, want), 1 / trials);
    // A state has a row for each option that was ever taken there, and all its searches' mean worths.
    const worths = first.worths.map(
      (_, i) => searches.reduce((sum, search) => sum + search.worths[i]!, 0) / searches.length,
    );
    for (const [taken, { length }] of groupBy(searches, (search) => search.taken)) {
      const decision = { ...first, taken, worths };
      positions.list(decision, costsOf(decision, want), length / trials);
    }
  }
  const rules = new Map<Positions, Rule>();
  for (const positions of found.all) {
    positions.tidy();
    rules.set(positions, yield* fittedRule(positions, STRICTNESS.searched, true));
  }
  const players = (solved?.players ?? playersOf(scenario, one)).map((player, place) => {
    const calls = [...rules].flatMap(([positions, rule]) => {
      if (positions.player !== place) return [];
      return { rule, text: positions.site.text, offers: [...positions.namedOffers().values()], isAll: false };
    });
    const formula = calls.length > 0 && formulaOf(scenario, one, player.name, calls);
    return { ...player, ...(formula && { formula }) };
  });
  const seat = (name: string) => players.findIndex((player) => player.name === name);
  const choices = [...(solved?.choices ?? []), ...(yield* choicesOf(scenario, one, rules, true))];
  return {
    ...solved,
    players,
    choices: choices.toSorted((a, b) => seat(a.player) - seat(b.player)),
    trialsNoted: trials,
    ...(scenario.whySearched && { whySearched: scenario.whySearched }),
  };
}
