import { describe, expect, test } from "vitest";
import { toCharts, toCsv, toText } from "../../src/index.ts";
import { enumerate, meanOf } from "../support/dice.js";
import { outcomesOf, play, read, trialOf } from "../support/play.js";

function exactly(scenario) {
  const { model, cases } = read(scenario);
  return meanOf(
    enumerate((box) => trialOf(model, cases.at(-1).settings, box)),
    (out) => out.x,
  );
}

describe("tables", () => {
  const tables = {
    sky: { "3 or less": "storm", "4 to 6": "cloud", "7+": "sun" },
    loot: { "1–2": { item: "nothing", gold: 0, rare: "no" }, 3: { item: "purse", gold: "d4 * bonus", rare: "yes" } },
    arms: { "Long Sword": { damage: "d8", reach: 1 }, axe: { damage: "d10", reach: 2 } },
  };
  const params = { bonus: 10, weapon: "long-sword" };

  test.each([
    ['sky[-50] == "storm" and sky[4] == "cloud" and sky[99] == "sun"', 1],
    ["loot[d3].gold", 25 / 3],
    ["loot[d3].rare", 1 / 3],
    ["sum([row.gold - row.gold for row in [loot[3]]])", 0],
    ["loot[3].gold == loot[3].gold", 1 / 4],
    ["arms[weapon].damage", 4.5],
    ['arms.axe.reach + arms["AXE"].damage', 7.5],
  ])("%s averages %d", (formula, mean) => {
    expect(exactly({ params, tables, script: `outcome x = ${formula}` })).toBeCloseTo(mean, 12);
  });

  test.each([
    [{ "loot.purse.gold": 6 }, 2],
    [{ "loot.3.gold": "2d2" }, 1],
    [{ loot: { "1+": { item: "all", gold: 4, rare: "no" } } }, 4],
    [{ bonus: 0 }, 0],
  ])("a variant can set %j", (set, mean) => {
    expect(exactly({ params, tables, script: "outcome x = loot[d3].gold", variants: { set } })).toBeCloseTo(mean, 12);
  });

  test("a category keeps the order of the rolls, and a table can be handed to a function", () => {
    const script = "def on(table) { return table[d2] }\noutcome x = on(t)";
    expect(read(`tables: { t: { 2: high, 1: low } }\nscript: ${JSON.stringify(script)}`).outcomes[0].values).toEqual([
      "low",
      "high",
    ]);
  });

  test("rows can be listed", () => {
    const t = [
      { roll: 1, gold: 3 },
      { roll: "2+", gold: 6 },
    ];
    expect(exactly({ tables: { t }, script: "outcome x = t[d3].gold" })).toBeCloseTo(5, 12);
  });

  test("a row can send you back to its own table", () => {
    expect(exactly({ tables: { t: { "1-9": 1, 10: "1 + t[d10]" } }, script: "outcome x = t[d10]" })).toBeCloseTo(
      10 / 9,
      9,
    );
  });

  test("a cell that looks like a range earns a warning", () => {
    const { warnings } = read({ tables: { t: { 1: 5, 2: "1-4" } }, script: "outcome x = t[1]" });
    expect(warnings[0].message).toMatch(/between\(1, 4\)/);
  });
});

describe("decks", () => {
  const decks = {
    few: [1, 2, 4],
    bag: { copies: { skull: 2, star: 3, 7: 1 } },
    cards: { ranks: 2, suits: ["hearts", "spades"], jokers: 1 },
  };

  test.each([
    ["outcome x = draw(few) == draw(few)", 0],
    ["outcome x = sum(draw(few, 2))", 14 / 3],
    ["draw(few); outcome x = left(few) + len(draw(few, 0))", 2],
    ["a = draw(few); put(few, a); outcome x = draw(few) == a", 1 / 3],
    ["put(few, [8, 16]); outcome x = draw(few)", 31 / 5],
    ["put(few, 8); draw(few, 3); shuffle(few); outcome x = sum(draw(few, left(few)))", 7],
    ['outcome x = count(draw(bag, 2) == "skull") == 2', 1 / 15],
    ["outcome x = draw(bag) == 7", 1 / 6],
    ['def curse(deck) { put(deck, "curse") }\ncurse(few); outcome x = draw(few) == "curse"', 1 / 4],
    ["outcome x = draw(cards).rank", 6 / 5],
    ['outcome x = draw(cards).suit == "joker"', 1 / 5],
  ])("%j averages %d", (script, mean) => {
    expect(exactly({ decks, script })).toBeCloseTo(mean, 12);
  });

  test.each([
    [{ "bag.copies.skull": 0 }, 4],
    [{ bag: { copies: { gem: 4 } } }, 10],
    [{ bag: ["a"] }, 1],
    [{ bag: { ranks: 3, suits: ["x"] } }, 3],
  ])("a variant can set %j", (set, left) => {
    expect(outcomesOf("outcome x = left(bag)", { decks, variants: { set } }).x).toBe(left);
  });

  test.each(["repeat 4 { draw(few) }", "draw(few, 4)"])("%s is an error in the trial", (script) => {
    expect(() => outcomesOf(`${script}; outcome x = 1`, { decks })).toThrow(/deck few (is empty|has 3 left)/);
  });
});

