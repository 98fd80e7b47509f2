// Rolling a hand of cards, as poker and faro both do.
import type { DiceBox } from "../../../chance/dice.ts";
import { hook, see, type Values, whole } from "../../../model/params.ts";
import type { CheckRules } from "../checks.ts";
import { Seat, type SeatParams } from "./seats.ts";

export const handRules = {
  hand_die: hook({ default: "d20", gives: "number", basis: "printed", about: "The die that hand_roll starts from" }),
  hand_roll: hook({
    default: "if roll < skill then roll + ceil((skill - roll) / 2) else roll",
    gives: "number",
    sees: [see.number("roll", "what hand_die gave"), see.number("skill", "the seat's Gambling, after drink")],
    basis: "printed",
    about: "How good a seat's hand is",
  }),
  cheat_rolls: whole({
    default: 2,
    min: 1,
    max: 100,
    basis: "printed",
    about: "A cheat keeps the best of this many hands",
  }),
};

export class CardPlayer extends Seat {
  /** What he has in the pot. */
  stake = 0;
  /** -Infinity while he is out of the hand. */
  hand = 0;
  private readonly cheatRolls: number;
  private readonly deal: () => number;
  private readonly dealAgain: () => number;
  private readonly dealTieBreak: () => number;

  constructor(name: string, seat: SeatParams, rules: CheckRules & Values<typeof handRules>, box: DiceBox) {
    super(name, seat, rules, box);
    const { skill, say } = this;
    const dealer = (purpose: string) => {
      const die = rules.hand_die.rolledBy(`${name} ${purpose} die`);
      const improve = rules.hand_roll.rolledBy(`${name} ${purpose}`);
      return () => {
        const roll = die();
        const hand = improve(roll, skill);
        say?.(`${name} rolls ${roll} for a ${purpose}${hand === roll ? "" : `, which counts as ${hand}`}.`);
        return hand;
      };
    };
    this.cheatRolls = rules.cheat_rolls;
    this.deal = dealer("hand");
    this.dealAgain = dealer("second hand");
    this.dealTieBreak = dealer("tie-break");
  }

  /** Puts in the wager and rolls his hand, cheating if he chooses. One who has left does neither. */
  play(hand: number, wager: number): void {
    this.stake = this.seated ? wager : 0;
    this.hand = -Infinity;
    if (!this.seated) return;
    this.decide(hand);
    this.hand = this.deal();
    if (this.cheats > 0) this.stackTheDeck();
  }

  breakTie(cheatOnTies: boolean): void {
    this.hand = this.dealTieBreak();
    if (!cheatOnTies || this.cheats === 0) return;
    this.cheats++;
    this.stackTheDeck();
  }

  private stackTheDeck(): void {
    for (let roll = 1; roll < this.cheatRolls; roll++) this.hand = Math.max(this.hand, this.dealAgain());
  }
}

/** The first of the seats that hold the highest hand. */
export function bestOf(seats: readonly CardPlayer[]): CardPlayer {
  let best = seats[0]!;
  for (const seat of seats) if (seat.hand > best.hand) best = seat;
  return best;
}

export function countHolding(seats: readonly CardPlayer[], hand: number): number {
  let count = 0;
  for (const seat of seats) if (seat.hand === hand) count++;
  return count;
}

export function potOf(seats: readonly CardPlayer[]): number {
  let pot = 0;
  for (const seat of seats) pot += seat.stake;
  return pot;
}
