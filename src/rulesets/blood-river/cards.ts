import { defineModel, outcome } from "../../model/model.ts";
import { cash, tidy } from "../amounts.ts";
import { cardsInPlay, checkCards, dealerMatters } from "./card-checks.ts";
import { CardPlayer } from "./card-player.ts";
import { cardRules } from "./card-rules.ts";
import { SOURCE } from "./source.ts";

export const cards = defineModel({
  id: "blood-river/cards",
  about: "A game of cards for two, against a man or the Devil",
  source: SOURCE,
  caveat: "The game lists card skills but no rolls for them, so the play of a hand is our stand-in.",
  params: cardRules,
  rulings: {
    poker_face: { basis: "reading", about: "A poker face counts against every roll of the other's, his hand included" },
    both_caught: { basis: "assumed", about: "If both are caught cheating, the hand moves no money" },
    short_of_money: {
      basis: "assumed",
      about:
        "The game ends when either can't cover the stake. A raise is cut to what both have, and a fine to what the cheat has",
    },
    beating_the_devil: { basis: "assumed", about: "The Devil is beaten by ending the game ahead of him" },
  },

  outcomes: () => ({
    ahead: outcome.flag("The player ends with more than he brought: against the Devil, he wins"),
    net: outcome.number("What the player ends the game ahead", "$"),
    winner: outcome.category(["player", "opponent", "even"], "Who ends the game ahead"),
    caught: outcome.flag("The player is caught cheating at least once"),
    opponent_caught: outcome.flag("The opponent is caught cheating at least once"),
    hands_won: outcome.number("Hands that the player wins", "hands"),
    hands_played: outcome.number("Hands that are played", "hands"),
    busted: outcome.flag("The player ends unable to cover the stake"),
    money: outcome.number("What the player leaves with", "$"),
    opponent_money: outcome.number("What the opponent leaves with", "$"),
  }),

  check: checkCards,
  inPlay: cardsInPlay,

  prepare(rules, box) {
    const { say } = box;
    const { hands, stake, first_dealer } = rules;
    const player = new CardPlayer("player", rules, say);
    const opponent = new CardPlayer("opponent", rules, say);
    const cut = first_dealer === "cut" && dealerMatters(rules) ? box.dice("cut") : undefined;

    function collect(winner: CardPlayer, loser: CardPlayer, owed: number): void {
      const paid = Math.min(owed, loser.money);
      winner.money = tidy(winner.money + paid);
      loser.money = tidy(loser.money - paid);
      winner.handsWon++;
      say?.(`${winner.title} wins ${cash(paid)} from ${loser.name}, and has ${cash(winner.money)}.`);
    }

    function betAndShow(lead: CardPlayer, dealer: CardPlayer): void {
      lead.peek(dealer);
      dealer.peek(lead);
      let answer = lead.bet(dealer);
      if (answer === "fold") return collect(lead, dealer, stake);
      if (answer === "check") answer = dealer.bet(lead);
      if (answer === "fold") return collect(dealer, lead, stake);
      const wager = answer === "call" ? Math.min(stake + rules.raise, lead.money, dealer.money) : stake;
      if (lead.cards > dealer.cards) collect(lead, dealer, wager);
      else if (dealer.cards > lead.cards) collect(dealer, lead, wager);
      else say?.("The hands tie.");
    }

    /** Says whether a cheat was caught. */
    function playHand(hand: number, lead: CardPlayer, dealer: CardPlayer): boolean {
      say?.(`Hand ${hand}`);
      dealer.pickUp(hand, true);
      lead.pickUp(hand, false);
      const leadCaught = lead.isCaughtCheating(dealer);
      const dealerCaught = dealer.isCaughtCheating(lead);
      if (leadCaught && dealerCaught) say?.("The hand is thrown in.");
      else if (leadCaught) collect(dealer, lead, stake + rules.caught_fine);
      else if (dealerCaught) collect(lead, dealer, stake + rules.caught_fine);
      else betAndShow(lead, dealer);
      return leadCaught || dealerCaught;
    }

    return (_, out) => {
      player.sitDown();
      opponent.sitDown();
      let playerDeals = cut ? cut.chance(0.5) : first_dealer !== "opponent";
      let played = 0;
      while (played < hands && player.money >= stake && opponent.money >= stake) {
        const caught = playerDeals ? playHand(++played, opponent, player) : playHand(++played, player, opponent);
        if (caught && rules.caught_ends_game) break;
        playerDeals = !playerDeals;
      }
      const net = tidy(player.money - player.bankroll);
      say?.(
        `The game ends with the player ${net === 0 ? "even" : `${cash(Math.abs(net))} ${net > 0 ? "up" : "down"}`}.`,
      );
      out.ahead = net > 0;
      out.net = net;
      out.winner = net > 0 ? "player" : net < 0 ? "opponent" : "even";
      out.caught = player.timesCaught > 0;
      out.opponent_caught = opponent.timesCaught > 0;
      out.hands_won = player.handsWon;
      out.hands_played = played;
      out.busted = player.money < stake;
      out.money = player.money;
      out.opponent_money = opponent.money;
    };
  },
});
