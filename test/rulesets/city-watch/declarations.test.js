import { testDeclaration } from "../../support/declarations.js";

const HIRING = { "defense.barrister_fee": 400 };
const hearings = [
  { ...HIRING, bribe: 100, messenger: "guard", guild_member: true, reprieve_chances: 1 },
  { defense: { barrister_fee: 500, wealthy: true, witnesses: 0, evidence: true }, "government.wealthy": true },
  { ...HIRING, judge_at_risk: true, "defense.wealthy": true },
  { morals: "good", assets: 20, crime: "fencing", debt_charge: 0.5 },
  { ...HIRING, morals: "evil" },
  { morals: "evil", ruler_ally: true },
  { crime: "debt" },
  { crime: "insolence" },
];

const street = { suspects: { count: 3, level: 5, hp: 24 } };
const streets = [
  street,
  { tactic: "submit", prisoner_tactic: "run", bend_bars: true, suspects: { count: 3, strength: 18, dexterity: 17 } },
  { suspects: [{ count: 2, level: 1 }, { count: 3 }], starts_in_contact: true, risk_friends: true },
  { suspects: { count: 3, level: 8, class: "thief" } },
  { ...street, order: "chaotic" },
];
const streetValues = { "suspects.spells": [["sleep"]] };

testDeclaration("city-watch/court", {
  settings: hearings,
  // Order shapes the arrest. It is accepted, with a warning, so that one city can be set for all three models.
  fixed: ["order"],
});

// Likewise morals shape the trial.
testDeclaration("city-watch/arrest", { settings: streets, values: streetValues, fixed: ["morals"], trials: 60 });

testDeclaration("city-watch/case", {
  settings: [
    ...hearings.map((set) => ({ ...set, tactic: "submit" })),
    ...streets,
    { ...street, crime: "brawling" },
    { tactic: "run", crime: "brawling" },
    {
      patrol: { count: 4, hp: 1, manacles: false },
      morale: 30,
      slip_away: 0,
      suspects: { count: 2, level: 1, hp: 12 },
      give_up: false,
      tactic: 'if hp < 10 then "submit" else "fight"',
      prisoner_tactic: "run",
    },
    { tactic: "submit", order: "chaotic", friends_in_watch: true },
  ],
  values: {
    ...streetValues,
    ...Object.fromEntries(["resisting", "weapon", "killing"].map((deed) => [`charge_for.${deed}`, ["none"]])),
  },
  trials: 60,
});
