import { testDeclaration } from "../../support/declarations.js";

testDeclaration("warband/skirmish", {
  settings: [{ max_turns: 5 }, { a: [{ rank: "hero", weapons: ["pistol", "knife"] }, { count: 2 }] }],
  legality: /^(Band|A figure)/,
});
