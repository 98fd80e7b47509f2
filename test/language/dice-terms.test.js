import * as fc from "fast-check";
import { expect, test } from "vitest";
import { enumerate, meanOf, scriptedBox } from "../support/dice.js";
import { compiled } from "../support/play.js";

function rolled(formula, rolls) {
  const box = scriptedBox({ test: rolls });
  const value = compiled(formula).bind(box, "test")();
  expect(box.unused()).toEqual({});
  return value;
}

test.each([
  ["3d6", [1, 4, 6], 11],
  ["0d6", [], 0],
  ["d%", [100], 100],
  ["4dF", [1, 2, 3, 3], 1],
  ["d[0,0,1,5]", [4], 5],
  ["d[-1, 0.5]", [2], 0.5],
  ["(1 + 1)d(2 * 3)", [6, 5], 11],
  ["4d6kh3", [3, 1, 6, 4], 13],
  ["4d6k3", [3, 1, 6, 4], 13],
  ["4d6d1", [3, 1, 6, 4], 13],
  ["2D20KL", [15, 4], 4],
  ["5d6dh1dl1", [2, 6, 1, 3, 4], 9],
  ["5d6kh3kl1", [2, 6, 1, 3, 4], 3],
  ["2d6kh5", [2, 6], 8],
  ["2d6dl5", [2, 6], 0],
  ["3d6kh(1 + 1)", [1, 2, 3], 5],
  ["d6!", [6, 6, 2], 14],
  ["d10!>=9", [9, 10, 8], 27],
  ["d6!5", [5, 6], 11],
  ["d6!-1", [3], 2],
  ["2d6!kh1", [6, 3, 4], 6],
  ["2d6!!kh1", [6, 3, 4], 9],
  ["d6! >= 8", [6, 2], 1],
  ["d6!=3", [3], 0],
  ["d6!!=3", [6, 1], 1],
  ["d6r1", [1, 1, 4], 4],
  ["d6r1r2", [2, 1, 3], 3],
  ["2d6ro<=2", [2, 1, 5], 6],
  ["4dFr-1", [1, 2, 3, 3, 2], 2],
  ["d6!r1", [6, 1, 3], 9],
  ["6d10cs>=8", [8, 7, 10, 1, 9, 2], 3],
  ["3d6cs>4", [4, 5, 6], 2],
  ["3d6cs6", [6, 5, 6], 2],
  ["3d6cs≥5", [4, 5, 6], 2],
  ["2d10cs>=8!", [10, 9, 3], 2],
  ["3d6cs<=2kh2", [1, 2, 5], 1],
  ["(2)d10cs>=(5 + 2)", [7, 6], 1],
  ["d6r(7)", [1], 1],
  ["3d6>=10", [3, 3, 4], 1],
  ["rolls(4d6kh3)[1] * 10", [3, 1, 6, 4], 60],
  ["rolls(3d6) == [5, 2, 1]", [2, 5, 1], 1],
  ["count(rolls(4d6) == 1)", [1, 2, 1, 6], 2],
  ["between(-2, 2)", [1], -2],
  ['pick(["axe", "bow"])', [2], "bow"],
  ["false and d6", [], 0],
  ["if true then 1 else d6", [], 1],
])("%s on the rolls %j is %s", (formula, rolls, value) => {
  expect(rolled(formula, rolls)).toBe(value);
});

test("a pool too large to sort by hand keeps the same dice", () => {
  const rolls = Array.from({ length: 40 }, (_, i) => ((i * 7) % 40) + 1);
  expect(rolled("40d40kh3", rolls)).toBe(40 + 39 + 38);
});

test("every order of a shuffle is as likely", () => {
  const endings = enumerate((box) =>
    compiled("sum([x[1] * 100 + x[2] * 10 + x[3] for x in [shuffled(1..3)]])").bind(box, ""),
  );
  expect(endings.map(({ value }) => value).toSorted((a, b) => a - b)).toEqual([123, 132, 213, 231, 312, 321]);
  expect(meanOf(endings)).toBeCloseTo(222, 9);
});

test("each place that rolls has dice of its own, known by its position", () => {
  const box = scriptedBox({ test: [3], "test #2": [4] });
  expect(compiled("d6 * 10 + d8").bind(box, "test")()).toBe(34);
});

/** The rules as the manual states them, on plain arrays. */
function byTheBook({ count, sides, reroll, explode, keep, counting }, next) {
  const die = () => {
    const face = next();
    if (face !== 1 || !reroll) return face;
    return reroll === "ro1" ? next() : die();
  };
  let dice = [];
  for (let i = 0; i < count; i++) {
    const chain = [die()];
    if (explode) while (chain.at(-1) === sides) chain.push(die());
    dice.push(...(explode === "!!" ? [chain.reduce((a, b) => a + b)] : chain));
  }
  for (const [rule, n] of keep) {
    const ordered = dice.toSorted((a, b) => (rule[1] === "h" ? b - a : a - b));
    dice = rule[0] === "k" ? ordered.slice(0, n) : ordered.slice(n);
  }
  return counting ? dice.filter((face) => face >= counting).length : dice.reduce((a, b) => a + b, 0);
}

test("random terms agree with the rules worked by the book, in whatever order they are written", () => {
  const terms = fc.record({
    count: fc.nat(30),
    sides: fc.integer({ min: 3, max: 10 }),
    reroll: fc.constantFrom("", "r1", "ro1"),
    explode: fc.constantFrom("", "!", "!!"),
    keep: fc.array(fc.tuple(fc.constantFrom("kh", "kl", "dh", "dl"), fc.nat(8)), { maxLength: 2 }),
    counting: fc.nat(8),
    backwards: fc.boolean(),
  });
  const property = fc.property(terms, fc.infiniteStream(fc.noBias(fc.nat(2519))), (term, stream) => {
    const rolls = [];
    const expected = byTheBook(term, () => rolls[rolls.push((stream.next().value % term.sides) + 1) - 1]);
    const steps = [term.reroll, term.explode, term.keep.flat().join(""), term.counting ? `cs>=${term.counting}` : ""];
    expect(rolled(`${term.count}d${term.sides}${(term.backwards ? steps.toReversed() : steps).join("")}`, rolls)).toBe(
      expected,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
