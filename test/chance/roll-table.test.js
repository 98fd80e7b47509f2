import { expect, test } from "vitest";
import { coverageFaults, readRolls, RollTable } from "../../src/chance/roll-table.ts";

test.each([
  ["7", 7, 7],
  ["1-6", 1, 6],
  ["1–6", 1, 6],
  ["1 to 6", 1, 6],
  ["16+", 16, Infinity],
  ["3 or less", -Infinity, 3],
  ["-2--1", -2, -1],
  ["96-00", 96, 100],
  ["01 - 05", 1, 5],
  ["00", 100, 100],
  ["0", 0, 0],
])("%s covers %d to %d", (text, from, to) => {
  expect(readRolls(text)).toEqual({ from, to });
});

test.each(["6-1", "1.5", "six", "", "6-Jan"])("%j is no roll", (text) => {
  expect(readRolls(text)).toBeUndefined();
});

test("gaps and overlaps are named", () => {
  expect(coverageFaults(["1-10", "13-20", "15", "21+"].map(readRolls))).toEqual([
    "no row covers 11-12",
    "the rows 13-20 and 15 both cover 15",
  ]);
});

test.each([
  [["1-6", "7", "8-20"], { "-5": 0, 6: 0, 7: 1, 8: 2, 25: 2, 1e12: 2 }],
  [["3 or less", "4-500000", "500001+"], { "-1e12": 0, 3: 0, 4: 1, 500_000: 1, 500_001: 2 }],
  [["5+"], { 1: 0, 9: 0 }],
])("in %j a roll finds its row, or the nearest", (keys, expected) => {
  const table = new RollTable(keys.map((key, place) => ({ ...readRolls(key), place })));
  for (const [roll, place] of Object.entries(expected)) expect(table.at(Number(roll)).place).toBe(place);
});
