// A shootout's odds, against a count of hands that shares no code with the model.
import { expect, test } from "vitest";
import { CAVEAT } from "../../../src/rulesets/texarkana/source.ts";
import { enumerate, meanOf } from "../../support/dice.js";
import { prepared } from "../../support/play.js";
import { sampled, SHOOTOUT, SUITS } from "./table.js";

const RESULTS = ["win", "lose", "both-shot"];
const RULES = ["beats", "bonus", "only"];

const ways = (n, k) => (k === 0 ? 1 : n < k ? 0 : (n / k) * ways(n - 1, k - 1));

function resultOf(hers, dealers, rule, difficulty) {
  const trumps = [hers.suit === "pistols", dealers.suit === "pistols" || dealers.suit === "skulls"];
  if (rule === "beats" && trumps[0] !== trumps[1]) return trumps[0] ? "win" : "lose";
  const [a, b] = [hers, dealers].map(
    ({ rank }, side) => ({ beats: rank, bonus: rank + 3 * trumps[side], only: rank * trumps[side] })[rule],
  );
  return ["lose", "both-shot", "win"][Math.sign(a - b - difficulty) + 1];
}

/** With the cards in her order of liking, she plays one if it is dealt and the rest of her hand is from below it. */
function counted({ will = 5, difficulty = 0, woe = 0, aces = "low", trump_rule = "beats", ranks = 13 }, suits = SUITS) {
  const lowest = aces === "high" ? 2 : 1;
  const deck = suits
    .flatMap((suit) => Array.from({ length: ranks }, (_, i) => ({ suit, rank: lowest + i })))
    .toSorted((a, b) => Number(b.suit === "pistols") - Number(a.suit === "pistols") || b.rank - a.rank);
  const odds = { win: 0, lose: 0, "both-shot": 0 };
  for (const [i, hers] of deck.entries()) {
    const below = deck.length - 1 - i;
    for (const [j, dealers] of deck.entries()) {
      if (j === i) continue;
      const hands = ways(j > i ? below - 1 : below, will - 1);
      odds[resultOf(hers, dealers, trump_rule, difficulty + woe)] +=
        hands / ways(deck.length, will) / (deck.length - will);
    }
  }
  return RESULTS.map((result) => odds[result]);
}

const near = (odds) => odds.map((p) => expect.closeTo(p, 10));

function walked(set) {
  const endings = enumerate(prepared(SHOOTOUT, set));
  return RESULTS.map((wanted) => meanOf(endings, ({ result }) => result === wanted));
}

test.each([
  ["beats", [0.7422877440835, 0.2245782487524, 0.03313400716414]],
  ["bonus", [0.7103690192626, 0.2272311096431, 0.06239987109422]],
  ["only", [0.4038720854324, 0.1677315750546, 0.4283963395129]],
])("under %s the count gives the reference odds", (trump_rule, odds) => {
  expect(counted({ trump_rule })).toEqual(near(odds));
});

test("the caveat gives the least and the most of those chances", () => {
  const wins = RULES.map((trump_rule) => Math.round(100 * counted({ trump_rule })[0]));
  expect(CAVEAT).toContain(`between ${Math.min(...wins)}% and ${Math.max(...wins)}%`);
});

const everyRule = (sets) => RULES.flatMap((trump_rule) => sets.map((set) => ({ trump_rule, ...set })));

test.each(everyRule([{ will: 1 }, { will: 1, aces: "high", difficulty: -2 }]))(
  "every deal of the whole deck gives the count's odds for %j",
  (set) => expect(walked(set)).toEqual(near(counted(set))),
);

test.each(
  everyRule([
    { will: 2, ranks: 6, difficulty: 1, woe: 1 },
    { will: 3, ranks: 4, difficulty: -1, aces: "high" },
    { will: 4, ranks: 3 },
  ]),
)("every deal of three short suits gives the count's odds for %j", (set) => {
  const suits = { hearts: 1, pistols: 1, skulls: 1 };
  expect(walked({ ...set, suits })).toEqual(near(counted(set, Object.keys(suits))));
});

test.each(everyRule([{}, { will: 3, difficulty: -3 }, { will: 10, difficulty: 2, woe: 2, aces: "high" }]))(
  "sampling the whole deck gives the count's odds for %j",
  (set) => {
    const trials = sampled(SHOOTOUT, set, 40_000);
    for (const [i, p] of counted(set).entries()) {
      const share = trials.filter(({ result }) => result === RESULTS[i]).length / trials.length;
      expect(Math.abs(share - p)).toBeLessThan(4 * Math.sqrt((p * (1 - p)) / trials.length));
    }
  },
);
