import { testDeclaration } from "../../support/declarations.js";

const drunkCheat = { skill: 9, cheat: "hand > 2", drinks: 7, bankroll: 40 };
const onlookers = { skill: 5, drinks: 3 };
// A seat is one player, and an onlooker neither bets nor cheats.
const idle = ["player.count", "onlookers.bankroll", "onlookers.cheat"];

const hearings = [
  { lawyer_fee: 700, purse: 20 },
  { lawyer_fee: 200, crime: "vagrancy", clean_money: 100 },
  { leniency_for: "dead-drunk" },
];
testDeclaration("boot-hill/court", { settings: [...hearings, {}] });

testDeclaration("boot-hill/poker", {
  settings: [{ player: drunkCheat, opponents: [drunkCheat, {}], onlookers }],
  fixed: idle,
});

testDeclaration("boot-hill/faro", {
  settings: [{ player: drunkCheat, dealer: drunkCheat, other_players: [drunkCheat], onlookers }],
  fixed: [...idle, "dealer.count"],
});

testDeclaration("boot-hill/monte", {
  settings: [{ player: { drinks: 7, bankroll: 40 }, opponents: { skill: 5, bankroll: 40 }, onlookers }],
  // Monte is a trick every round, and its player watches nobody.
  fixed: [...idle, "player.cheat", "player.observation", "opponents.cheat"],
});

const crooked = { house: drunkCheat, player: { skill: 5 }, onlookers };
testDeclaration("boot-hill/house-game", {
  settings: [crooked, { game: "keno" }],
  // Only the house may cheat, so it has nobody to watch.
  fixed: [...idle, "house.count", "player.cheat", "house.observation"],
});

testDeclaration("boot-hill/drink", { settings: [{}, { ability: "strength", drinks: 30 }] });

const spokenFor = { advocates: 3 };
testDeclaration("boot-hill/vigilantes", {
  settings: [spokenFor, { fate_roll: 'd20 + 5 * (accusation == "arson")', accusation: "theft" }],
});

const chases = [
  { wait_hours: 2, warned_by: "rider", stretches: [{ ground: "rock", hexes: 3 }] },
  { posse_rides_hard: "hour > 1", warned_by: "telegraph" },
];
testDeclaration("boot-hill/posse", { settings: chases });

const robberies = [
  { murder: "chance(50%)", prominent_victim: true, other_crimes: 1 },
  { target: "freight-wagon", cargo_value: 10_000 },
  { target: "cattle" },
  { target: "stage" },
];
testDeclaration("boot-hill/robbery", { settings: [...robberies, { brought_in: "dead" }] });

testDeclaration("boot-hill/travel", {
  settings: [
    { miles: 500, cargo: 500, station_hours: 1 },
    { mode: "mule-train", cargo: 50_000, terrain: "mountains" },
    { mode: "railroad" },
  ],
  values: { "modes.most_load": [{ "modes.mule-train.most_load": 9000 }] },
  legality: /level ground only/,
});

testDeclaration("boot-hill/outlaw", {
  settings: [
    ...chases,
    ...robberies,
    { ...robberies[0], role: "member", lawyer_fee: 700, clean_money: 700 },
    { target: "citizen", murder: true, clean_money: 20, lawyer_fee: 0 },
    { lawyer_fee: 300, clean_money: 100, ...spokenFor },
    { leniency_for: "dead-drunk" },
  ],
});
