// The passes must change nothing: a run has to give the very trials that a replay does, whose code skips them all.
import seedrandom from "seedrandom";
import { expect, test } from "vitest";
import { SeededBox } from "../../src/chance/seeded-box.ts";
import { Points } from "../../src/engines/points.ts";
import { recorderFor } from "../../src/engines/recorder.ts";
import { TellingBox } from "../../src/engines/telling-box.ts";
import { readyCase } from "../../src/model/ready-case.ts";
import { newColumn } from "../../src/statistics/columns.ts";
import { InputError } from "../../src/scenario/problems.ts";
import { fuzzTimes } from "../support/fuzz.js";
import { read } from "../support/play.js";
import { randomScript } from "./random-scripts.js";

const TIMES = fuzzTimes();

/** Each trial's outcomes, what never finished and the first error, with the passes and without. */
function bothWays(scenario, trials, first = 0) {
  const { model, cases, additions, outcomes } = read(scenario);
  const play = (box) => {
    const playable = readyCase(model, cases.at(-1).settings, additions, box).start();
    const columns = outcomes.map(newColumn);
    const counters = { at: 0, steps: 0, unfinished: 0, counted: 0, firstCounted: Infinity };
    let failure;
    try {
      recorderFor(playable, box, outcomes, columns, new Points([]))(first, 0, trials, counters);
    } catch (error) {
      failure = `${counters.at}: ${error.message}`;
    }
    const { unfinished, stuckOn } = counters;
    return { columns: columns.map((column) => column.slice(0, trials).join()), unfinished, stuckOn, failure };
  };
  return { quick: play(new SeededBox("tight")), general: play(new TellingBox("tight")) };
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
  let failed = 0;
  for (let seed = 0; seed < 200 * TIMES; seed++) {
    const scenario = randomSums(seed);
    const { quick, general } = bothWays(scenario, 40, seed % 2 === 0 ? 0 : 3_999_990_000);
    expect([scenario.script, quick]).toEqual([scenario.script, general]);
    failed += +(general.failure !== undefined);
  }
  // Errors are too rare to be sure of one in the quick tests.
  expect(failed).toBeGreaterThanOrEqual(Math.min(1, Math.floor(TIMES)));
  expect(failed).toBeLessThan(50 * TIMES);
});

test.each([
  ["a loop that ends just either side of the step limit", "n = 0\nrepeat 499988 + d20 { n += 1 }\noutcome x = n"],
  [
    "pools and loops that pass it between them",
    "n = 0\nrepeat 98 + d4 { n += 5000d6r1; repeat 200000 / 100 { n += 1 } }\noutcome x = n",
  ],
  ["an endless loop", "if d4 == 1 { while true { n = 1 } }\noutcome x = d6"],
])("so does %s", (_, script) => {
  const { quick, general } = bothWays({ script }, 12);
  expect(quick).toEqual(general);
  expect(general.unfinished % 12).toBeGreaterThan(0);
});

test("so does a die whose word is drawn again", () => {
  // A d32767 may reject a word once in 130,000 rolls, and here there are two million.
  const { quick, general } = bothWays({ script: "outcome x = 1000d32767" }, 2000);
  expect(quick).toEqual(general);
});

test("so do random scripts of lists and records", () => {
  const measured = `outcome total = a + 3 * b + 7 * c + sum(l) + 5 * len(m) + f.hp + 11 * g.hp + sum([x.hp for x in p + q])
    outcome word = s`;
  let finished = 0;
  for (let seed = 0; seed < 150 * TIMES; seed++) {
    // Without the list of every name at the end, from which they would all escape.
    const script = randomScript(seed, false)
      .text.replaceAll(/^keep = .*/gm, "keep = [a + sum(l) + sum(m) + f.hp + g.hp + len(p) + len(q)]")
      .replace("done = true;", `${measured}\ndone = true;`);
    try {
      const { quick, general } = bothWays({ script }, 12);
      expect([script, quick]).toEqual([script, general]);
      finished += +!general.failure;
    } catch (error) {
      if (!(error instanceof InputError && /copy/.test(error.message))) throw error;
    }
  }
  expect(finished).toBeGreaterThan(75 * TIMES);
});

