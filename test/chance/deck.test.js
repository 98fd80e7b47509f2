import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Deck } from "../../src/chance/deck.ts";
import { enumerate, meanOf, scriptedBox } from "../support/dice.js";

const rolling = (...rolls) => scriptedBox({ deck: rolls }).dice("deck");
const ascending = (cards) => cards.toSorted((a, b) => a - b);

/** Every way in which `play` can go on one deck, which is reset between them. */
function everyWay(cards, play) {
  const deck = new Deck(cards);
  return enumerate((box) => () => (deck.reset(), play(deck, box.dice("deck"))));
}

test("a draw is one roll, of a die with a side for each card left", () => {
  const deck = new Deck(["a", "b", "c"]);
  const sides = [];
  const dice = { roll: (size) => (sides.push(size), size) };
  expect([deck.draw(dice), deck.draw(dice), deck.left]).toEqual(["c", "b", 1]);
  expect(sides).toEqual([3, 2]);
});

test("each of the 24 orders of four cards is as likely", () => {
  const orders = everyWay(["a", "b", "c", "d"], (deck, dice) => [1, 2, 3, 4].map(() => deck.draw(dice)).join(""));
  expect(new Set(orders.map(({ value }) => value)).size).toBe(24);
  for (const { value, p } of orders) {
    expect(value.split("").toSorted().join("")).toBe("abcd");
    expect(p).toBeCloseTo(1 / 24, 14);
  }
});

test("a card put back is as likely as any other", () => {
  const endings = everyWay([1, 2, 3, 4, 5], (deck, dice) => {
    const first = deck.draw(dice);
    deck.draw(dice);
    deck.put(first);
    return deck.draw(dice) === first;
  });
  expect(meanOf(endings)).toBeCloseTo(1 / 4, 14);
});

test("a deck can grow past its size, and a reset takes the strangers out", () => {
  const deck = new Deck([0]);
  deck.put(7);
  deck.put(8);
  expect([deck.left, deck.draw(rolling(1)), deck.cardsLeft()]).toEqual([3, 0, [8, 7]]);
  deck.reset();
  expect(deck.cardsLeft()).toEqual([0]);
});

test("an empty deck can't be drawn from", () => {
  expect(() => new Deck([]).draw(rolling(1))).toThrow(/empty deck/);
});

test("the list that a deck was made from stays its owner's", () => {
  const cards = [1, 2, 3];
  const deck = new Deck(cards);
  deck.draw(rolling(1));
  expect(cards).toEqual([1, 2, 3]);
  cards[0] = 9;
  deck.reset();
  expect(deck.cardsLeft()).toEqual([1, 2, 3]);
});

test("whatever is drawn and put, no card is lost or doubled, and a reset leaves no trace", () => {
  const move = fc.record({ draws: fc.boolean(), number: fc.nat(50) });
  const trials = fc.array(fc.array(move, { maxLength: 40, size: "max" }), { maxLength: 4 });
  const property = fc.property(fc.array(fc.nat(5)), trials, (cards, all) => {
    const deck = new Deck(cards);
    for (const moves of all) {
      const [owned, drawn] = [[...cards], []];
      for (const { draws, number } of moves) {
        if (draws && deck.left > 0) drawn.push(deck.draw(rolling((number % deck.left) + 1)));
        else {
          deck.put(number);
          owned.push(number);
        }
        expect(ascending([...deck.cardsLeft(), ...drawn])).toEqual(ascending(owned));
      }
      deck.reset();
      expect(deck.cardsLeft()).toEqual(cards);
    }
  });
  fc.assert(property, { seed: 1 });
});
