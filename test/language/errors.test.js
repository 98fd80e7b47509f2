import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Unfinished } from "../../src/chance/dice.ts";
import { SeededBox } from "../../src/chance/seeded-box.ts";
import { FormulaError } from "../../src/language/runtime.ts";
import { compiled } from "../support/play.js";

const roll = (formula) => formula.bind(new SeededBox(""), "test")();

test.each([
  ["3 d6", "d6", /no spaces/],
  ["(d6 + 1", "(", /never closed/],
  ["d6 + 1)", ")", /closes nothing/],
  ["d20 = 5", "=", /==/],
  ["1 < d6 < 5", "1 < d6 < 5", /chained/],
  ["6d10cs>=target", "target", /brackets/],
  ["4d6khn", "n", /brackets/],
  ["d6 > 1,000", "1,000", /as 1000/],
  ["max(1,000, 2)", "1,000", /as 1000/],
  ["2,5 * d6", "2,5", /as 2\.5/],
  ["d6 x 2", "x", /\* to multiply/],
  ["if d6 > 3 1 else 2", "1", /"then"/],
  ["[1 for df in 1..2]", "df", /name is needed/],
  ["d1!", "d1!", /explodes on every face/],
  ["d2r1!", "d2r1!", /explodes on every face/],
  ["d6r<=6", "d6r<=6", /every face/],
  ["d[2,2]r2", "d[2,2]r2", /every face/],
  ["d6r7", "d6r7", /No face/],
  ["d6!>6", "d6!>6", /No face/],
  ["1.5d6", "1.5", /whole number/],
  ["3d6cs>=(-1.5)", "(-1.5)", /whole number/],
  ["(-1)d6", "(-1)d6", /negative/],
  ["d0", "d0", /from 1 to/],
  ["d4294967297", "d4294967297", /4,294,967,296/],
  ["10001d6", "10001d6", /10,000/],
  ["2 + helth", "helth", /means nothing/],
  ["mx(1, 2)", "mx", /Did you mean "max"/],
  ["clamp(1, 2)", "clamp(1, 2)", /clamp\(x, low, high\)/],
  ["sum(3d6)", "3d6", /rolls\(3d6\)/],
  ["sum(rolls(3d6cs6))", "3d6cs6", /without cs/],
  ['d6 + "a"', '"a"', /number is needed/],
  ['d6 == "a"', 'd6 == "a"', /a number with text/],
  ['if 1 then 2 else "a"', 'if 1 then 2 else "a"', /alike/],
  ["{ hp: 1 }.hq", ".hq", /Did you mean "hp"/],
  ["{ hp: 1 }.constructor", ".constructor", /no "constructor"/],
  ["rolls(3d6)", "rolls(3d6)", /this is a list/],
])("%s is refused at %s", (text, marked, message) => {
  const [fault, ...more] = compiled(text).faults;
  expect(fault.message).toMatch(message);
  expect(text.slice(fault.span.start, fault.span.end)).toBe(marked);
  expect(more).toEqual([]);
});

test("every unknown name in a formula is reported", () => {
  expect(compiled("foo + bar * 2").faults).toHaveLength(2);
});

test.each([
  ["6 / (d1 - 1)", /zero/],
  ["6 mod (d1 - 1)", /zero/],
  ["10 ^ 400 > 1", /too large/],
  ["1e308 + 1e308 > 1", /too large/],
  ["sqrt(-d1)", /negative/],
  ["(d1 / 2)d6", /whole number/],
  ["(-d1)d6", /negative/],
  ["(10000 + d1)d6", /10,000/],
  ["d(d1 - 1)", /sides/],
  ["d(d1)!", /every face/],
  ["[1, 2][2 + d1]", /no item 3/],
  ["[1, 2][d1 - 1]", /no item 0/],
  ["max([x for x in [1] if x > 1])", /empty/],
  ["chance(30)", /30%/],
  ["between(3, 2)", /low end/],
  ["len(1..100001)", /100,000/],
  ["len([1..1000 for i in 1..200])", /100,000/],
])("%s is an error in the trial", (text, message) => {
  expect(() => roll(compiled(text))).toThrow(FormulaError);
  expect(() => roll(compiled(text))).toThrow(message);
});

test.each([
  "d1000000000r<1000000000",
  "sum([10000d6 for i in 1..200])",
  "sum([sum([sum(l) for i in l]) for l in [1..5000]])",
])("%s is cut off as unfinished", (text) => {
  expect(() => roll(compiled(text))).toThrow(Unfinished);
});

test.each([
  ["(", ")"],
  ["-", ""],
  ["not ", ""],
  ["abs(", ")"],
  ["d(", ")"],
  ["1 ^ ", ""],
  ["if 0 then 0 else ", ""],
])("%s nests 200 deep and no deeper", (open, close) => {
  const nested = (depth) => compiled(`${open.repeat(depth)}1${close.repeat(depth)}`);
  expect(roll(nested(200))).toBe(1);
  expect(nested(201).faults[0].message).toMatch(/200 deep/);
  expect(nested(50_000).faults[0].message).toMatch(/200 deep/);
});

test.each([
  ["5d10>=8", "5d10cs>=8"],
  ["if 5d10 >= 8 then 1 else 0", "5d10cs>=8"],
  ["3d6>=10", undefined],
  ["2d6 >= 6", undefined],
  ["d20>=8", undefined],
  ["5d10cs>=8 >= 2", undefined],
])("%s earns the hint %s", (text, counting) => {
  expect(compiled(text).hints[0]?.message.match(/write (.*)\.$/)[1]).toBe(counting);
});

test("random text is refused at a place in it, or rolls, and never crashes", () => {
  const pieces =
    'd 6 2 0 ( ) [ ] { } , . .. : + - * / ^ ! !! < >= == = kh dl r cs % " if then else for in not x sum rolls pick F'.split(
      " ",
    );
  const texts = fc
    .array(fc.constantFrom(...pieces, " ", " ", "d6", "[1, 2]"), { maxLength: 9 })
    .map((parts) => parts.join(""));
  const property = fc.property(texts, (text) => {
    const formula = compiled(text);
    if (formula.faults.length > 0)
      return formula.faults.every(({ span }) => span.start >= 0 && span.end <= text.length);
    try {
      return ["number", "string"].includes(typeof roll(formula));
    } catch (error) {
      return error instanceof FormulaError || error instanceof Unfinished;
    }
  });
  expect(fc.check(property, { seed: 2, numRuns: 30_000 }).counterexample).toBeNull();
});
