// The table of the language's functions, from which the checks, the manual and the editor work.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SeededBox } from "../../src/chance/seeded-box.ts";
import { tellTrial } from "../../src/engines/replay.ts";
import { print } from "../../src/language/ir/print.ts";
import { LIBRARY, signatureOf } from "../../src/language/library/index.ts";
import { Script } from "../../src/language/script.ts";
import { read } from "../support/play.js";

test.each(LIBRARY.map((entry) => entry.example))("%s is %s", (formula, value) => {
  const script = `x = ${formula}; say "{x}"; outcome z = 1`;
  const players = { me: { plays: "random" } };
  const { model, cases, additions, seed } = read({ decks: { fortune: [2, 2, 2] }, players, script });
  const { lines } = tellTrial({ model, settings: cases[0].settings, additions, seed }, 0);
  expect(lines.filter(({ kind }) => kind === "said").map(({ text }) => text)).toEqual([value]);
});

test("the manual lists every one", () => {
  const page = readFileSync("docs/reference/functions.md", "utf8");
  expect(LIBRARY.map(signatureOf).filter((signature) => !page.includes(signature))).toEqual([]);
});

function optimised(text) {
  const script = new Script(text);
  const constants = { names: () => [], get: () => undefined, functions: script.functions };
  return print(script.compile(constants).ir(new SeededBox(""), constants));
}

test("the page for contributors shows its script's IR", () => {
  const page = readFileSync("docs/architecture.md", "utf8");
  const [script, ir] = ["script", "ir"].map((kind) => new RegExp(`\`\`\`${kind}\n(.*?)\n\`\`\``, "s").exec(page)[1]);
  expect(optimised(script)).toContain(ir);
});

test.each([
  ["a record that is handed to a function", "def hit(t) { t.hp -= d6 }\norc = { hp: 9 }; hit(orc); outcome x = orc.hp"],
  ["a list that is picked from", "l = [i for i in 1..6 if i != d6]; outcome x = pick(l + [0])"],
  ["a list that is only counted", "outcome x = count([d6 > 3 for i in 1..9])"],
  ["a deck of cards", "l = shuffled(1..9); h = []; repeat 3 { h += [l[1]]; l = without(l, 1) }; outcome x = sum(h)"],
  [
    "a list that is built on each pass, and then shortened",
    "n = 0; repeat 3 { l = [i for i in 1..4]; if d2 == 1 { l = without(l, 1) }; n += sum(l) }; outcome x = n",
  ],
])("%s allocates nothing, and calls no function", (_, script) => {
  expect(optimised(script)).not.toMatch(/= (record|list|call|without)\b/);
});

test.each([
  ["now and then", "if d2 == 1 { foes[pick(left)].hp -= 1 }", true],
  ["in another field", "foes[pick(left)].guard -= 1", true],
  ["on every pass", "foes[pick(left)].hp -= 1", false],
])("a list of foes who change %s is built again only when it has to be", (_, attack, isKept) => {
  const script = `foes = [{ hp: 9, guard: 1 } for i in 1..3]
    repeat 5 { left = [i for i in 1..len(foes) if foes[i].hp > 0]; ${attack} }
    outcome x = foes[1].hp + foes[1].guard`;
  expect(optimised(script).includes("if stale")).toBe(isKept);
});
