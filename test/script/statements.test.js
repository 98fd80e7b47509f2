import { describe, expect, test } from "vitest";
import { enumerate, meanOf } from "../support/dice.js";
import { outcomesOf, play, read, trialOf } from "../support/play.js";

const x = (script, more) => outcomesOf(script, more).x;

describe("statements", () => {
  test.each([
    ["a = 2; a += 5; a -= 1; a *= 3; a /= 2; outcome x = a", 9],
    ["A = 2\noutcome x = a", 2],
    ["_a = 1; round = round(2.5); outcome x = round + _a", 4],
    ["stop = 2; repeat = 3; say = 4; outcome x = stop * repeat * say", 24],
    ["a = 1 +\n 2\nb = [1,\n 2\n]\nc = if a > 1\n then 5\n else 6 # why\noutcome x = a + sum(b) + c", 11],
    ["a = 5\nif a < 3 { b = 1 }\nelse if a < 6 { b = 2 } else if a < 9 { b = 3 }\n\nelse { b = 4 }\noutcome x = b", 2],
    ["a = 0; while a < 7 { a += 2 }; outcome x = a", 8],
    ["a = 0; repeat 3 { a += 2 }; repeat 0 { a = 0 }; repeat -2 { a = 0 }; outcome x = a", 6],
    ["n = 2; a = 0; repeat n { n += 1; a += 1 }; outcome x = a", 2],
    ["a = 0; for i in 2..4 { a = a * 10 + i; i = 0; a += i }; outcome x = a", 234],
    ["for i in [4, 9] { }; outcome x = i", 9],
    ["a = 0; repeat 3 { while true { a += 1; if a > 0 { break } } }; outcome x = a", 3],
    ["l = [1, 2]; for i in l { l += [i] }; outcome x = len(l)", 4],
    ["outcome x = 1; stop; x = 2", 1],
    ["def quit() { stop }\noutcome x = 1; repeat 3 { quit() }; x = 2", 1],
    ["outcome x = f(5)\ndef f(n) { if n < 2 { return 1 }; return n * f(n - 1) }", 120],
    [
      "def even(n) { return n == 0 or odd(n - 1) }\ndef odd(n) { return n != 0 and even(n - 1) }\noutcome x = even(8)",
      true,
    ],
    ["def f(a) { b = 9; a += b; return a }\na = 1; b = 2; outcome x = f(a) * 100 + a * 10 + b", 1012],
    ["def max(a) { return 7 }\noutcome x = max(1) + max(1, 2)", 9],
    ['def first(l) { return l[1] }\na = first([3]); outcome x = first(["b"])', "b"],
    ["a = [1, 2]; a = sum(a); a = [a, a]; outcome x = sum(a)", 6],
    ["a = [5]; a = [{ hp: h } for h in a]; outcome x = a[1].hp", 5],
    [
      "best = 0; for f in [{ hp: 2 }, { hp: 5 }] { if best == 0 or f.hp > best.hp { best = f } }; outcome x = best.hp",
      5,
    ],
    ['a = 0; for c in [1, "miss", 2] { if c != "miss" { a += c } }; outcome x = a', 3],
    ['t = { a: 0, b: 0 }; for k in ["a", "B", "b"] { t[k] += 1 }; outcome x = t.b', 2],
    ["o = { hp: 1 }; o.stunned = true; outcome x = o.stunned", true],
    ['outcome x = "Hit"; x = "hit"', "Hit"],
    ['outcome x = "{a}"', "{a}"],
  ])("%j gives %s", (script, expected) => {
    expect(x(script)).toBe(expected);
  });
});

