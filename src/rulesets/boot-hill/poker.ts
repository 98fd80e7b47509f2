import { defineModel, outcome } from "../../model/model.ts";
import { choice, dollars, flag, whole, oneEach } from "../../model/params.ts";
import { repay, restitution } from "./restitution.ts";
import { afterDrink, isSpotted, mayCheat, oneSeat, Seat, seatList, tableRules } from "./seats.ts";
import { SOURCE } from "./source.ts";

/** Sums of cents aren't exact in binary, so money is kept to a millionth of a dollar. */
const tidy = (money: number): number => Math.round(money * 1e6) / 1e6;

export const poker = defineModel({
  id: "boot-hill/poker",
  about: "A night of poker, honest or not",
  source: SOURCE,
  params: {
    player: oneSeat("The seat that the outcomes are about"),
    opponents: seatList(3, "The other seats"),
    onlookers: seatList(0, "Those who don't play, but may spot a cheat"),
    hands: whole({ default: 20, min: 1, max: 10_000, basis: "assumed", scene: true, about: "Hands in a night" }),
    wager: dollars({ default: 5, basis: "assumed", scene: true, about: "What each seat puts in for a hand" }),
    ...tableRules,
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
    restitution,
  },
  rulings: {
    short_of_money: {
      basis: "assumed",
      about:
        "A seat that can't cover the wager leaves, and the night ends if it is the player; one that can't cover a doubling or restitution pays what it has",
    },
    too_drunk: { basis: "reading", about: "A seat whose skill is drunk down to 0 counts as having none" },
  },

  outcomes: () => ({
    net: outcome.number("What the player ends the night ahead, after any restitution", "$"),
    ahead: outcome.flag("The player ends the night with more than he brought"),
    caught: outcome.flag("The player is caught cheating"),
    other_caught: outcome.flag("Another seat is caught cheating"),
    hands_played: outcome.number("Hands that the player played", "hands"),
    pots_won: outcome.number("Pots that the player won", "pots"),
    busted: outcome.flag("The player ends the night unable to cover the wager"),
  }),

  check(table, objections) {
    const { player, opponents, onlookers } = table;
    if (oneEach(opponents).length === 0) objections.refuse("opponents", "Poker needs at least one opponent.");
    const seats = [["player", player] as const, ...opponents.map((seat, i) => [`opponents.${i + 1}`, seat] as const)];
    for (const [path, seat] of seats) {
      if (seat.cheat.fixed === false || mayCheat(seat, table)) continue;
      objections.warn(`${path}.cheat`, `Only a seat with skill can cheat. Where ${path} has none, it plays honestly.`);
    }
    for (const [i, { cheat }] of onlookers.entries()) {
      if (cheat.fixed !== false)
        objections.warn(`onlookers.${i + 1}.cheat`, "An onlooker plays no hand, so he can't cheat.");
    }
  },

  inPlay(table) {
    const seats = oneEach([table.player, ...table.opponents]);
    const cheating = seats.some((seat) => mayCheat(seat, table));
    const everyone = [...seats, ...oneEach(table.onlookers)];
    return {
      check: cheating,
      cheat_on_ties: cheating,
      restitution: cheating,
      short_of_money: seats.some(({ bankroll }) => bankroll < Infinity),
      too_drunk: everyone.some((seat) => seat.skill > 0 && afterDrink(seat.skill, seat, table) === 0),
    };
  },

  prepare(table, box) {
    const { hands, wager, tie_stakes, cheat_on_ties } = table;
    const player = new Seat("player", table.player, table);
    const seats = [player, ...oneEach(table.opponents).map((seat, i) => new Seat(`opponent ${i + 1}`, seat, table))];
    const onlookers = oneEach(table.onlookers).map((seat, i) => new Seat(`onlooker ${i + 1}`, seat, table));
    const watchers = [...seats, ...onlookers];
    const everyoneRolls = table.tie_rollers === "everyone";
    const coversWager = (seat: Seat) => seat.money >= wager - 1e-9;

    /** Sends away those who can't pay, and says whether a game is left. */
    function ante(): boolean {
      let playing = 0;
      for (const seat of seats) {
        seat.seated &&= coversWager(seat);
        if (seat.seated) playing++;
      }
      return player.seated && playing > 1;
    }

    /** Doubles and rolls again until one seat is on top. A seat that is out of the hand holds -Infinity. */
    function showdown(): Seat {
      for (;;) {
        box.spend(seats.length, "playing a hand of poker, or breaking its ties");
        let best = player;
        let tied = 0;
        for (const seat of seats) if (seat.hand > best.hand) best = seat;
        const top = best.hand;
        for (const seat of seats) if (seat.hand === top) tied++;
        if (tied === 1) return best;
        for (const seat of seats) {
          const onTop = seat.hand === top;
          if (onTop) seat.stake = Math.min(seat.stake * tie_stakes, seat.money);
          if (onTop || (everyoneRolls && seat.seated)) seat.breakTie(cheat_on_ties);
          else seat.hand = -Infinity;
        }
      }
    }

    function playHand(hand: number): Seat {
      for (const seat of seats) {
        seat.stake = seat.seated ? wager : 0;
        seat.hand = -Infinity;
        if (seat.seated) seat.play(hand);
      }
      const winner = showdown();
      let pot = 0;
      for (const seat of seats) pot += seat.stake;
      for (const seat of seats) seat.net = tidy(seat.net - seat.stake + (seat === winner ? pot : 0));
      return winner;
    }

    function catchCheats(): boolean {
      let anyone = false;
      for (const seat of seats) {
        if (!seat.seated) continue;
        for (let i = 0; i < seat.cheats; i++) {
          if (seat.slips() && isSpotted(seat, watchers)) anyone = seat.caught = true;
        }
      }
      return anyone;
    }

    return (_, out) => {
      for (const seat of seats) seat.sitDown();
      let [played, won, caught] = [0, 0, false];
      while (played < hands && !caught && ante()) {
        if (playHand(++played) === player) won++;
        caught = catchCheats();
      }
      if (caught) repay(seats, table.restitution);
      const net = tidy(player.net);
      out.net = net;
      out.ahead = net > 0;
      out.caught = player.caught;
      out.other_caught = caught && seats.some((seat) => seat !== player && seat.caught);
      out.hands_played = played;
      out.pots_won = won;
      out.busted = !coversWager(player);
    };
  },
});
