import * as fc from "fast-check";
import seedrandom from "seedrandom";
import { expect, test } from "vitest";
import { Unfinished } from "../../src/chance/dice.ts";
import { SeededBox } from "../../src/chance/seeded-box.ts";
import { FormulaError } from "../../src/language/runtime.ts";
import { Script } from "../../src/language/script.ts";
import { fuzzTimes } from "../support/fuzz.js";
import { randomScript, Wrong } from "./random-scripts.js";

const TIMES = fuzzTimes();
const constants = { names: () => [], get: () => undefined };

function compiled(text) {
  const script = new Script(text);
  const own = { ...constants, functions: script.functions };
  const result = script.compile(own);
  return { ...result, bind: (box) => result.bind(box, own) };
}

/** One sequence of rolls for every place, so the order in which things are worked out has to agree too. */
function roller(seed) {
  const random = seedrandom.alea(`rolls ${seed}`);
  return (sides) => 1 + Math.floor(random() * sides);
}

function ours(script, seed, isTold) {
  const dice = { roll: roller(seed) };
  const said = [];
  const witness = { rolled() {}, changed() {}, aside: (work) => work() };
  const out = {};
  try {
    script.bind({ dice: () => dice, spend() {}, say: (line) => said.push(line), witness: isTold && witness })(
      dice,
      out,
    );
    return { said: said[0], done: !!out.done };
  } catch (error) {
    if (error instanceof FormulaError) return "an error";
    throw error;
  }
}

function reference(script, seed) {
  try {
    const said = script.play(roller(seed));
    return { said, done: said !== undefined };
  } catch (error) {
    if (error instanceof Wrong) return "an error";
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** The evaluator has no rule against these: a change that nothing reads, and a value that may come to hold itself. */
const LOST_CHANGE = /holds a copy, which is never read again/;
const HOLDS_ITSELF = /can't be put inside itself/;
const WRONG_KIND = [
  /is needed here, and this is (a number|a list|a record|text)/,
  /is (a number|a list|text), so it has no "/,
  /^This compares .* with /,
  /has items to look up, and this is /,
];

/** A value of the wrong kind is refused only if it can't be right, so the evaluator must never have used it. */
function isRightlyRefused(script, { message, span }) {
  if (!WRONG_KIND.some((form) => form.test(message))) return false;
  // A function is checked for each kind of arguments, and the evaluator may have got through it with others.
  if (script.text.lastIndexOf("\ndef ", span.start) >= 0) return true;
  for (let roll = 0; roll < 8; roll++) reference(script, roll);
  return !script.wasAccepted(span);
}

test.each([
  ["tidy", false, 0.06],
  ["sloppy", true, 0.25],
])("random %s scripts play as a simple evaluator plays them", (_, sloppy, mostRefused) => {
  const scripts = 400 * TIMES;
  let [compared, finished, refused] = [0, 0, 0];
  for (let seed = 0; seed < scripts; seed++) {
    const script = randomScript(seed, sloppy);
    const told = compiled(script.text);
    const isExcused = (fault) =>
      LOST_CHANGE.test(fault.message) ||
      (sloppy && (HOLDS_ITSELF.test(fault.message) || isRightlyRefused(script, fault)));
    const inexcusable = told.faults.filter((fault) => !isExcused(fault));
    expect({ text: script.text, inexcusable }).toEqual({ text: script.text, inexcusable: [] });
    refused += +(told.faults.length > 0);
    for (let roll = 0; roll < 4 && told.faults.length === 0; roll++) {
      const expected = reference(script, roll);
      if (expected === undefined) continue;
      const quietly = expected === "an error" ? expected : { ...expected, said: undefined };
      expect([script.text, ours(told, roll, true), ours(told, roll, false)]).toEqual([script.text, expected, quietly]);
      compared++;
      finished += +(expected.done === true);
    }
  }
  expect(refused / scripts).toBeLessThan(mostRefused);
  expect(compared).toBeGreaterThan(900 * TIMES);
  expect(finished).toBeGreaterThan(compared / 2);
});

test("a refusal of a sound name would be caught, wherever the evaluator has used it", () => {
  const message = "A number is needed here, and this is a list.";
  const excused = Array.from({ length: 300 }, (_, seed) => randomScript(seed, false)).flatMap((script) => {
    // Those whose first statement starts as `a += b` does.
    const found = /^.*\n[abc] [+-]?= (?=[abc]\b)/i.exec(script.text);
    const span = found && { start: found[0].length, end: found[0].length + 1 };
    return span ? isRightlyRefused(script, { message, span }) : [];
  });
  expect(new Set(excused)).toEqual(new Set([false]));
});

function isSound(text) {
  const script = compiled(text);
  if (script.faults.length > 0)
    return script.faults.every(({ span }) => span.start >= 0 && span.start <= span.end && span.end <= text.length);
  try {
    const box = new SeededBox("");
    const out = {};
    script.bind(box)(box.dice("model"), out);
    return Object.values(out).every(
      (value) => value === undefined || value instanceof Map || typeof value === "string" || Number.isFinite(value),
    );
  } catch (error) {
    return error instanceof FormulaError || error instanceof Unfinished;
  }
}

const PIECES = [
  ...'if else while repeat for in break stop def return outcome say then and not x y f = += == + - , . : ; ( ) [ ] { } " # 1 d6 .. len pick'.split(
    " ",
  ),
  "\n",
  "x = 1\n",
  "y = [x]\n",
  "x = { y: y }\n",
  "f(x)",
  "def f(x) {",
  "if x > 1 {",
  "for x in y {",
  "}\n",
  "outcome x = ",
  "y[1]",
  "x.y",
  '"{x}"',
];

test("random text is refused at a place in it, or plays, and never crashes", () => {
  const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }).map((parts) => parts.join(" "));
  expect(fc.check(fc.property(texts, isSound), { seed: 4, numRuns: 15_000 * TIMES }).counterexample).toBeNull();
});

test("so is a valid script with a slip in it", () => {
  const slipped = fc
    .tuple(fc.nat(300), fc.nat(), fc.nat(3), fc.constantFrom("", ..."a b f g l p q s".split(" "), ...PIECES))
    .map(([seed, at, cut, piece]) => {
      const words = randomScript(seed, true).text.split(/\b/);
      return words.toSpliced(at % words.length, cut, piece).join("");
    });
  expect(fc.check(fc.property(slipped, isSound), { seed: 5, numRuns: 1500 * TIMES }).counterexample).toBeNull();
});
