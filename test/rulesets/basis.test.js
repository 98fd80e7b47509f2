// What is ours is never passed off as a game's.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { caveatsOf } from "../../src/model/assumptions.ts";
import { builtIns } from "../../src/rulesets/index.ts";
import { play, read } from "../support/play.js";
import { ally, extras, hero, SKIRMISH } from "./warband/bands.js";

const listed = (model, set) => read({ model, set }).assumptions.map(({ path }) => path);
const CHEATS = { player: { skill: 15, cheat: true } };

test("no shipped scenario calls its baseline 'as printed', as each rests on something of ours", () => {
  const files = readdirSync("scenarios", { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".yaml"),
  );
  const claiming = files.filter((file) => /as printed/i.test(readFileSync(`scenarios/${file}`, "utf8")));
  expect(files.length).toBeGreaterThan(30);
  expect(claiming).toEqual([]);
});

test.each([
  ["blood-river/duel", { "a.skills": ["fan-the-hammer"], "a.gun": "lefaucheux" }, {}, "after_fanning"],
  ["boot-hill/poker", CHEATS, {}, "opponents.observation"],
  [
    "boot-hill/poker",
    { ...CHEATS, "opponents.1.observation": 12 },
    { ...CHEATS, "opponents.observation": 12 },
    "opponents.observation",
  ],
  ["boot-hill/poker", { "opponents.1": { skill: 15, cheat: true } }, CHEATS, "player.observation"],
  ["boot-hill/poker", {}, { opponents: { count: 5 } }, "opponents"],
  ["boot-hill/faro", CHEATS, {}, "dealer.observation"],
  ["boot-hill/monte", {}, { "player.skill": 15 }, "player.skill"],
  ["boot-hill/drink", {}, { score: 12 }, "score"],
  ["city-watch/arrest", {}, { tactic: "submit" }, "patrol.weapon"],
  ["texarkana/shootout", {}, { will: 3 }, "will"],
  [SKIRMISH, { a: [extras(7)] }, {}, "most_heroes"],
])("%s lists it with %j, and not with %j: %s", (model, using, notUsing, path) => {
  expect(listed(model, using)).toContain(path);
  expect(listed(model, notUsing)).not.toContain(path);
});

test.each([
  ["blood-river/duel", {}, /help_rounds/],
  ["boot-hill/poker", CHEATS, /reading of a check/],
  ["boot-hill/poker", {}, /^$/],
  ["boot-hill/robbery", {}, /haul_odds/],
  ["city-watch/court", {}, /400 gp barrister/],
  ["city-watch/court", { bribe: 100 }, /odds for a bribe/],
  ["city-watch/court", { crime: "brawling" }, /petty_acquittal/],
  ["city-watch/arrest", { tactic: "run" }, /gets_away/],
])("the caveat of %s with %j names its weightiest assumption", (id, set, words) => {
  const { model, assumptions } = read({ model: id, set });
  expect(caveatsOf(model, assumptions).join(" ")).toMatch(words);
});

test("each caveat belongs to a parameter or ruling of its model", () => {
  const strays = builtIns.flatMap(({ caveats = {}, params, rulings = {} }) =>
    Object.keys(caveats).filter((path) => !(path in rulings) && !(path.split(".")[0] in params)),
  );
  expect(strays).toEqual([]);
});

test("the duel's caveat has the right figures for help_rounds", async () => {
  const { cases, caveat } = await play({
    model: "blood-river/duel",
    trials: 40_000,
    sweep: { help_rounds: [0, 6] },
    derive: { death: "a_dead or b_dead" },
  });
  const claimed = caveat.match(/[\d.]+(?=%)/g).map((percent) => percent / 100);
  const errors = claimed.map((p, i) => Math.abs(cases[i].outcomes.death.mean - p) / Math.sqrt((p * (1 - p)) / 40_000));
  expect(errors).toHaveLength(2);
  expect(Math.max(...errors)).toBeLessThan(4.5);
});

test("a band may have no Hero", async () => {
  const band = [extras(2, "pistol"), extras(2, "club")];
  const { cases, warnings } = await play({ model: SKIRMISH, set: { a: band, b: band }, trials: 2000 });
  expect(warnings).toEqual([]);
  expect(Math.abs(cases[0].outcomes.a_wins.mean - cases[0].outcomes.b_wins.mean)).toBeLessThan(0.09);
});

test("bands of different ranks get a warning, in whatever order they are listed", () => {
  const warnings = (a) => read({ model: SKIRMISH, set: { a } }).warnings.map(({ message }) => message);
  expect(warnings([hero(), ally(), ally(), extras(4)])).toEqual([
    expect.stringContaining("Band a has 1 hero, 2 allies and 4 extras, and band b has 1 hero and 6 extras."),
  ]);
  expect(warnings([extras(2), hero("rifle"), extras(4, "pistol")])).toEqual([]);
});
