// A script of numbers alone is sampled by code of its own, which has to give the very trials that the general code does.
import seedrandom from "seedrandom";
import { expect, test } from "vitest";
import { SeededBox } from "../../src/chance/seeded-box.ts";
import { Points } from "../../src/engines/points.ts";
import { recorderFor } from "../../src/engines/recorder.ts";
import { readyCase } from "../../src/model/ready-case.ts";
import { newColumn } from "../../src/statistics/columns.ts";
import { read } from "../support/play.js";

/** FUZZ=100 plays a hundred times as many. */
const TIMES = Number(process.env.FUZZ ?? 1);

/** Each trial's outcomes, what never finished and the first error, with the tight code and without. */
function bothWays(scenario, trials, first = 0) {
  const { model, cases, additions, outcomes } = read(scenario);
  const play = (isTight) => {
    const box = new SeededBox("tight");
    const playable = readyCase(model, cases.at(-1).settings, additions, box).start();
    const tight = isTight ? playable.tighten(box) : undefined;
    const columns = outcomes.map(newColumn);
    const ledger = { at: 0, steps: 0, unfinished: 0, counted: 0, firstCounted: Infinity };
    let failure;
    try {
      recorderFor(
        { ...playable, tighten: () => tight },
        box,
        outcomes,
        columns,
        new Points([]),
      )(first, 0, trials, ledger);
    } catch (error) {
      failure = `${ledger.at}: ${error.message}`;
    }
    const { unfinished, stuckOn } = ledger;
    return {
      tight,
      played: { columns: columns.map((column) => column.slice(0, trials).join()), unfinished, stuckOn, failure },
    };
  };
  const [quick, general] = [play(true), play(false)];
  return { isTight: quick.tight !== undefined, quick: quick.played, general: general.played };
}

function randomSums(seed) {
  const random = seedrandom.alea(`sums ${seed}`);
  const any = (...options) => {
    const chosen = options[Math.floor(random() * options.length)];
    return typeof chosen === "function" ? chosen() : chosen;
  };
  const name = () => any("a", "b", "c");
  let callable = [];
  const roll = () =>
    any(
      "d20",
      "d8",
      "d6",
      "3d6",
      "7d4",
      "0d6",
      "d1",
      "2d20kh",
      "2d6kl",
      "2d6dl1",
      "d6!",
      "4d6kh3",
      "dF",
      "d(sides)",
      "damage",
      "chance(30%)",
      "between(-2, sides)",
      "d32768",
    );
  const value = (depth = 2) => {
    const part = () => value(depth - 1);
    if (depth === 0) return any(name, name, roll, roll, "0", "3", "0.5", "70000", "sides", "half", "gun.bonus", "true");
    return any(
      () => value(0),
      () => (callable.length > 0 ? any(...callable) : `boost(${part()})`),
      () => `(${part()} ${any("+", "-", "*", "+", "-")} ${part()} ${any("+", "-")} ${value(0)})`,
      () => `(${part()} ${any("/", "mod")} ${any("3", "d4", "-2", "half", random() < 0.3 ? "(d20 - 1)" : "7")})`,
      () => `${any("abs", "floor", "ceil", "round")}(${part()})`,
      () =>
        any(
          `max(${part()}, ${part()})`,
          `min(${part()}, 4, ${part()})`,
          `clamp(${part()}, -3, 9)`,
          `sqrt(abs(${part()}))`,
          `(-${value(0)})`,
          `(d3 ^ 2)`,
        ),
      () => `(if ${condition(depth - 1)} then ${part()} else ${part()})`,
      () => `(if ${roll()} >= ${value(0)} then ${roll()} + 2 else ${any("0", roll)})`,
      () => `(${condition(depth - 1)})`,
      () => `(1 + ${name()} * 0 + d3)d(${any("4", "sides")})`,
    );
  };
  function condition(depth = 1) {
    const compared = () => `${value(depth)} ${any(">", "<", "==", "!=", ">=", "<=")} ${value(0)}`;
    return any(
      compared,
      compared,
      () => `${compared()} ${any("and", "or")} ${compared()}`,
      () => `not ${compared()}`,
      name,
    );
  }
  function statement(depth, where) {
    const body = (inLoop = where.inLoop) => block(depth - 1, { ...where, inLoop }, 2);
    const simple = [
      () => `${name()} ${any("=", "=", "+=", "-=", "*=")} ${value()}`,
      () => `if ${roll()} > ${value(0)} { ${name()} ${any("+=", "-=", "=")} ${any(roll, "damage", name)} }`,
      () => `if ${condition()} { ${where.inLoop ? "break" : where.inDef ? `return ${value(1)}` : "stop"} }`,
      () =>
        where.inDef ? `if d20 == 1 { ${any("stop", "stop", "return 0")} }` : `outcome ${any("x", "c")} = ${value()}`,
      () => (where.inDef || callable.length === 0 ? `say "{${name()}}"` : any(...callable)),
      () =>
        where.inDef ? `${name()} += 1` : `outcome fate = if ${condition()} then "Won" else ${any('"won"', '"lost"')}`,
    ];
    const nested = [
      () => `if ${condition()} { ${body()} } else if ${condition()} { ${body()} } else { ${body()} }`,
      () => `repeat ${any("2", "d3 - 2", "d4")} { ${body(true)} }`,
      () => `for ${name()} in ${any("1", "d3")}..${any("3", "sides")} { ${body(true)} }`,
      () => `while d3 > 1 ${any("", () => `and ${condition()}`)} { ${body(true)} }`,
    ];
    return any(...(depth > 0 && random() < 0.4 ? nested : simple));
  }
  const block = (depth, where, most) =>
    Array.from({ length: 1 + Math.floor(random() * most) }, () => statement(depth, where)).join("\n");
  const defs = Array.from({ length: any(0, 1, 2) }, (_, i) => {
    const text = `def rule${i}(a, b) {\nc = 1\n${block(1, { inDef: true }, 2)}\nreturn ${value(1)} + a + b + c\n}`;
    callable = [...callable, () => `rule${i}(${value(0)}, ${value(0)})`];
    return text;
  });
  return {
    params: {
      sides: 6,
      half: 0.5,
      gun: { bonus: 2, name: "colt" },
      damage: { formula: "d8 + 2" },
      boost: { takes: ["by"], formula: "by + d4" },
    },
    script: ["a = 1; b = 2; c = 3", block(2, {}, 5), "outcome sum = a + 3 * b", ...defs].join("\n"),
    ...(random() < 0.2 && { derive: { twice: "2 * sum" }, given: "sum > 0" }),
  };
}

