import type { Dice } from "./dice.ts";

/**
 * Cards drawn without replacement. Nothing is shuffled: a draw picks among those left, which gives the same odds and
 * rolls only for the cards that are seen.
 */
export class Deck<Card> {
  private readonly whole: readonly Card[];
  /** The first `count` are the cards left. */
  private readonly pile: Card[];
  private count: number;
  /** The places that may differ from `whole`, each listed once, so that `reset` costs only what was drawn. */
  private readonly disturbed: Int32Array;
  private readonly isDisturbed: Uint8Array;
  private disturbances = 0;

  constructor(cards: readonly Card[]) {
    this.whole = [...cards];
    this.pile = [...cards];
    this.count = cards.length;
    this.disturbed = new Int32Array(cards.length);
    this.isDisturbed = new Uint8Array(cards.length);
  }

  get left(): number {
    return this.count;
  }

  /** Takes any of the cards left, each as likely. The caller sees to it that there is one. */
  draw(dice: Dice): Card {
    if (this.count === 0) throw new RangeError("A card was drawn from an empty deck.");
    const place = dice.roll(this.count) - 1;
    const card = this.pile[place]!;
    this.lay(place, this.pile[--this.count]!);
    return card;
  }

  /** Shuffles a card in. It needn't have come from this deck. */
  put(card: Card): void {
    this.lay(this.count++, card);
  }

  /** Makes the deck as it began, order and all, so that the same rolls give the same cards again. */
  reset(): void {
    while (this.disturbances > 0) {
      const place = this.disturbed[--this.disturbances]!;
      this.pile[place] = this.whole[place]!;
      this.isDisturbed[place] = 0;
    }
    this.count = this.whole.length;
  }

  /** A copy of the cards left. A roll of 1 would draw the first. */
  cardsLeft(): Card[] {
    return this.pile.slice(0, this.count);
  }

  private lay(place: number, card: Card): void {
    this.pile[place] = card;
    if (place >= this.whole.length || this.isDisturbed[place] === 1) return;
    this.isDisturbed[place] = 1;
    this.disturbed[this.disturbances++] = place;
  }
}
