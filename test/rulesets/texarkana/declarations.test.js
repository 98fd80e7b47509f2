import { testDeclaration } from "../../support/declarations.js";
import { EVENING, FREE_FOR_ALL, SHOOTOUT } from "./table.js";

const houseRules = { trump_rule: "bonus", luck_allowed: true, allies: 1, allies_help: true, grit: 4 };
const harsh = { loser_fate: "captured" };
const legality = /Only pistols/;

testDeclaration(SHOOTOUT, { settings: [{}, { ...houseRules, woe: 1 }, harsh, { grit: 4 }], legality });

testDeclaration(FREE_FOR_ALL, { settings: [{}, { ...houseRules, woe: 1 }, { weapon: "axe" }] });

testDeclaration(EVENING, { settings: [{}, houseRules, harsh], legality });
