import { testDeclaration } from "../../support/declarations.js";

testDeclaration("blood-river/duel", {
  settings: [
    { "a.aim_rounds": 1, "b.defense": 'if round == 2 then "dive" else "stand"', max_rounds: 6 },
    { range: 20, "a.gun": "shotgun", "b.gun": "rifle" },
  ],
});
