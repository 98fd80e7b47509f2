// Who sits at a gambling table, and the rolls that every game of chance shares.
import { dollars, group, hook, list, see, UNLIMITED, type Values, whole } from "../../model/params.ts";

const MOST_SEATS = 100;

function seatFields(most: number) {
  return {
    count: whole({ default: 1, min: most === 1 ? 1 : 0, max: most, about: "How many such seats there are" }),
    skill: whole({ default: 0, min: 0, about: "Gambling skill; 0 means none" }),
    observation: whole({ default: 10, min: 0, about: "Observation score; 10 is average" }),
    drinks: whole({ default: 0, min: 0, about: "Drinks taken" }),
    bankroll: dollars({ default: UNLIMITED, about: "Money to play with" }),
    cheat: hook({
      default: "false",
      gives: "flag",
      sees: [
        see.number("hand", "this hand's number, from 1"),
        see.number("net", "what the seat is ahead before this hand's wager"),
      ],
      about: "Whether to cheat this hand. Only a seat with skill can",
    }),
  };
}

export type SeatParams = Values<ReturnType<typeof seatFields>>;

export function oneSeat(about: string) {
  return group(seatFields(1), { basis: "printed", about });
}

export function seatList(seats: number, about: string) {
  const seat = group(seatFields(MOST_SEATS), { about: "A seat" });
  const separate = Array.from({ length: seats }, () => ({}));
  return list(seat, { default: separate, noun: "seat", max: MOST_SEATS, basis: "printed", about });
}

export const tableRules = {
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
  check: hook({
    default: "d20 <= score",
    gives: "flag",
    sees: [see.number("score", "the skill or Observation being checked, after drink")],
    basis: "reading",
    about: "Whether a check succeeds; the gambling rules don't define one",
  }),
  drinks_per_penalty: whole({
    default: 3,
    min: 1,
    basis: "printed",
    about: "Each full this many drinks take 1 from skill and Observation",
  }),
};

export type TableRules = Values<typeof tableRules>;

export function afterDrink(score: number, { drinks }: SeatParams, rules: TableRules): number {
  return Math.max(0, score - Math.floor(drinks / rules.drinks_per_penalty));
}

export function mayCheat(seat: SeatParams, rules: TableRules): boolean {
  return seat.cheat.fixed !== false && afterDrink(seat.skill, seat, rules) > 0;
}

/** Someone at or near the table, with dice of his own for each purpose. */
export class Seat {
  /** What he is ahead tonight. */
  net = 0;
  /** What he has in the pot. */
  stake = 0;
  hand = 0;
  seated = true;
  caught = false;
  /** How often he cheated this hand: each time needs a check. */
  cheats = 0;
  readonly bankroll: number;
  private readonly skill: number;
  private readonly observation: number;
  private readonly rules: TableRules;
  private readonly wantsToCheat: ((hand: number, net: number) => boolean) | undefined;
  private readonly deal: () => number;
  private readonly dealAgain: () => number;
  private readonly dealTieBreak: () => number;
  private readonly checkSleight: (score: number) => boolean;
  private readonly checkEyes: (score: number) => boolean;
  private readonly checkCardSense: (score: number) => boolean;

  constructor(name: string, seat: SeatParams, rules: TableRules) {
    const skill = afterDrink(seat.skill, seat, rules);
    const dealer = (purpose: string) => {
      const die = rules.hand_die.rolledBy(`${name} ${purpose} die`);
      const improve = rules.hand_roll.rolledBy(`${name} ${purpose}`);
      return () => improve(die(), skill);
    };
    this.bankroll = seat.bankroll;
    this.skill = skill;
    this.observation = afterDrink(seat.observation, seat, rules);
    this.rules = rules;
    this.wantsToCheat = mayCheat(seat, rules) ? seat.cheat.rolledBy(`${name} cheat`) : undefined;
    this.deal = dealer("hand");
    this.dealAgain = dealer("second hand");
    this.dealTieBreak = dealer("tie-break");
    this.checkSleight = rules.check.rolledBy(`${name} sleight`);
    this.checkEyes = rules.check.rolledBy(`${name} eyes`);
    this.checkCardSense = rules.check.rolledBy(`${name} card sense`);
  }

  sitDown(): void {
    this.net = 0;
    this.seated = true;
    this.caught = false;
  }

  get money(): number {
    return this.bankroll + this.net;
  }

  /** Rolls his hand, cheating if he chooses. His `net` doesn't yet count the wager. */
  play(hand: number): void {
    this.cheats = this.wantsToCheat?.(hand, this.net) ? 1 : 0;
    this.hand = this.deal();
    if (this.cheats > 0) this.stackTheDeck();
  }

  breakTie(cheatOnTies: boolean): void {
    this.hand = this.dealTieBreak();
    if (!cheatOnTies || this.cheats === 0) return;
    this.cheats++;
    this.stackTheDeck();
  }

  /** Whether his cheating could be seen: a failed Gambling check. */
  slips(): boolean {
    return !this.checkSleight(this.skill);
  }

  spotsCheat(): boolean {
    const sees = this.checkEyes(this.observation);
    return (this.skill > 0 && this.checkCardSense(this.skill)) || sees;
  }

  private stackTheDeck(): void {
    for (let roll = 1; roll < this.rules.cheat_rolls; roll++) this.hand = Math.max(this.hand, this.dealAgain());
  }
}

/** Whether anyone still at the table, or watching it, catches a cheat who has slipped. */
export function isSpotted(cheat: Seat, watchers: readonly Seat[]): boolean {
  let spotted = false;
  // Everyone rolls even once he is seen, which keeps their dice in step with other cases.
  for (const watcher of watchers) if (watcher !== cheat && watcher.seated && watcher.spotsCheat()) spotted = true;
  return spotted;
}