test("random scripts of numbers give the same trials, and the same errors", () => {
  let [tight, failed] = [0, 0];
  for (let seed = 0; seed < 200 * TIMES; seed++) {
    const scenario = randomSums(seed);
    const { isTight, quick, general } = bothWays(scenario, 40, seed % 2 === 0 ? 0 : 3_999_990_000);
    expect([scenario.script, quick]).toEqual([scenario.script, general]);
    tight += +isTight;
    failed += +(general.failure !== undefined);
  }
  expect(tight).toBeGreaterThan(150 * TIMES);
  expect(failed).toBeGreaterThan(0);
  expect(failed).toBeLessThan(50 * TIMES);
});

test.each([
  ["a loop that ends just either side of the step limit", "n = 0\nrepeat 499988 + d20 { n += 1 }\noutcome x = n"],
  [
    "trays and loops that pass it between them",
    "n = 0\nrepeat 98 + d4 { n += 5000d6r1; repeat 200000 / 100 { n += 1 } }\noutcome x = n",
  ],
  ["an endless loop", "if d4 == 1 { while true { n = 1 } }\noutcome x = d6"],
])("so does %s", (_, script) => {
  const { isTight, quick, general } = bothWays({ script }, 12);
  expect([isTight, quick]).toEqual([true, general]);
  expect(general.unfinished % 12).toBeGreaterThan(0);
});

test("so does a die whose word is drawn again", () => {
  // A d32767 may reject a word once in 130,000 rolls, and here there are two million.
  const { isTight, quick, general } = bothWays({ script: "outcome x = 1000d32767" }, 2000);
  expect([isTight, quick]).toEqual([true, general]);
});

test.each([
  ["a list", "outcome x = sum([d6, d8])"],
  ["recursion", "def f(n) { return if d6 == 6 then f(n + 1) else n }\noutcome x = f(0)"],
  ["a name that may have no value", "if d6 > 1 { y = 1 }\noutcome x = y"],
  ["text that is read", 'side = if d2 == 1 then "a" else "b"\noutcome x = side == "A"'],
])("a script with %s is left to the general code", (_, script) => {
  expect(bothWays({ script }, 1).isTight).toBe(false);
});
