// Both rollers are played down every branch, so this compares whole distributions and not samples.
import { DiceRoll, NumberGenerator } from "@dice-roller/rpg-dice-roller";
import { expect, test, vi } from "vitest";
import { enumerate } from "../support/dice.js";
import { compiled } from "../support/play.js";

const RAREST = 2e-5;

function chances(endings) {
  const byValue = new Map();
  for (const { value, p } of endings) byValue.set(value + 0, (byValue.get(value + 0) ?? 0) + p);
  return byValue;
}

// Where its notation differs, it is the second.
test.each([
  ["d20"],
  ["3d4 + 2"],
  ["d%"],
  ["3dF"],
  ["2d6 * 10 - d4"],
  ["(1 + 1)d(2 * 2)", "(1+1)d(2*2)"],
  ["4d4kh3"],
  ["2d8kl", "2d8kl1"],
  ["3d4k2"],
  ["4d4dl1"],
  ["4d4d1"],
  ["3d4dh1"],
  ["4d3dh1dl1"],
  ["2d4kh5"],
  ["d6!"],
  ["2d4!"],
  ["d10!>=9"],
  ["2d4!!"],
  ["2d4!kh1"],
  ["2d4!!kh1"],
  ["d6r1", "d6r=1"],
  ["2d8r<2"],
  ["2d6ro<=2"],
  ["3d6cs>=5", "3d6>=5"],
  ["3d4cs=1", "3d4=1"],
  ["3d4kh2cs>2", "3d4kh2>2"],
  ["2d6!>5cs>=5", "2d6!>5>=5"],
  ["floor(d10 / 3) + max(d4, d4)"],
])("%s agrees with rpg-dice-roller", (ours, theirs = ours) => {
  const mine = chances(enumerate((box) => compiled(ours).bind(box, "test"), RAREST));
  const other = chances(
    enumerate((box) => {
      vi.spyOn(NumberGenerator.generator, "integer").mockImplementation(
        (min, max) => min - 1 + box.dice().roll(max - min + 1),
      );
      return () => new DiceRoll(theirs).total;
    }, RAREST),
  );
  const gaps = [...new Set([...mine.keys(), ...other.keys()])].map((value) =>
    Math.abs((mine.get(value) ?? 0) - (other.get(value) ?? 0)),
  );
  expect(Math.max(...gaps)).toBeLessThan(1e-12);
  expect([...mine.values()].reduce((sum, p) => sum + p)).toBeGreaterThan(0.99);
});