describe("play()", () => {
  test.each([
    ['play("boot-hill/court", lawyer_fee: 200).acquitted', 0.4],
    ['play("Boot Hill/Court", Lawyer_Fee: 100 * d2).acquitted', 0.375],
    ['play("boot-hill/court", verdict_roll: "d10").acquitted', 0.6],
    ['play("boot-hill/court", sentences.fine-50.fine: 1000, verdict_roll: 9).fine', 1000],
    ['play("boot-hill/court", justified: d2 == 1).acquitted', 0.65],
    ['play("boot-hill/faro", hands: 1, player: { skill: d1 - 1 }).ahead', 0.475],
  ])("%s averages %d", (formula, mean) => {
    expect(exactly({ script: `outcome x = ${formula}` })).toBeCloseTo(mean, 10);
  });

  test("each play is a new one, in a loop too", async () => {
    const script = 'outcome x = 0; repeat 2 { x += play("boot-hill/court").acquitted }';
    const { distribution } = (await play({ script, trials: 20_000 })).cases[0].outcomes.x;
    expect(Math.abs(distribution[1].p - 2 * 0.3 * 0.7)).toBeLessThan(0.016);
  });

  test("the report credits the game, and owns up to what it rests on", async () => {
    const results = await play({ script: 'outcome x = play("warband/skirmish").a_wins', trials: 5 });
    expect(results.assumptions.map(({ path }) => path)).toContain("warband/skirmish combat");
    expect(toText(results)).toMatch(/stand-in.*How to equip your warband/s);
  });
});

describe("a series", () => {
  // Round n is reached 1 time in 2^(n-1), so late ones turn up only in some batches.
  const script =
    'for round in 1..30 { outcome roll[round] = die; outcome side[round] = pick(["a", "b"]); if d2 == 1 { break } }';
  const scenario = { params: { die: "d6" }, script, variants: { more: { die: "d6 + 1" } }, trials: 10_000 };

  test("is an outcome for each index that was set, with paired differences", async () => {
    const { cases, differences, outcomes } = await play(scenario);
    expect(cases[0].outcomes["roll[1]"].present).toBe(1);
    expect(cases[0].outcomes["roll[3]"].present).toBeCloseTo(0.25, 1);
    expect(cases[0].outcomes["roll[3]"].mean).toBeCloseTo(3.5, 0);
    expect(cases[0].outcomes["side[2]"].kind).toBe("category");
    expect(outcomes[9]).toMatchObject({ name: "roll[10]", series: { name: "roll", along: "round", index: 10 } });
    expect(differences.find(({ outcome }) => outcome === "roll[3]").low).toBeCloseTo(1, 9);
  });

  test("is charted as a line, and says that it counts only the trials that set it", async () => {
    const results = await play({ ...scenario, report: ["roll"] });
    const { charts } = toCharts(results);
    expect(charts.map(({ name }) => name)).toEqual(["roll-line", "roll-difference"]);
    expect(JSON.stringify(charts[0].spec)).toMatch(/"title":"round"/i);
    expect(toText(results)).toContain("counts only the trials that set it");
    expect(toCsv(results)["summary.csv"]).toContain("roll[12]");
  });

  test("one value can be reported or charted alone", async () => {
    const charts = [
      { kind: "at-least", outcome: "roll[2]" },
      { kind: "line", outcome: "roll", x: "round" },
    ];
    const results = await play({ ...scenario, report: ["roll[2]", "roll[99]"], charts });
    expect([results.report, results.differences.length]).toEqual([["roll[2]"], 1]);
    expect(results.notes).toContain("No trial set roll[99].");
    expect(toCharts(results).charts).toHaveLength(2);
  });
});

test("a script says the caveats of each game that it plays, once", async () => {
  const alone = async (model) => (await play({ model, trials: 2 })).caveat;
  const script = `for i in 1..2 { a = play("boot-hill/drink") }
    b = play("boot-hill/drink", drinks: 2); c = play("boot-hill/posse"); outcome x = d6`;
  const [drink, posse] = [await alone("boot-hill/drink"), await alone("boot-hill/posse")];
  expect(drink).toContain("is our reading");
  expect((await play({ script, trials: 2 })).caveat).toBe(`${drink} ${posse}`);
  expect((await play({ script: "outcome x = d6" })).caveat).toBeUndefined();
});
