// A session at any game of chance: hands until the money or the time runs out, or a cheat is caught.
import type { DiceBox } from "../../../chance/dice.ts";
import type { Changing } from "../../../chance/solver.ts";
import { untilStopped } from "../../../model/events.ts";
import { type Objections, type Out, outcome, type Ruling } from "../../../model/model.ts";
import { dollars, oneEach, type Values, whole } from "../../../model/params.ts";
import { cash, tidy } from "../../amounts.ts";
import { asOneMove, ofEach } from "../../one-move.ts";
import type { CheckRules } from "../checks.ts";
import type { NightState } from "./night-events.ts";
import { repay, type Restitution } from "./restitution.ts";
import { isTooDrunk, Seat, seatList, type SeatParams, warnOfIdleCheats } from "./seats.ts";

export const nightRules = {
  onlookers: seatList(0, "Those who don't play, but may spot a cheat"),
  hands: whole({ default: 20, min: 1, max: 10_000, basis: "assumed", scene: true, about: "Hands in a night" }),
  wager: dollars({ default: 5, basis: "assumed", scene: true, about: "What each seat puts in for a hand" }),
};

type NightRules = Values<typeof nightRules> & CheckRules & { restitution: Restitution };

export const nightRulings = {
  short_of_money: {
    basis: "assumed",
    about:
      "A seat that can't cover the wager leaves, and the night ends if it is the player or the house; one that can't cover any other debt pays what it has",
  },
  too_drunk: { basis: "reading", about: "A seat whose skill is drunk down to 0 counts as having none" },
} satisfies Record<string, Ruling>;

export const nightOutcomes = {
  net: outcome.number("What the player ends the night ahead, after any restitution", "$"),
  ahead: outcome.flag("The player ends the night with more than he brought"),
  caught: outcome.flag("The player is caught cheating"),
  hands_played: outcome.number("Hands that the player played", "hands"),
  busted: outcome.flag("The player ends the night unable to cover the wager"),
};

export const nightBetter = { net: "higher", ahead: "higher", busted: "lower" } as const;

export const nightLabels = {
  net: "Net winnings",
  ahead: "The player ends ahead",
  caught: "The player is caught",
  busted: "The player goes broke",
  "player.skill": "Skill",
};

export const otherCaught = outcome.flag("Another seat is caught cheating");

/** `needed` are the seats without which there is no game, by path. */
export function checkNight(rules: NightRules, needed: Record<string, SeatParams>, objections: Objections): void {
  warnOfIdleCheats({ onlookers: rules.onlookers }, "An onlooker plays no hand, so he can't cheat.", objections);
  for (const [path, { bankroll }] of Object.entries(needed)) {
    if (bankroll >= rules.wager) continue;
    objections.warn(
      `${path}.bankroll`,
      `A bankroll of ${cash(bankroll)} can't cover the wager of ${cash(rules.wager)}, so no hand is played.`,
    );
  }
}

export const nightCaveats = {
  check:
    "How often a cheat is caught rests on our reading of a check (a d20 at or under the score) and, unless you set it, on an Observation of 10.",
};

/** `seating` has every seat that plays, by its parameter's name, and `cheats` says which of them may be caught. */
export function nightInPlay(
  rules: NightRules,
  seating: Record<string, SeatParams | SeatParams[]>,
  cheats: (seat: SeatParams) => boolean,
): Record<string, boolean> {
  const seats = oneEach(Object.values(seating).flat());
  const cheating = seats.some(cheats);
  const watches = (held: SeatParams | SeatParams[]) => seats.some((seat) => seat !== held && cheats(seat));
  const watchers = Object.entries({ ...seating, onlookers: rules.onlookers });
  return {
    ...Object.fromEntries(watchers.map(([path, held]) => [`${path}.observation`, watches(held)])),
    check: cheating,
    restitution: cheating,
    short_of_money: seats.some(({ bankroll }) => bankroll < Infinity),
    too_drunk: [...seats, ...oneEach(rules.onlookers)].some((seat) => isTooDrunk(seat, rules)),
  };
}

export interface Game {
  /** The player comes first. */
  seats: readonly Seat[];
  /** The seat that banks the game, if one does. */
  house?: Seat;
  /** What one turn of play is called. */
  turn: "Hand" | "Round";
  /** Plays and pays a hand, and says whether the player won it. */
  playHand(hand: number): boolean;
  /** What a house rule sees of the hand just paid, in a game with no house. */
  result?(): { winner: Seat };
  /** Nobody can cheat, so no losses are ever paid back. */
  honest?: boolean;
  /** Added to a cheat's Gambling check. */
  bonus?: number;
  /** A cheat who fails that check is caught with no need of anyone's eyes. */
  exposedAtOnce?: boolean;
}

export class Night {
  /** Hands that the player won. */
  won = 0;
  /** Whether any seat but the player's was caught. */
  otherCaught = false;
  private played = 0;
  private readonly state: NightState;
  private readonly onHand;
  private readonly onCheat;
  private readonly onSpot;
  private readonly onHandEnd;
  private readonly game: Game;
  private readonly player: Seat;
  private readonly watchers: readonly Seat[];
  private readonly canGoBroke: boolean;
  private readonly rules: NightRules;
  private readonly box: DiceBox;
  /** All that one hand leaves to the next. */
  private readonly standing: readonly Changing[];
  private readonly isCaught: (cheat: Seat, times: number) => boolean;

