// Trials played on cards given by name, such as "K pistols".
import { Deck } from "../../../src/chance/deck.ts";
import { SeededBox } from "../../../src/chance/seeded-box.ts";
import { prepared, problemsOf, read, scripted } from "../../support/play.js";

export const SHOOTOUT = "texarkana/shootout";
export const FREE_FOR_ALL = "texarkana/free-for-all";
export const EVENING = "texarkana/evening";

export const SUITS = ["hearts", "diamonds", "horns", "pistols", "clubs", "spades", "masks", "tomes", "skulls"];
const RANKS = ["A", 2, 3, 4, 5, 6, 7, 8, 9, 10, "J", "Q", "K"];

/**
 * Plays one trial on the printed deck. Each exchange is what the player draws before it, and then the Dealer's flip.
 * Her Will is the size of her first draw.
 */
export function dealt(model, set, exchanges, otherRolls = {}) {
  const deck = new Deck(SUITS.flatMap((suit) => RANKS.map((rank) => `${rank} ${suit}`)));
  const rolls = { hand: [], flip: [] };
  for (const cards of exchanges) {
    for (const [i, card] of cards.entries()) {
      const roll = deck.cardsLeft().indexOf(card) + 1;
      if (roll === 0) throw new Error(`"${card}" isn't in the deck.`);
      deck.draw({ roll: () => roll });
      rolls[i === cards.length - 1 ? "flip" : "hand"].push(roll);
    }
  }
  return scripted(model, { will: exchanges[0].length - 1, ...set }, { ...rolls, ...otherRolls });
}

/** Exchanges for a Will of 1, with no trump or Skull, from letters: Win, Lose and Tie. */
export function going(letters) {
  return letters.split("").map((letter, i) => {
    const [hers, dealers] = { W: [i + 1, i], L: [i, i + 1], T: [i, i] }[letter];
    const [mine, theirs] = i % 2 === 0 ? ["hearts", "spades"] : ["masks", "tomes"];
    return [`${RANKS[hers]} ${mine}`, `${RANKS[dealers]} ${theirs}`];
  });
}

/** The first trials' outcomes. `hear` is given each line that is told, with its trial's number. */
export function sampled(model, set, count, hear) {
  let current;
  const box = Object.assign(new SeededBox("texarkana"), { say: hear && ((line) => hear(line, current)) });
  const trial = prepared(model, set)(box);
  return Array.from({ length: count }, (_, i) => (box.startTrial((current = i)), trial()));
}

export const listed = (model, set) => read({ model, set }).assumptions.map(({ path }) => path);
export const warnings = (model, set) => read({ model, set }).warnings.map(({ message }) => message);
export const refusal = (model, set) => problemsOf({ model, set })[0].message;
