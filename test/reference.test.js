// The values in reference-values.json were worked out apart from this code: those marked `exact` by
// enumeration, and those with a standard error from 10 million trials of a separate program.
// A row of `means` is [case, outcome, mean, sd, that standard error, a value whose share is meant].
import { isDeepStrictEqual } from "node:util";
import { describe, expect, test } from "vitest";
import { InputError, odds, run } from "../src/index.ts";
import references from "./reference-values.json" with { type: "json" };
import { enumerate, meanOf } from "./support/dice.js";
import { compiled, read, trialOf } from "./support/play.js";

/** A right answer misses by this many standard errors once in 150,000 figures. */
const STRAY = 4.5;

function playIt({ formula, scenario, trials = 200_000 }) {
  return formula ? odds(formula, { trials, threads: 1 }) : run(scenario, { trials, threads: 1 });
}

function follow(results, path) {
  return path.reduce((at, step) => {
    if (step === "halfWidth") return (at.high - at.low) / 2;
    if (typeof step !== "object") return at[step];
    return at.find((row) => Object.entries(step).every(([key, value]) => isDeepStrictEqual(row[key], value)));
  }, results);
}

describe("sampled", () => {
  test.each(references.filter(({ refusal }) => !refusal))("$name", async (reference) => {
    const results = await playIt(reference);
    for (const [index, outcome, mean, sd, theirError, value] of reference.means) {
      const { trials, kept, outcomes } = results.cases[index];
      const summary = outcomes[outcome];
      const ours =
        value === undefined ? summary.mean : (summary.distribution.find((row) => row.value === value)?.p ?? 0);
      const allowed = STRAY * Math.hypot(sd / Math.sqrt(trials * kept), theirError) + 1e-9;
      expect(Math.abs(ours - mean), `case ${index}, ${outcome}`).toBeLessThanOrEqual(allowed);
    }
    const wrong = reference.fields.filter(({ at, is, from, to }) => {
      const found = follow(results, at);
      return is === undefined ? !(found >= from && found <= to) : !isDeepStrictEqual(found, is);
    });
    expect(wrong).toEqual([]);
  });
});

describe("refused", () => {
  test.each(references.filter(({ refusal }) => refusal))("$name", async (reference) => {
    const error = await playIt(reference).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    const said = error.problems.map(({ line, message }) => `${line ?? ""} ${message}`).join("\n");
    for (const pattern of reference.refusal) expect(said).toMatch(new RegExp(pattern, "i"));
  });
});

describe("enumerated, with no sampling error to hide behind", () => {
  const small = references.filter(({ exact, formula }) => exact && formula && formula !== "100d6");
  test.each(small.filter(({ formula }) => formula !== "6d10cs>=8"))("$formula", ({ formula, means }) => {
    const endings = enumerate((box) => compiled(formula).bind(box, "test"));
    for (const [, , mean, , , value] of means) {
      expect(meanOf(endings, value === undefined ? undefined : (result) => result === value)).toBeCloseTo(mean, 9);
    }
  });

  // A night at a table has too many branches. tables.test.js follows those of one hand.
  const models = references.filter(({ exact, scenario }) => exact && scenario && !/given|faro|monte/.test(scenario));
  test.each(models)("$name", ({ scenario: text, means }) => {
    const { model, cases } = read(text);
    // Following every reroll of a sentence would take billions of branches. court.test.js covers it.
    const rows = means.filter(
      ([index, outcome]) => outcome !== "cost" && cases[index].settings.unfit_result !== "reroll",
    );
    for (const [index, outcome, mean, , , value] of rows) {
      const endings = enumerate((box) => trialOf(model, cases[index].settings, box));
      expect(meanOf(endings, (out) => (value ? out[outcome] === value : out[outcome]))).toBeCloseTo(mean, 8);
    }
  });
});
