import { defineModel, outcome } from "../../model/model.ts";
import { choice, oneEach } from "../../model/params.ts";
import { cash, tidy } from "../amounts.ts";
import { asOneMove, ofEach } from "../one-move.ts";
import { checkRules } from "./checks.ts";
import { CardPlayer, dealTo, handRules, potOf, showHands } from "./gambling/hands.ts";
import {
  checkNight,
  Night,
  nightBetter,
  nightCaveats,
  nightInPlay,
  nightLabels,
  nightOutcomes,
  nightRules,
  nightRulings,
  otherCaught,
} from "./gambling/night.ts";
import { nightEvents } from "./gambling/night-events.ts";
import { restitution } from "./gambling/restitution.ts";
import { mayCheat, oneSeat, seatList, warnOfUnskilledCheats } from "./gambling/seats.ts";
import { SOURCE } from "./source.ts";

export const faro = defineModel({
  id: "boot-hill/faro",
  about: "A night of faro, where the house takes ties",
  source: SOURCE,
  caveats: nightCaveats,
  params: {
    player: oneSeat("The seat that the outcomes are about"),
    dealer: oneSeat("Who deals for the house. His bankroll is the house's"),
    other_players: seatList(0, "Further players against the house"),
    ...nightRules,
    ...handRules,
    ...checkRules,
    house_stakes: choice(["each-player", "one-wager"], {
      default: "each-player",
      basis: "reading",
      about: "The house stakes a wager against each player, or one wager in all",
    }),
    restitution,
  },
  rulings: {
    ...nightRulings,
    one_pot: {
      basis: "assumed",
      about:
        "Where the house stakes one wager, all wagers make one pot for the best hand; players who tie above the dealer share it",
    },
  },
  better: { ...nightBetter, caught: "lower" },
  labels: {
    ...nightLabels,
    other_caught: "Another cheat is caught",
    house_net: "House's winnings",
    "dealer.skill": "Dealer's skill",
  },

  outcomes: () => ({
    ...nightOutcomes,
    other_caught: otherCaught,
    hands_won: outcome.number("Hands that the player won", "hands"),
    house_net: outcome.number("What the house ends the night ahead, after any restitution", "$"),
  }),

  events: nightEvents(),

  check(table, objections) {
    const { player, dealer, other_players } = table;
    warnOfUnskilledCheats({ player, dealer, other_players }, table, objections);
    checkNight(table, { player, dealer }, objections);
    if (table.house_stakes === "one-wager" && oneEach(other_players).length === 0) {
      objections.warn("house_stakes", "Against one player the house stakes one wager either way. Add other_players.");
    }
  },

  inPlay(table) {
    const { player, dealer, other_players } = table;
    const several = oneEach(other_players).length > 0;
    return {
      ...nightInPlay(table, { player, dealer, other_players }, (seat) => mayCheat(seat, table)),
      house_stakes: several,
      one_pot: several && table.house_stakes === "one-wager",
    };
  },

  prepare(table, box) {
    const { say } = box;
    const { wager } = table;
    const player = new CardPlayer("player", table.player, table, box);
    const dealer = new CardPlayer("dealer", table.dealer, table, box);
    const others = oneEach(table.other_players).map(
      (one, i) => new CardPlayer(`other player ${i + 1}`, one, table, box),
    );
    const players = [player, ...others];
    const seats = [...players, dealer];
    const cheats = seats.filter((seat) => seat.canCheat);

    /** This and `findBestHand` deal, mark the winners, and give how many there are. */
    function compareEach(): number {
      let winners = 0;
      for (let i = 0; i < players.length; i++) players[i]!.pickUp(wager);
      dealer.pickUp(wager);
      for (let i = 0; i < players.length; i++) {
        const seat = players[i]!;
        seat.wins &= +(seat.hand > dealer.hand);
        winners += seat.wins;
      }
      return winners;
    }

    function findBestHand(): number {
      const winners = showHands(seats, dealTo(seats, wager));
      if (!dealer.wins) return winners;
      for (const seat of players) seat.wins = 0;
      return 1;
    }

    /** The house collects before it pays, and if it is still short the winners share what it has. */
    function settleEach(winners: number): void {
      for (const seat of players) {
        if (seat.wins || !seat.seated) continue;
        seat.pay(dealer, wager);
        say?.(`${seat.title}'s ${seat.hand} doesn't beat the dealer's ${dealer.hand}, and loses ${cash(wager)}.`);
      }
      if (winners === 0) return;
      const each = Math.min(wager, dealer.money / winners);
      for (const seat of players) {
        if (!seat.wins) continue;
        dealer.pay(seat, each);
        say?.(`${seat.title}'s ${seat.hand} beats the dealer's ${dealer.hand}, and wins ${cash(each)}.`);
      }
    }

    function settlePot(winners: number): void {
      const share = potOf(seats) / winners;
      for (const seat of seats) {
        if (say && seat.wins) say(`${seat.title} takes ${cash(share)} from the pot with ${seat.hand}.`);
        seat.gain((seat.wins ? share : 0) - seat.stake);
      }
    }

    const onePot = table.house_stakes === "one-wager";
    const dealing = { reads: ofEach(seats, "seated", "cheats"), sets: ofEach(seats, "stake", "wins") };
    const deal = asOneMove(box, "the deal", dealing, onePot ? findBestHand : compareEach);
    const settle = onePot ? settlePot : settleEach;
    function playHand(hand: number): boolean {
      box.spend(seats.length, "playing faro");
      for (let i = 0; i < cheats.length; i++) cheats[i]!.decide(hand);
      settle(deal());
      return player.wins > 0;
    }

    const night = new Night({ seats, house: dealer, turn: "Hand", playHand, honest: cheats.length === 0 }, table, box);
    return (_, out) => {
      night.play(out);
      out.other_caught = night.otherCaught;
      out.hands_won = night.won;
      out.house_net = tidy(dealer.net);
    };
  },
});
