import { testDeclaration } from "../../support/declarations.js";

const drunkCheat = { skill: 9, cheat: "hand > 2", drinks: 7, bankroll: 40 };

testDeclaration("boot-hill/court", {
  settings: [{ lawyer_fee: 700, purse: 20 }, { lawyer_fee: 200, crime: "vagrancy" }, {}],
});

testDeclaration("boot-hill/poker", {
  settings: [{ player: drunkCheat, opponents: [drunkCheat, {}], onlookers: { skill: 5, drinks: 3 } }],
  // A seat is one player, and an onlooker neither bets nor cheats.
  fixed: ["player.count", "onlookers.bankroll", "onlookers.cheat"],
});
