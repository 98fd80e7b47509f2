import { describe, expect, test } from "vitest";
import { read } from "../support/play.js";

const COURT = "model: boot-hill/court\n";
const POKER = "model: boot-hill/poker\n";
const DUEL = "model: blood-river/duel\n";
const settingsOf = (text) => read(text).cases[0].settings;
const row = (table, key) => table.find((one) => one.key === key).cells;

describe("as people really type it", () => {
  test.each([
    ["$200", 200],
    ["1e3", 1000],
    ["10_000", 10_000],
    ["1,000", 1000],
    ["$1,250.50", 1250.5],
    ["1 000", 1000],
    ["+.5", 0.5],
    ["'300'", 300],
    ["007", 7],
  ])("the fee %s is %d", (typed, fee) => {
    expect(settingsOf(`${COURT}set:\n  lawyer_fee: ${typed}`).lawyer_fee).toBe(fee);
  });

  test("names, choices, flags and shares", () => {
    const settings = settingsOf(
      "Model: Boot Hill/Court\nSET:\n  Unfit-Result: CLOSEST\n  crime: “Horse_Theft”\n  Leniency: Yes",
    );
    expect(settings).toMatchObject({ unfit_result: "closest", crime: "horse-theft", leniency: true });
    expect(settingsOf("model: warband/skirmish\nset: { break_point: 25% }").break_point).toBe(0.25);
    expect(settingsOf(`${DUEL}set: { hit_on: −3 }`).hit_on).toBe(-3);
  });

  test("a hook takes a plain value", () => {
    expect(settingsOf(`${POKER}set: { player.cheat: Yes }`).player.cheat).toBe("true");
    expect(settingsOf(`${DUEL}set: { a.defense: Dive }`).a.defense).toBe('"dive"');
    expect(row(settingsOf(`${COURT}set:\n  sentences.fine-50.fine: $1,000`).sentences, "9").fine).toBe("1000");
  });

  test("a byte-order mark, CRLF, no-break spaces and a forum's fence change nothing", () => {
    const pasted = "\ufeff```yaml\r\nmodel: boot-hill/court\r\nset:\r\n\u00a0\u00a0lawyer_fee:\u00a0100\r\n```\r\n";
    expect(settingsOf(pasted)).toEqual(settingsOf(`${COURT}set: { lawyer_fee: 100 }`));
  });

  test("seeds and keys keep their typed text and order", () => {
    const { seed, cases } = read(`${COURT}seed: 1.10\nvariants: { 20: {}, 10: {}, 00: {}, no: {} }`);
    expect(seed).toBe("1.10");
    expect(cases.map(({ variant }) => variant)).toEqual(["20", "10", "00", "no"]);
  });

  test("JSON, and a list with no spaces, are read as they stand", () => {
    const { cases } = read('{"model":"boot-hill/court","sweep":{"lawyer_fee":[0,100,200]}}');
    expect(cases.map(({ sweep }) => sweep.lawyer_fee)).toEqual([0, 100, 200]);
  });

  test("an alias stands for what it names", () => {
    expect(settingsOf(`${DUEL}set: { a: &tough { hp: 30 }, b: *tough }`).b.hp).toBe(30);
  });
});

describe("paths", () => {
  const skills = (set) => settingsOf(`${POKER}set: ${set}`).opponents.map(({ skill }) => skill);

  test("reach one item of a list, or every item", () => {
    expect(skills("{ opponents.2.skill: 7 }")).toEqual([0, 7, 0]);
    expect(skills("{ opponents.skill: 4, opponents.3.skill: 9 }")).toEqual([4, 4, 9]);
  });

  test("a list, or one mapping in its place, replaces; any other mapping merges", () => {
    expect(skills("{ opponents: [{ skill: 1 }, {}] }")).toEqual([1, 0]);
    expect(skills("{ opponents: { skill: 5 } }")).toEqual([5]);
    const { cases } = read(`${POKER}set: { player.skill: 9 }\nvariants: { tipsy: { player: { drinks: 3 } } }`);
    expect(cases[1].settings.player).toMatchObject({ skill: 9, drinks: 3, observation: 10 });
  });

  test("reach a table's cell by its row's name or roll", () => {
    const { sentences } = settingsOf(`${COURT}set: { sentences.Run Out Of Town.days: 2, sentences.20: { fatal: no } }`);
    expect(row(sentences, "8").days).toBe("2");
    expect(row(sentences, "20")).toMatchObject({ fatal: false, sentence: "lynched" });
    expect(row(settingsOf(`${DUEL}set: { pistol_ranges.6 to 8: -1 }`).pistol_ranges, "6-8").modifier).toBe(-1);
  });

  test("can empty a cell", () => {
    expect(
      row(settingsOf(`${COURT}set: { sentences.hanged.maximum_for: none }`).sentences, "19").maximum_for,
    ).toBeNull();
  });

  test("can add a named row, in either order with its use", () => {
    const laser = "guns.laser: { rate: 1/1, shots: 9, load: 1, speed: 0, accuracy: 2, damage: d12 }";
    expect(settingsOf(`${DUEL}set: { a.gun: Laser, ${laser} }`).guns.at(-1).key).toBe("laser");
  });

  test("a table's rows may be listed, and may share a name", () => {
    const table = "[{ roll: 01-50, sentence: fined, fine: 1 }, { roll: 51-00, sentence: fined, fine: 2 }]";
    expect(read(`${COURT}set: { sentences: ${table} }`).outcomes[0].values).toEqual(["fined"]);
  });
});