function randomCards(seed) {
  const random = seedrandom.alea(`cards ${seed}`);
  const any = (...options) => options[Math.floor(random() * options.length)];
  const [pile, who] = [() => any("x", "y", "z"), () => any("u", "v")];
  const statement = (depth) => {
    const [a, b, me, foe] = [pile(), pile(), who(), who()];
    const inner = () => (depth > 0 ? `${statement(depth - 1)}; ${statement(depth - 1)}` : `n += len(${a})`);
    return any(
      `${a} = shuffled(${b})`,
      `${a} = ${any("[]", "[d6, n]", b, `[k for k in ${b} if k != d3]`, `highest(${b}, 3)`)}`,
      `if len(${a}) < 30 { ${a} ${any("+=", `= ${a} +`)} ${any(b, "[d6]")} }`,
      `if len(${a}) > 0 { ${b} += [${a}[1]]; ${any(a, a, b)} = without(${a}, ${any("1", `len(${a})`)}) }`,
      `if len(${a}) > 0 { ${a}[d(len(${a}))] += n mod 3; n += pick(${a}) }`,
      `for k in ${a} { n = (n * 3 + k) mod 1000; if len(${a}) < 9 { ${inner()} } }`,
      `repeat d3 { ${inner()} }`,
      `if d6 > 3 { ${inner()} } else { n += 1 }`,
      `n += top(${a}) + index(${b}, 2) + count(${a} >= d4)`,
      `if len(${a}) < 30 { gain(${a}) }`,
      `${me} = ${any(foe, "{ hp: d6, guard: 9 }", "orc", `{ hp: ${foe}.guard, guard: ${foe}.hp }`)}; n += ${me}.hp`,
      `hit(${me}, ${foe}); n += ${foe}.hp`,
      `if d20 >= ${foe}.guard { ${foe}.hp -= d8 + 2 } else { ${me}.guard = d20 }; n += ${me}.guard + ${foe}.hp`,
    );
  };
  const script = `def top(l) { if len(l) == 0 { return 0 }; return max(l) }
    def gain(l) { l += [d4] }
    def hit(me, foe) { if d20 + 4 >= foe.guard { foe.hp -= d8 + 2 }; if me.hp < 0 and d2 == 1 { me.hp = 1 } }
    x = [1, 2, 3]; y = []; z = [4]; n = 0; u = orc; v = { hp: 9, guard: 12 }
    repeat 3 { ${Array.from({ length: 6 }, () => statement(2)).join("\n")} }
    for k in x + [-1] + y + [-2] + z + [u.hp, u.guard, v.hp, v.guard] { n = (n * 7 + k) mod 100003 }
    outcome digest = n`;
  return { params: { orc: { hp: 15, guard: 13 } }, script };
}

test("so do random scripts that move cards between lists, and wound records", () => {
  for (let seed = 0; seed < 120 * TIMES; seed++) {
    const scenario = randomCards(seed);
    const { quick, general } = bothWays(scenario, 8);
    expect([scenario.script, quick]).toEqual([scenario.script, { ...general, failure: undefined }]);
  }
});

/** Each pass of a loop lists some of a party, which now and then changes in one of the ways that it can. */
function randomTargets(seed) {
  const random = seedrandom.alea(`targets ${seed}`);
  const any = (...options) => options[Math.floor(random() * options.length)];
  const listed = () =>
    any(
      "[i for i in 1..len(foes) if foes[i].hp > least]",
      "[f.hp + f.guard for f in foes if f.hp != least]",
      "[k * 2 for k in marks if k > least]",
      "[k for k in boss.marks if k != marks[1]]",
      "[i + boss.hp for i in 1..sum(marks) mod 4]",
      "[i for i in 1..least + 2]",
      "[f.luck for f in foes if f.hp < 2]",
      "[k for k in marks if k > d3]",
      "[len(marks)] + [k for k in marks]",
    );
  const change = () =>
    any(
      "foes[d(len(foes))].hp -= d4",
      "foes[1].guard += 1",
      'foes[1][pick(["hp", "guard"])] += 1',
      "t is pick(foes); t.hp -= 2",
      "for f in foes { f.luck = d6 }",
      "foes += [{ hp: d6, guard: 1 }]",
      "foes = shuffled(foes)",
      "foes[1] = { hp: d6, guard: 2 }",
      "marks[1] = d6",
      "marks += [d6]",
      "if len(marks) > 1 { marks = without(marks, 1) }",
      "boss.marks += [d6]",
      "boss.hp += 1",
      "boss = { hp: d6, marks: marks }",
      "least = d3",
      "wound(foes, d2)",
      "mark(marks)",
      "least = d3; continue",
    );
  const use = (name) =>
    any(
      `${name} = ${listed()}; n += sum(${name}) + len(${name})`,
      `${name} = ${listed()}; if len(${name}) > 0 { n += pick(${name}) }`,
      `${name} = ${listed()}; if d4 == 1 { ${name} += [1] }; n += len(${name})`,
      `for k in ${listed()} { n += k; if d6 == 1 and len(marks) + len(foes) < 20 { ${change()} } }`,
      `n += both([], sum(marks)) + both(${listed()}, 1)`,
    );
  const line = (_, i) => (random() < 0.5 ? use(`left${i}`) : `if d3 == 1 { ${change()} }`);
  return `def wound(side, deep) { if deep > 0 { side[1].hp -= 1; wound(side, deep - 1) } }
    def mark(l) { l += [d4] }
    def both(l, more) { return len(l) + more }
    foes = [{ hp: 5, guard: 2, luck: 1 }, { hp: 3, guard: 1, luck: 2 }]; marks = [1, 4]; boss = { hp: 1, marks: [2] }
    least = 1; n = 0
    repeat 2 { repeat 5 { n = n * 3 mod 100003; ${Array.from({ length: 4 }, line).join("\n")} }; ${change()} }
    outcome digest = n + least + boss.hp + len(boss.marks) + sum(marks) + sum([f.hp for f in foes])`;
}

test("so do random scripts that list their targets on each pass of a loop", () => {
  let finished = 0;
  for (let seed = 0; seed < 150 * TIMES; seed++) {
    const script = randomTargets(seed);
    const { quick, general } = bothWays({ script }, 8);
    expect([script, quick]).toEqual([script, general]);
    finished += +!general.failure;
  }
  expect(finished).toBeGreaterThan(100 * TIMES);
});
