// Rolling a hand of cards, as poker and faro both do.
import type { DiceBox, Say } from "../../../chance/dice.ts";
import { asOneRoll } from "../../../chance/solver.ts";
import { hook, see, type Values, whole } from "../../../model/params.ts";
import { added, seeActor } from "../../live-state.ts";
import { sumInWords } from "../../reckoning.ts";
import type { CheckRules } from "../checks.ts";
import { SEAT } from "./night-events.ts";
import { Seat, type SeatParams } from "./seats.ts";

const me = added(seeActor<object>("me", "the seat that rolls", SEAT));

export const handRules = {
  hand_die: hook({
    default: "d20",
    gives: "number",
    sees: [me],
    basis: "printed",
    about: "The die that hand_roll starts from",
  }),
  hand_roll: hook({
    default: "if roll < skill then roll + ceil((skill - roll) / 2) else roll",
    gives: "number",
    sees: [see.number("roll", "what hand_die gave"), see.number("skill", "the seat's Gambling, after drink"), me],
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

type HandRules = Values<typeof handRules>;

/** A seat's dice for one purpose, such as his tie-breaks. */
class HandDice {
  private readonly seat: Seat;
  private readonly purpose: string;
  private readonly die;
  private readonly improve;
  private readonly say: Say | undefined;

  constructor(seat: Seat, purpose: string, rules: HandRules, say: Say | undefined) {
    this.seat = seat;
    this.purpose = purpose;
    this.die = rules.hand_die.rolledBy(`${seat.name} ${purpose} die`);
    this.improve = rules.hand_roll.rolledBy(`${seat.name} ${purpose}`);
    this.say = say;
  }

  roll(): number {
    const { seat } = this;
    const { skill } = seat;
    const roll = this.die(seat);
    const hand = this.improve(roll, skill, seat);
    this.say?.(this.inWords(roll, hand));
    return hand;
  }

  private inWords(roll: number, hand: number): string {
    const { title, skill } = this.seat;
    const bySkill = skill > 0 && hand > roll ? hand - roll : 0;
    return `${title} rolls for a ${this.purpose}: ${sumInWords(roll, [[bySkill, "skill"]], hand)}.`;
  }
}

export class CardPlayer extends Seat {
  /** What he has in the pot. */
  stake = 0;
  /** The last that he rolled. */
  hand = 0;
  /** 1 from when he rolls until his hand is beaten. A flag would cost a branch that can't be predicted. */
  wins = 0;
  private readonly handDice: Pick<HandDice, "roll">;
  private readonly tieDice: Pick<HandDice, "roll">;
  private readonly stackTheDeck: (tieBreak: boolean) => number;

  constructor(name: string, seat: SeatParams, rules: CheckRules & HandRules, box: DiceBox) {
    super(name, seat, rules, box);
    const diceFor = (purpose: string) => {
      const dice = new HandDice(this, purpose, rules, box.say);
      // Sampling calls the dice directly, as a closure around them makes poker a fifth slower.
      return box.solver ? { roll: asOneRoll(box, `${name}'s ${purpose}`, () => dice.roll()) } : dice;
    };
    const secondDice = diceFor("second hand");
    this.handDice = diceFor("hand");
    this.tieDice = diceFor("tie-break");
    this.stackTheDeck = asOneRoll(box, `${name}'s best hand`, (tieBreak: boolean) => {
      let best = (tieBreak ? this.tieDice : this.handDice).roll();
      for (let roll = 1; roll < rules.cheat_rolls; roll++) best = Math.max(best, secondDice.roll());
      return best;
    });
  }

  /** Puts in the wager and rolls his hand. One who has left does neither. */
  pickUp(wager: number): void {
    if (!this.seated) {
      this.stake = this.wins = 0;
      return;
    }
    this.stake = wager;
    this.wins = 1;
    this.hand = this.cheats > 0 ? this.stackTheDeck(false) : this.handDice.roll();
  }

  breakTie(cheatOnTies: boolean): void {
    const cheating = cheatOnTies && this.cheats > 0;
    if (cheating) this.cheats++;
    this.wins = 1;
    this.hand = cheating ? this.stackTheDeck(true) : this.tieDice.roll();
  }
}

/** Rolls every seat's hand, and gives the highest. The first seat is the player's, who never sits a hand out. */
export function dealTo(seats: readonly CardPlayer[], wager: number): number {
  let best = 0;
  for (let i = 0; i < seats.length; i++) {
    const seat = seats[i]!;
    seat.pickUp(wager);
    // By arithmetic, as a processor can't predict which hand is the higher.
    best += (i - best) * (seat.wins & +(seat.hand > seats[best]!.hand));
  }
  return seats[best]!.hand;
}

/** Leaves only the seats that hold `top` as winners, and gives how many there are. */
export function showHands(seats: readonly CardPlayer[], top: number): number {
  let winners = 0;
  for (let i = 0; i < seats.length; i++) {
    const seat = seats[i]!;
    seat.wins &= +(seat.hand === top);
    winners += seat.wins;
  }
  return winners;
}

export function potOf(seats: readonly CardPlayer[]): number {
  let pot = 0;
  for (let i = 0; i < seats.length; i++) pot += seats[i]!.stake;
  return pot;
}