describe("copies, and the things themselves", () => {
  const FOES = "def hit(f) { f.hp -= 1 }\nfoes = [{ hp: 4 }, { hp: 9 }]\n";

  test.each([
    ["other = foes; other[1].hp = 0; n = len(other)", 49],
    ["both = [foes[1], foes[1]]; both[1].hp = 0; foes = both", 4],
    ["holder = { all: foes }; holder.all[1].hp = 0; n = len(holder.all)", 49],
    ["more = []; more += foes; more[1].hp = 0; n = len(more)", 49],
    ["f = foes[1]; foes[2] = f; f.hp = 0; n = f.hp", 44],
    ["for f in foes { f.hp -= 3 }", 16],
    ["hit(foes[2])", 48],
    ["for f in foes { hit(f) }", 38],
    ['for f in sorted(foes, "hp") { hit(f); break }', 39],
    ["def last(all) { return reversed(all)[1] }\nhit(last(foes)); last(foes).hp -= 2", 46],
    ["def add(all) { all += [{ hp: 1 }] }\nadd(foes); foes = without(foes, 1)", 91],
    ["for f in foes { f = { hp: 0 }; n = f.hp }", 49],
  ])("%j leaves %d", (script, digits) => {
    expect(x(`${FOES}${script}\noutcome x = foes[1].hp * 10 + foes[2].hp`)).toBe(digits);
  });

  test("what a function writes into its argument is among the caller's categories", async () => {
    const script =
      'def fell(f) { f.state = "down" }\nfoes = [{ state: "up" }]\nif d2 == 1 { for f in foes { fell(f) } }\noutcome x = foes[1].state';
    const { distribution } = (await play({ script, trials: 100 })).cases[0].outcomes.x;
    expect(distribution.map(({ value, p }) => [value, p > 0.3])).toEqual([
      ["up", true],
      ["down", true],
    ]);
  });

  test("no trial can change a parameter, a deck's card or a table's row for the next", async () => {
    const script = `def wear(o) { o.hp -= 1; return o.hp }
      mine = orc; mine.hp -= 1
      outcome x = mine.hp + wear(orc) + wear(orc) + wear(draw(pile)) + wear(rows[1]) + orc.hp`;
    const own = { params: { orc: { hp: 5 } }, decks: { pile: [{ hp: 5 }] }, tables: { rows: { 1: { hp: 5, ac: 1 } } } };
    expect((await play({ ...own, script, trials: 50 })).cases[0].outcomes.x).toMatchObject({ min: 25, max: 25 });
  });
});

describe("outcomes", () => {
  const kinds = (script, more) => read({ ...more, script }).outcomes.map(({ name, kind }) => `${name} ${kind}`);

  test("are flags, numbers or categories, in the order written", () => {
    const script = 'a = 0; outcome b = "x"; outcome a = 1 > 0; outcome c = true; if d2 == 1 { c = 2 }; outcome e = 1';
    expect(kinds(script)).toEqual(["b category", "a flag", "c number", "e number"]);
  });

  test("one that is a flag in one case and a number in another is a number in both", async () => {
    const { cases } = await play({
      params: { p: { formula: "true" } },
      script: "outcome x = p",
      variants: { two: { p: 2 } },
    });
    expect(cases.map(({ outcomes }) => [outcomes.x.kind, outcomes.x.mean])).toEqual([
      ["number", 1],
      ["number", 2],
    ]);
  });

  test("one is set only once its own statement is reached, and then has its last value", () => {
    expect(outcomesOf("x = 1; y = 1; if false { outcome x = x }; outcome y = y; y += 1")).toEqual({ y: 2 });
  });

  test("a series can share a number's name, and be read back", () => {
    const script =
      "outcome hp[0] = hp; for round in 1..2 { outcome hp[round] = hp[round - 1] - 2 }; outcome hp[2] += 1";
    const more = { params: { hp: 9 }, derive: { left: "hp[2] / 2 + hp", never: "hp[3]" } };
    expect(outcomesOf(script, more)).toEqual({ "hp[0]": 9, "hp[1]": 7, "hp[2]": 6, left: 12 });
  });
});

