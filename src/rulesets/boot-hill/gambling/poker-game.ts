// One hand of poker, from the deal to the pot.
import type { DiceBox, Say } from "../../../chance/dice.ts";
import { choice, flag, type Values, whole } from "../../../model/params.ts";
import { cash } from "../../amounts.ts";
import { asOneMove, ofEach } from "../../one-move.ts";
import { type CardPlayer, dealTo, potOf, showHands } from "./hands.ts";
import type { Game } from "./night.ts";

export const tieRules = {
  tie_stakes: whole({
    default: 2,
    min: 1,
    basis: "printed",
    about: "What a tie multiplies each tied seat's stake by",
  }),
  tie_rollers: choice(["tied", "everyone"], {
    default: "tied",
    basis: "reading",
    about: "After a tie, only the tied seats roll again, or everyone does",
  }),
  cheat_on_ties: flag({
    default: false,
    basis: "reading",
    about: "Whether a cheat also cheats on tie-breaks, with a new check each time",
  }),
};

type PokerRules = Values<typeof tieRules> & { wager: number };

export class PokerGame implements Game {
  readonly turn = "Hand";
  readonly seats: readonly CardPlayer[];
  readonly honest: boolean;
  private readonly cheats: readonly CardPlayer[];
  private readonly paid: { winner: CardPlayer; pot: number };
  private readonly rules: PokerRules;
  private readonly box: DiceBox;
  private readonly say: Say | undefined;
  /** These two mark the seats that are on top, and give how many there are. */
  private readonly deal: () => number;
  private readonly breakTie: () => number;
  private readonly showdown: () => void;

  constructor(seats: readonly CardPlayer[], rules: PokerRules, box: DiceBox) {
    this.seats = seats;
    this.cheats = seats.filter((seat) => seat.canCheat);
    this.honest = this.cheats.length === 0;
    this.paid = { winner: seats[0]!, pot: 0 };
    this.rules = rules;
    this.box = box;
    this.say = box.say;
    const dealing = { reads: ofEach(seats, "seated", "cheats"), sets: ofEach(seats, "stake", "wins") };
    this.deal = asOneMove(box, "the deal", dealing, () => this.dealHands());
    const tied = { reads: ofEach(seats, "seated", "cheats", "wins"), sets: ofEach(seats, "cheats", "wins") };
    this.breakTie = asOneMove(box, "a tie-break", tied, () => this.rollAgain());
    // Money also settles who is seated, and so what he has staked.
    const staked = { reads: ofEach(seats, "cheats", "money"), sets: ofEach(seats, "stake", "cheats", "wins") };
    this.showdown = asOneMove(box, "a hand", staked, () => this.playOut());
  }

  playHand(hand: number): boolean {
    const { seats, cheats, paid } = this;
    for (let i = 0; i < cheats.length; i++) cheats[i]!.decide(hand);
    this.showdown();
    const pot = potOf(seats);
    let place = 0;
    for (let i = 0; i < seats.length; i++) {
      const seat = seats[i]!;
      place += i * seat.wins;
      seat.gain(seat.wins * pot - seat.stake);
    }
    paid.winner = seats[place]!;
    paid.pot = pot;
    this.say?.(`${paid.winner.title} takes the pot of ${cash(pot)} with ${paid.winner.hand}.`);
    return place === 0;
  }

  result(): { winner: CardPlayer; pot: number } {
    return this.paid;
  }

  /** Doubles and rolls again until one seat is on top. */
  private playOut(): void {
    const { seats, box } = this;
    const checkpoint = box.loop?.(...ofEach(seats, "stake", "cheats", "wins"));
    for (let winners = this.deal(); ; winners = this.breakTie()) {
      box.spend(seats.length, "playing a hand of poker, or breaking its ties");
      if (winners === 1) return;
      checkpoint?.();
      this.raiseStakes();
    }
  }

  private dealHands(): number {
    return showHands(this.seats, dealTo(this.seats, this.rules.wager));
  }

  private raiseStakes(): void {
    for (const seat of this.seats) {
      if (!seat.wins) continue;
      seat.stake = Math.min(seat.stake * this.rules.tie_stakes, seat.money);
      this.say?.(`${seat.title} is tied on ${seat.hand}, and now has ${cash(seat.stake)} in the pot.`);
    }
  }

  private rollAgain(): number {
    const { seats, rules } = this;
    let top = -Infinity;
    for (const seat of seats) {
      if (!seat.wins && !(rules.tie_rollers === "everyone" && seat.seated)) continue;
      seat.breakTie(rules.cheat_on_ties);
      top = Math.max(top, seat.hand);
    }
    return showHands(seats, top);
  }
}