describe("cases", () => {
  const places = (text) => read(text).cases.map(({ variant, sweep }) => [variant, ...Object.values(sweep)].join(" "));

  test("go by variant, then by sweep, the last path changing fastest", () => {
    const text = `${COURT}variants: { rule: { damages: 1 } }\nsweep: { leniency: [no, yes], Lawyer Fee: [$0, 100] }`;
    const points = ["false 0", "false 100", "true 0", "true 100"];
    expect(places(text)).toEqual(["base", "rule"].flatMap((variant) => points.map((point) => `${variant} ${point}`)));
    expect(Object.keys(read(text).cases[0].sweep)).toEqual(["leniency", "lawyer_fee"]);
  });

  test.each([
    ["{ from: 0, to: 0.3, step: 0.1 }", [0, 0.1, 0.2, 0.3]],
    ["{ from: 2, to: 4 }", [2, 3, 4]],
    ["{ from: 0, to: 250, step: 100 }", [0, 100, 200]],
    ["{ from: 0.3, to: 0, step: -0.1 }", [0.3, 0.2, 0.1, 0]],
  ])("the range %s is %j", (range, values) => {
    expect(read(`${COURT}sweep: { damages: ${range} }`).cases.map(({ sweep }) => sweep.damages)).toEqual(values);
  });

  test("where skips combinations, and sees the variant's settings too", () => {
    const text = `${DUEL}variants: { a: {}, b: { range: 1 } }\nsweep: { a.hp: [1, 2], b: { hp: [1, 2] } }\nwhere: a.hp < b.hp or range == 1 and a.hp == 2`;
    expect(places(text)).toEqual(["a 1 2", "b 1 2", "b 2 1", "b 2 2"]);
  });

  test("where reads a hook that is a plain word", () => {
    expect(places(`${DUEL}sweep: { b.defense: [stand, dodge] }\nwhere: b.defense == "Stand"`)).toEqual(["base stand"]);
  });

  test("later wins: set, then with, then the variant", () => {
    const variants = "{ a: { damages: 2, purse: 2 }, b: { with: a, purse: 3 }, c: { with: [b, a], lawyer_fee: 4 } }";
    const { cases } = read(`${COURT}set: { damages: 1, purse: 1, lawyer_fee: 1 }\nvariants: ${variants}`);
    const three = cases.map(({ settings }) => [settings.damages, settings.purse, settings.lawyer_fee]);
    expect(three).toEqual([
      [2, 2, 1],
      [2, 3, 1],
      [2, 2, 4],
    ]);
  });

  test.each([
    [
      "",
      [
        [2, 0],
        [3, 1],
        [4, 0],
        [5, 1],
      ],
    ],
    [
      "against: B",
      [
        [0, 2],
        [1, 3],
        [4, 2],
        [5, 3],
      ],
    ],
    [
      "against: each",
      [
        [2, 0],
        [3, 1],
        [4, 0],
        [4, 2],
        [5, 1],
        [5, 3],
      ],
    ],
    [
      "against: { lawyer_fee: $100 }",
      [
        [0, 1],
        [2, 3],
        [4, 5],
      ],
    ],
  ])("%j compares %j", (against, pairs) => {
    const text = `${COURT}variants: { a: {}, b: {}, c: {} }\nsweep: { lawyer_fee: [0, 100] }\n${against}`;
    expect(read(text).comparisons.pairs).toEqual(pairs);
  });
});

test("a category may be compared with a value that only some cases have", () => {
  const text = `${COURT}variants: { harsh: { sentences: { 1-20: flogged } } }\nderive: { sore: sentence == "Flogged" }`;
  expect(read(text).outcomes.at(-1)).toMatchObject({ name: "sore", kind: "flag" });
});