describe("hooks", () => {
  const exactly = (scenario, measure) => {
    const { model, cases } = read(scenario);
    return meanOf(
      enumerate((box) => trialOf(model, cases.at(-1).settings, box)),
      measure,
    );
  };

  test("are rolled at each use, and a roll in a name keeps its value", () => {
    const params = { die: { formula: "d6" } };
    expect(exactly({ params, script: "outcome x = die == die" }, (out) => out.x)).toBeCloseTo(1 / 6, 12);
    expect(exactly({ params, script: "a = die; outcome x = a == a" }, (out) => out.x)).toBeCloseTo(1, 12);
  });

  test("see parameters, other hooks, functions, tables and decks", () => {
    const params = {
      base: 1,
      inner: "base + 1",
      outer: { takes: ["n"], formula: "twice(n) + inner + t[1] + draw(b)" },
    };
    const more = { params, tables: { t: { 1: "inner * 50" } }, decks: { b: [1000] } };
    expect(x("def twice(n) { return 2 * n }\noutcome x = outer(10)", more)).toBe(1122);
  });

  test("a variant can make a number a roll, or give a word", () => {
    expect(
      exactly(
        { params: { bonus: 0 }, script: "outcome x = bonus", variants: { blessed: { bonus: "d4" } } },
        (out) => out.x,
      ),
    ).toBe(2.5);
    const yaml = `params: { act: { takes: [hp], formula: '"fight"' } }\nscript: outcome x = act(1)\nvariants: { shy: { act: flee } }`;
    expect(read(yaml).outcomes[0].values).toEqual(["fight", "flee"]);
  });

  test("a house rule that rolls more dice shifts nobody else's", async () => {
    const script = "outcome a = extra; outcome b = d20";
    const { cases } = await play({ params: { extra: 0 }, script, variants: { more: { extra: "5d6" } } });
    expect(cases[1].outcomes.b).toEqual(cases[0].outcomes.b);
  });

  test("comments, spacing and say change no roll", async () => {
    const [plain, chatty] = await Promise.all(
      ["a = d6; outcome x = a + d8", '# hi\na  =  d6\nsay "{a}"\n\noutcome x = a + d8'].map((script) =>
        play({ script }),
      ),
    );
    expect(chatty.cases).toEqual(plain.cases);
  });

  test("beside a model they add names for its hooks and for derive, and can be swept", async () => {
    const { cases } = await play({
      model: "boot-hill/court",
      params: { price: 1, bribe: "2 * price" },
      tables: { mood: { "1-2": 0 } },
      decks: { verdicts: [7, 8] },
      set: { verdict_roll: "draw(verdicts) - bribe + mood[d2]" },
      sweep: { price: [0, 1] },
      derive: { worth: "acquitted * price * 10" },
      trials: 500,
    });
    expect(cases.map(({ outcomes }) => outcomes.worth.mean)).toEqual([0, 10]);
  });
});

describe("parameters", () => {
  const params = { foes: [{ hp: 1 }, { hp: 2 }], hero: { hp: 3, kit: { axe: false } }, name: "Ann" };
  const script = "outcome x = foes[1].hp * 1000 + foes[len(foes)].hp * 100 + hero.hp * 10 + hero.kit.axe";

  test.each([
    [{}, 1230],
    [{ "foes.2.hp": 7 }, 1730],
    [{ "foes.hp": 7 }, 7730],
    [{ foes: { hp: 4 } }, 4430],
    [{ hero: { kit: { axe: "yes" } } }, 1231],
    [{ "HERO.Hp": "$5" }, 1250],
  ])("take %j", (set, expected) => {
    expect(x(script, { params, set })).toBe(expected);
  });

  test("text can be compared with a word that no case has", () => {
    expect(x('outcome x = name == "Bob" or name == "ANN"', { params })).toBe(true);
  });

  test("where and sweep reach into them", () => {
    const { cases } = read({ params, script, sweep: { "hero.hp": { from: 1, to: 4 } }, where: "hero.hp > foes[2].hp" });
    expect(cases.map(({ sweep }) => sweep["hero.hp"])).toEqual([3, 4]);
  });
});
