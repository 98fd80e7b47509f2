// No parameter is decoration: nudging each one changes the results in some setting.
import { describe, expect, test } from "vitest";
import { builtIns } from "../../src/rulesets/index.ts";
import { InputError } from "../../src/scenario/problems.ts";
import { play } from "../support/play.js";

const drunkCheat = { skill: 9, cheat: "hand > 2", drinks: 7, bankroll: 40 };
const SETTINGS = {
  "boot-hill/court": [{ lawyer_fee: 700, purse: 20 }, { lawyer_fee: 200, crime: "vagrancy" }, {}],
  "boot-hill/poker": [{ player: drunkCheat, opponents: [drunkCheat, {}], onlookers: { skill: 5, drinks: 3 } }],
  "blood-river/duel": [
    { "a.aim_rounds": 1, "b.defense": 'if round == 2 then "dive" else "stand"', max_rounds: 6 },
    { range: 20, "a.gun": "shotgun", "b.gun": "rifle" },
  ],
  "warband/skirmish": [{ max_turns: 5 }, { a: [{ rank: "hero", weapons: ["pistol", "knife"] }, { count: 2 }] }],
};
/** A seat is one player, and an onlooker neither bets nor cheats. */
const FIXED = new Set(["player.count", "onlookers.bankroll", "onlookers.cheat"]);

function nudges(param, path) {
  if (param.kind === "group")
    return Object.entries(param.fields).flatMap(([name, part]) => nudges(part, `${path}.${name}`));
  if (param.kind === "list") return param.item.kind === "group" ? nudges(param.item, path) : [[path, [["rifle"], []]]];
  if (param.kind === "table") {
    const cells = ([name, column]) => [
      `${path}.${name}`,
      param.default.flatMap(({ key }) => valuesFor(column).map((value) => [`${path}.${key}.${name}`, value])),
    ];
    return Object.entries(param.columns).map((column) => [...cells(column), "cells"]);
  }
  return [[path, valuesFor(param)]];
}

function valuesFor(param) {
  if (param.kind === "flag") return [true, false];
  if (param.kind === "text") return ["renamed"];
  if (param.kind === "choice") return param.options;
  if (param.kind === "row") return ["derringer", "ally", "dense"];
  if (param.kind === "number") return [3, 0, 1, 15, 30, -2];
  return Array.isArray(param.gives) ? param.gives : ["d4 - 1", "1"];
}

async function outcomesOf(model, set, change) {
  try {
    const { cases } = await play({ model, trials: 300, set, variants: { base: change } });
    return JSON.stringify(cases[0].outcomes);
  } catch (error) {
    if (error instanceof InputError)
      return /^(Band|A figure)/.test(error.problems[0].message) ? "illegal band" : undefined;
    throw error;
  }
}

describe.each(builtIns)("$id", ({ id, params }) => {
  test("every parameter has its basis", () => {
    expect(
      Object.keys(params).filter((name) => !["printed", "reading", "assumed"].includes(params[name].basis)),
    ).toEqual([]);
  });

  const all = Object.entries(params).flatMap(([name, param]) => nudges(param, name));
  test.each(all.filter(([path]) => !FIXED.has(path)))("%s matters", async (path, values, cells) => {
    const changes = values.map((value) => (cells === "cells" ? { [value[0]]: value[1] } : { [path]: value }));
    let matters = false;
    for (const set of SETTINGS[id]) {
      const before = await outcomesOf(id, set, {});
      for (const change of changes) matters ||= ![undefined, before].includes(await outcomesOf(id, set, change));
    }
    expect(matters).toBe(true);
  });
});
