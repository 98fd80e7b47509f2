import type { Say } from "../../chance/dice.ts";
import { tidy } from "../amounts.ts";
import { skillRows, type Talents } from "./build.ts";
import type { CardRules, SeatName } from "./card-rules.ts";
import { sumOf } from "./skills.ts";

const isDevil = (seat: SeatName, rules: CardRules) => seat === "opponent" && rules.devil;

function talentsOf(seat: SeatName, rules: CardRules): Talents {
  const { skills, traits } = rules[seat];
  return { skills: isDevil(seat, rules) ? [...skills, ...rules.devil_skills] : skills, traits };
}

/** What a seat's skills and tactics come to. */
export function craftOf(seat: SeatName, rules: CardRules) {
  const skills = skillRows(talentsOf(seat, rules), rules);
  const foeSkills = skillRows(talentsOf(seat === "player" ? "opponent" : "player", rules), rules);
  const can = (special: string) => skills.some((skill) => skill.special === special);
  return {
    can,
    cheats: can("cheat") && rules[seat].cheat?.fixed !== false,
    bluffs: can("bluff") && rules[seat].bluff?.fixed !== false,
    peeks: can("peek"),
    /** On every roll. */
    bonus: sumOf(foeSkills, "foe") + (isDevil(seat, rules) ? rules.devil_bonus : 0),
    cheat: sumOf(skills, "cheat"),
    dealing: sumOf(skills, "dealing"),
    spot: sumOf(skills, "spot"),
    foe: sumOf(skills, "foe"),
  };
}

export type Craft = ReturnType<typeof craftOf>;

/** One seat at the card table, with dice of its own for each purpose. */
export class CardPlayer {
  money = 0;
  /** What his hand is worth. */
  cards = 0;
  handsWon = 0;
  timesCaught = 0;
  private hand = 0;
  private dealing = false;
  private hasSeen = false;

  /** To start a sentence with, and within one. */
  readonly title: string;
  readonly name: string;
  readonly bankroll: number;
  private readonly weakHand: number;
  private readonly craft: Craft;
  private readonly say: Say | undefined;
  private readonly roll;

  constructor(seat: SeatName, rules: CardRules, say: Say | undefined) {
    const { bankroll, cheat, bluff } = rules[seat];
    const who = isDevil(seat, rules) ? "Devil" : seat;
    this.title = `The ${who}`;
    this.name = `the ${who}`;
    this.bankroll = bankroll;
    this.weakHand = rules.weak_hand;
    this.craft = craftOf(seat, rules);
    this.say = say;
    this.roll = {
      wantsToCheat: cheat?.rolledBy(`${seat} cheats`),
      wantsToBluff: bluff?.rolledBy(`${seat} bluffs`),
      hand: rules.hand_roll.rolledBy(`${seat} hand`),
      cheat: rules.cheat_roll.rolledBy(`${seat} cheat`),
      gain: rules.cheat_gain.rolledBy(`${seat} cheat gain`),
      spot: rules.spot_roll.rolledBy(`${seat} spot`),
      peek: rules.peek_roll.rolledBy(`${seat} peek`),
      guard: rules.spot_roll.rolledBy(`${seat} guard`),
      bluff: rules.bluff_roll.rolledBy(`${seat} bluff`),
      nerve: rules.nerve_roll.rolledBy(`${seat} nerve`),
    };
  }

  sitDown(): void {
    this.money = this.bankroll;
    this.handsWon = this.timesCaught = 0;
  }

  pickUp(hand: number, dealing: boolean): void {
    this.hand = hand;
    this.dealing = dealing;
    this.hasSeen = false;
    this.cards = this.roll.hand(this.craft.bonus);
    this.say?.(`${this.title} ${dealing ? "deals, and " : ""}holds ${this.cards}.`);
  }

  /** Cheats if he can and wants to, and says whether he is caught. */
  isCaughtCheating(foe: CardPlayer): boolean {
    const { craft, roll } = this;
    if (!craft.cheats || !this.wants(roll.wantsToCheat)) return false;
    const cheat = roll.cheat(craft.bonus + craft.cheat + (this.dealing ? craft.dealing : 0));
    const spot = foe.roll.spot(foe.craft.bonus + foe.craft.spot);
    const caught = spot > cheat;
    if (caught) this.timesCaught++;
    else this.cards += roll.gain();
    this.say?.(
      `${this.title} cheats: ${cheat} against ${spot} to spot it. ${caught ? "He is caught" : `He now holds ${this.cards}`}.`,
    );
    return caught;
  }

  peek(foe: CardPlayer): void {
    if (!this.craft.peeks) return;
    const peek = this.roll.peek(this.craft.bonus);
    const spot = foe.roll.guard(foe.craft.bonus + foe.craft.spot);
    this.hasSeen = peek >= spot;
    this.say?.(`${this.title} peeks: ${peek} against ${spot}. He sees ${this.hasSeen ? "the hand" : "nothing"}.`);
  }

  /** Bets if he has reason to, and gives the other's answer. */
  bet(foe: CardPlayer): "check" | "call" | "fold" {
    const sure = this.hasSeen && this.cards > foe.cards;
    if (!sure && !(this.craft.bluffs && this.wants(this.roll.wantsToBluff))) return "check";
    this.say?.(`${this.title} ${sure ? "bets on what he saw" : "bluffs"}.`);
    const folds = foe.hasSeen ? foe.cards < this.cards : !sure && this.scares(foe);
    this.say?.(`${foe.title}${foe.hasSeen ? ", who has seen his hand," : ""} ${folds ? "folds" : "calls"}.`);
    return folds ? "fold" : "call";
  }

  private scares(foe: CardPlayer): boolean {
    const bluff = this.roll.bluff(this.craft.bonus);
    const nerve = foe.roll.nerve(foe.craft.bonus);
    this.say?.(`His bluff is ${bluff}, against a nerve of ${nerve}.`);
    return bluff > nerve;
  }

  private wants(tactic: typeof this.roll.wantsToCheat): boolean {
    if (!tactic) return this.cards <= this.weakHand;
    return tactic(this.cards, this.hand, tidy(this.money - this.bankroll), this.dealing);
  }
}
