import { expect, test } from "vitest";
import { problemText } from "../../src/scenario/problems.ts";
import { problemsOf, read } from "../support/play.js";

const COURT = "model: boot-hill/court\n";
const POKER = "model: boot-hill/poker\n";
const DUEL = "model: blood-river/duel\n";

// In each text, » stands just before the place that the error must name.
test.each([
  ["model: »boot-hill/cort", /Did you mean "boot-hill\/court"/],
  ["»title: No model", /No model is named/],
  ["»", /empty/],
  [`${COURT}»sweeps: {}`, /Did you mean "sweep"/],
  [`${COURT}»lawyer_fee: 1`, /under "set:"/],
  [`${COURT}set: {}\n»Set: {}`, /twice/],
  [`${COURT}set: { lawyer_fee: 1, »Lawyer-Fee: 2 }`, /twice/],
  [`${COURT}set:\n»\tlawyer_fee: 1`, /tab/],
  [`${COURT}set:\n  »lawyer_fee:100`, /colon and a space/],
  [`${COURT}title: »Duel: the sequel`, /title: "Duel: the sequel"/],
  [`${COURT}given: »!acquitted`, /"not"/],
  [`${COURT}»---\nmodel: boot-hill/poker`, /one scenario/],
  [`${COURT}set: { verdict_roll: »max(d6, d8) }`, /"max\(d6, d8\)"/],
  [`${COURT}sweep: { verdict_roll: [»max(d6, d8), d20] }`, /"max\(d6, d8\)"/],
  [`${COURT}set: { lawyer_fee: »1,500 }`, /"1,500"/],
  [`${COURT}sweep: { lawyer_fee: [500, »1,500] }`, /Write 1500/],
  [`${COURT}sweep: { lawyer_fee: [»1,000] }`, /Write 1000/],
  [`${COURT}set:\n  damages: »2,5`, /decimal comma. Write 2\.5/],
  ["model: warband/skirmish\nset:\n  move: »1,000", /decimal comma. Write 1000 or 1\.000/],
  [`${COURT}trials: »10.000`, /could mean 10000/],
  [`${COURT}trials: »0`, /at least 1/],
  [`${COURT}trials: »5e9`, /4,000,000,000 at most/],
  [`${COURT}method: »guess`, /exact/],
  [`${COURT}set: { lawyer_fee: »-5 }`, /at least 0/],
  [`${COURT}set: { lawyer_fee: »lots }`, /needs a number/],
  [`${COURT}set: { life_years: »2.5 }`, /whole number/],
  [`${COURT}set: { leniency: »maybe }`, /yes or no/],
  [`${COURT}set: { »lawyer_fee.x: 1 }`, /single value/],
  ["model: »warband/skirmish\nset: { table_size: 20 }", /24" apart on a 20" table/],
  [`${POKER}set: { player.cheat: »30% }`, /chance\(30%\)/],
  [`${DUEL}set: { a.defense: if round == 1 then »dodge else "stand" }`, /quotes: "dodge"/],
  [`${POKER}set: { »skill: 5 }`, /"player.skill"/],
  [`${POKER}set: { »opponents.4.skill: 5 }`, /3 seats/],
  [`${POKER}set: { »onlookers.skill: 5 }`, /0 seats/],
  [`${POKER}set: { opponents.2.skill: 1, »opponents.skill: 5 }`, /would be lost/],
  [`${POKER}set: { player: { skill: 1 }, »player.skill: 5 }`, /would be lost/],
  [`${POKER}set: { »opponents: [] }`, /at least one opponent/],
  [`${DUEL}set: { a.gun: »clot }`, /Did you mean "colt"/],
  [`${DUEL}set: { a.defense: »dodje }`, /Did you mean "dodge"/],
  [`${DUEL}set: { guns: { »colt: { damage: d6 } } }`, /guns\.colt\.damage/],
  [`${COURT}set: { »sentences: { 1-10: low, 13-20: high } }`, /no row covers 11-12/],
  [`${COURT}set: { sentences: { »6-Jan: low } }`, /looks like a date/],
  [`${COURT}set: { »sentences.lynchd.fatal: no }`, /Did you mean "lynched"/],
  [`${COURT}set:\n  verdict_roll: d20 - »lawyer_pints`, /Did you mean "lawyer_points"/],
  [`${COURT}set:\n  verdict_roll: "d20 - »lawyer_pints"`, /Did you mean "lawyer_points"/],
  [`${COURT}set:\n  verdict_roll: >\n    d20 -\n    »lawyer_pints`, /Did you mean "lawyer_points"/],
  [`${COURT}set:\n  sentences.life.days: 365 * »lifeyears`, /Did you mean "life_years"/],
  [`${COURT}set:\n  sentences.life.days: 1 / »0`, /zero/],
  [`${COURT}derive:\n  luck: fine + »d6`, /can't roll dice/],
  [`${COURT}derive:\n  »Fine: 1`, /already an outcome/],
  [`${COURT}derive:\n  »d6: 1`, /can't name an outcome/],
  [`${COURT}derive:\n  a: »later\n  later: 1`, /means nothing/],
  [`${COURT}given: sentence in ["life", »"hung"]`, /never "hung"/],
  [`${COURT}given: sentence == »hanged`, /quotes: "hanged"/],
  [`${COURT}where: crime == »"murdr"`, /Did you mean "murder"/],
  [`${COURT}where: »lawyer_fee > 5`, /skips every case/],
  [`${COURT}report: [fine, »acquited]`, /Did you mean "acquitted"/],
  [`${COURT}sweep: { lawyer_fee: »100 }`, /\[0, 100, 200\]/],
  [`${COURT}sweep: { lawyer_fee: [100, »$100] }`, /twice/],
  [`${COURT}sweep: { lawyer_fee: { from: 5, to: 1, step: »1 } }`, /never reach/],
  [`${COURT}sweep: { crime: »{ from: 1, to: 2 } }`, /isn't a number/],
  [`${COURT}sweep: { lawyer_fee: [0] }\nvariants: { a: { »lawyer_fee: 1 } }`, /both swept and set/],
  [`${POKER}sweep: { opponents.skill: [0] }\nvariants: { a: { opponents: [{ »skill: 1 }] } }`, /both swept and set/],
  [`${COURT}variants: { a: { with: b }, b: { with: »a } }`, /stacked/],
  [`${COURT}variants: { one: {}, two: {} }\nagainst: »tow`, /no variant "tow"/],
  [`${COURT}sweep: { lawyer_fee: [0, 100] }\nagainst: { lawyer_fee: »50 }`, /0 or 100/],
  [`${COURT}against: { »lawyer_fee: 0 }`, /isn't swept/],
  [`${COURT}charts: [»{ kind: line, outcome: fine }]`, /needs a sweep/],
  [`${COURT}charts: [»{ kind: at-least, outcome: acquitted }]`, /needs a number/],
  [`${COURT}charts: [{ kind: »pie, outcome: fine }]`, /no kind of chart "pie"/],
])("%j", (marked, message) => {
  const before = marked.slice(0, marked.indexOf("»")).split("\n");
  const [problem, ...more] = problemsOf(marked.replace("»", ""));
  expect(problem.message).toMatch(message);
  expect(problem).toMatchObject({ file: "test.yaml", line: before.length, column: before.at(-1).length + 1 });
  expect(more).toEqual([]);
});

test("an error shows its line with a mark under the place", () => {
  expect(problemText(problemsOf(`${COURT}set:\n  crime: murdr`)[0]).split("\n")).toEqual([
    'test.yaml:3:10: There is no crime "murdr". Did you mean "murder"?',
    "  line 3 |   crime: murdr",
    "         |          ^^^^^",
  ]);
});

test("all of a file's errors come at once, in its order, and once each", () => {
  const text = `${COURT}report: [x]\nsweep: { lawyer_fee: { from: 1, to: 50 } }\nset: { verdict_roll: y }\ntrials: z\nderive: { a: b }`;
  expect(problemsOf(text).map(({ line }) => line)).toEqual([2, 4, 5, 6]);
});

const tenfold = (name, of) => `${name}: &${name} [${Array(10).fill(of).join(", ")}]\n`;
const range = (count) => `{ from: 1, to: ${count} }`;

test.each([
  ["size", `${COURT}# ${"x".repeat(2 ** 20)}`, /1 MB/],
  [
    "aliases",
    tenfold("a", "x") + ["ba", "cb", "dc", "ed", "fe"].map(([name, of]) => tenfold(name, `*${of}`)).join(""),
    /100,000/,
  ],
  ["an alias of itself", "a: &a [*a]", /200 deep/],
  ["nesting", `${COURT}set: ${"[".repeat(5000)}${"]".repeat(5000)}`, /200 deep/],
  ["cases", `${COURT}sweep: { lawyer_fee: ${range(101)}, damages: ${range(100)} }`, /10,100 cases.*10,000/],
  ["combinations", `${COURT}sweep: { lawyer_fee: ${range(1001)}, damages: ${range(1000)} }\nwhere: false`, /million/],
  [
    "cases after where",
    `${COURT}sweep: { lawyer_fee: ${range(1000)}, damages: ${range(1000)} }\nwhere: true`,
    /10,000/,
  ],
  [
    "rows",
    `${COURT}set: { sentences: { ${Array.from({ length: 1001 }, (_, i) => `${i}: s${i}`).join(", ")} } }`,
    /1,000/,
  ],
])("the limit on %s is named", (_, text, message) => {
  expect(problemsOf(text)[0].message).toMatch(message);
});

test.each([
  [`${COURT}sweep: { lawyer_fee: [750,1,500] }`, /1,500 is read as two values/],
  [`${POKER}set: { check: d20 }`, /Any roll but 0/],
])("%j is played, with a warning", (text, message) => {
  expect(read(text).warnings.map((warning) => warning.message)).toEqual([expect.stringMatching(message)]);
});