  constructor(game: Game, rules: NightRules, box: DiceBox) {
    const onlookers = oneEach(rules.onlookers).map((seat, i) => new Seat(`onlooker ${i + 1}`, seat, rules, box));
    this.game = game;
    this.player = game.seats[0]!;
    this.watchers = [...game.seats, ...onlookers];
    this.canGoBroke = game.seats.some((seat) => seat.bankroll < Infinity);
    this.rules = rules;
    this.box = box;
    // What another honest seat is ahead matters only if it can go broke, or a house rule may look.
    const counted = game.seats.filter(
      (seat) => box.when || !game.honest || seat === this.player || seat === game.house || seat.bankroll < Infinity,
    );
    const counting = box.when ? ofEach(game.seats, "timesCheated") : [];
    this.standing = [[this, "won", "played"], ...ofEach(counted, "net", "seated"), ...counting];
    this.state = { hand: 0, seats: game.seats, onlookers, player: this.player };
    this.onHand = box.when?.("hand", this.state);
    this.onCheat = box.when?.("cheat");
    this.onSpot = box.when?.("spot");
    this.onHandEnd = box.when?.("hand_end");
    const watching = { reads: ofEach(game.seats, "seated") };
    this.isCaught = asOneMove(box, "catching a cheat", watching, this.checkCheat.bind(this));
  }

  play(out: Out<typeof nightOutcomes>): void {
    const { game, player } = this;
    const { wager } = this.rules;
    const { say } = this.box;
    for (const seat of game.seats) seat.sitDown();
    this.won = this.played = this.state.hand = 0;
    this.otherCaught = false;
    untilStopped(() => this.playHands());
    say?.("# Afterwards");
    if (player.caught || this.otherCaught) repay(game.seats, this.rules.restitution, say);
    const net = tidy(player.net);
    say?.(
      `The night ends with the player ${net === 0 ? "even" : `${cash(Math.abs(net))} ${net > 0 ? "up" : "down"}`}.`,
    );
    out.net = net;
    out.ahead = net > 0;
    out.caught = player.caught;
    out.hands_played = this.played;
    out.busted = !player.covers(wager);
  }

  private playHands(): void {
    const { game, state } = this;
    const { hands, wager } = this.rules;
    const checkpoint = this.box.loop?.(...this.standing);
    for (let caught = false; this.played < hands && !caught && this.ante(wager);) {
      checkpoint?.();
      state.hand = this.played + 1;
      this.box.say?.(`${game.turn} ${state.hand}`);
      // A rule may take the money that someone needed for the wager.
      if (this.onHand?.({}) && !this.ante(wager)) return;
      const won = game.playHand(++this.played);
      this.won += +won;
      caught = !game.honest && this.catchCheats();
      this.onHandEnd?.(game.result?.() ?? { winner: won ? this.player : game.house });
    }
  }

  /** Sends away those who can't pay, and says whether a game is left. */
  private ante(wager: number): boolean {
    const { seats } = this.game;
    if (!this.canGoBroke) return seats.length > 1;
    let playing = 0;
    for (let i = 0; i < seats.length; i++) {
      const seat = seats[i]!;
      if (seat.seated && !seat.covers(wager)) {
        seat.seated = false;
        this.box.say?.(`${seat.title} can't cover the wager, and leaves.`);
      }
      if (seat.seated) playing++;
    }
    return this.player.seated && playing > 1 && this.game.house?.seated !== false;
  }

  private catchCheats(): boolean {
    const { seats } = this.game;
    let anyone = false;
    for (let i = 0; i < seats.length; i++) {
      const seat = seats[i]!;
      if (seat.cheats === 0) continue;
      seat.timesCheated++;
      this.onCheat?.({ me: seat });
      if (!this.isCaught(seat, seat.cheats)) continue;
      anyone = seat.caught = true;
      if (seat !== this.player) this.otherCaught = true;
    }
    return anyone;
  }

  private checkCheat(cheat: Seat, times: number): boolean {
    let caught = false;
    const checkpoint = this.box.loop?.();
    for (let time = 0; time < times; time++) {
      if (checkpoint) [time, caught] = checkpoint(time, caught);
      if (!cheat.slips(this.game.bonus ?? 0) || !(this.game.exposedAtOnce || this.isSpotted(cheat))) continue;
      this.box.say?.(`${cheat.title} is caught cheating.`);
      caught = true;
    }
    return caught;
  }

  /** Whether anyone still at the table, or watching it, catches a cheat who has slipped. */
  private isSpotted(cheat: Seat): boolean {
    this.box.spend(this.watchers.length, "watching for a cheat");
    let spotted = false;
    // Everyone rolls even once he is seen, which keeps their dice in step with other cases.
    for (const watcher of this.watchers) {
      if (watcher === cheat || !watcher.seated) continue;
      const sees = watcher.spotsCheat();
      if (this.onSpot ? this.onSpot({ me: cheat, watcher, spotted: sees }).spotted : sees) spotted = true;
    }
    return spotted;
  }
}
