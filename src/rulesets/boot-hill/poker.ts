import { live } from "../../model/events.ts";
import { defineModel, outcome } from "../../model/model.ts";
import { oneEach } from "../../model/params.ts";
import { checkRules } from "./checks.ts";
import { CardPlayer, handRules } from "./gambling/hands.ts";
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
import { PokerGame, tieRules } from "./gambling/poker-game.ts";
import { restitution } from "./gambling/restitution.ts";
import { mayCheat, oneSeat, seatList, warnOfUnskilledCheats } from "./gambling/seats.ts";
import { SOURCE } from "./source.ts";

export const poker = defineModel({
  id: "boot-hill/poker",
  about: "A night of poker, honest or not",
  source: SOURCE,
  caveats: nightCaveats,
  params: {
    player: oneSeat("The seat that the outcomes are about"),
    opponents: seatList(3, "The other seats: unless set, three with no skill"),
    ...nightRules,
    ...handRules,
    ...checkRules,
    ...tieRules,
    restitution,
  },
  rulings: nightRulings,
  better: { ...nightBetter, caught: "lower" },
  labels: { ...nightLabels, other_caught: "Another cheat is caught" },

  outcomes() {
    const { net, ahead, caught, hands_played, busted } = nightOutcomes;
    const pots_won = outcome.number("Pots that the player won", "pots");
    return { net, ahead, caught, other_caught: otherCaught, hands_played, pots_won, busted };
  },

  events: nightEvents({ result: { pot: live.number("What was in the pot") } }),

  check(table, objections) {
    const { player, opponents } = table;
    if (oneEach(opponents).length === 0) objections.refuse("opponents", "Poker needs at least one opponent.");
    warnOfUnskilledCheats({ player, opponents }, table, objections);
    checkNight(table, { player }, objections);
  },

  inPlay(table) {
    const { player, opponents } = table;
    const night = nightInPlay(table, { player, opponents }, (seat) => mayCheat(seat, table));
    return { ...night, cheat_on_ties: night.check!, tie_rollers: oneEach(opponents).length > 1 };
  },

  prepare(table, box) {
    const player = new CardPlayer("player", table.player, table, box);
    const opponents = oneEach(table.opponents).map((seat, i) => new CardPlayer(`opponent ${i + 1}`, seat, table, box));
    const night = new Night(new PokerGame([player, ...opponents], table, box), table, box);
    return (_, out) => {
      night.play(out);
      out.other_caught = night.otherCaught;
      out.pots_won = night.won;
    };
  },
});
