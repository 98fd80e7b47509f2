import { describe, expect, test } from "vitest";
import { problemsOf, read, scripted } from "../../support/play.js";

const MODEL = "boot-hill/court";
const tried = (set, verdict, more) => scripted(MODEL, set, { verdict: [verdict].flat(), ...more });

test.each([
  [6, "innocent", 0, 0],
  [7, "overnight", 0, 1],
  [8, "run-out-of-town", 0, 0],
  [9, "fine-50", 50, 0],
  [10, "fine-200", 200, 0],
  [11, "fine-500", 500, 0],
  [12, "work-gang-30", 30, 30],
  [13, "work-gang-90", 90, 90],
  [14, "probation", 0, 0],
  [18, "life", 0, 14_600],
  [19, "hanged", 0, 0],
  [20, "lynched", 0, 0],
])("a roll of %i is %s", (roll, sentence, fine, days) => {
  const flags = { acquitted: roll <= 6, executed: roll >= 19, penitentiary: roll === 18 };
  expect(tried({}, roll)).toEqual({
    sentence,
    fine,
    days,
    ...flags,
    fee_paid: 0,
    probation_days: roll === 14 ? 90 : 0,
  });
});

test.each([
  [15, 1, 6 * 30],
  [15, 19, 24 * 30],
  [16, 1, 2 * 365],
  [16, 19, 20 * 365],
  [17, 1, 20 * 365],
  [17, 21, 40 * 365],
])("a roll of %i, then %i for the term, is %i days", (roll, term, days) => {
  expect(tried({}, roll, { days: [term] }).days).toBe(days);
});

test.each([
  [99, 7, "overnight"],
  [100, 7, "innocent"],
  [299, 9, "overnight"],
  [900, 12, "overnight"],
  [500, 1, "innocent"],
])("a fee of $%i and a roll of %i give %s, and the whole fee is paid", (fee, roll, sentence) => {
  expect(tried({ lawyer_fee: fee }, roll)).toMatchObject({ sentence, fee_paid: fee });
});

describe("a sentence too harsh for the crime", () => {
  test("is capped at the class's maximum", () => {
    expect(tried({ crime: "vagrancy" }, 10).sentence).toBe("work-gang-90");
    expect(tried({ crime: "fraud" }, 20, { days: [1] }).sentence).toBe("prison-short");
    expect(tried({ crime: "arson" }, 17, { days: [1] }).sentence).toBe("prison-long");
  });

  test("takes the closest where the table has no maximum", () => {
    expect(tried({ crime: "vagrancy", "sentences.work-gang-90.maximum_for": "none" }, 20).sentence).toBe("probation");
  });

  test("is rerolled until it fits, lawyer and all", () => {
    expect(tried({ crime: "vagrancy", unfit_result: "reroll", lawyer_fee: 100 }, [20, 11, 10]).sentence).toBe(
      "fine-50",
    );
  });

  test("moves to the closest, the lower on a tie", () => {
    const closest = { crime: "vagrancy", unfit_result: "closest" };
    expect([10, 11].map((roll) => tried(closest, roll).sentence)).toEqual(["fine-50", "work-gang-30"]);
    expect(tried({ ...closest, "sentences.fine-500.fits_from": "misdemeanor" }, 10).sentence).toBe("fine-50");
  });

  test("stands", () => {
    expect(tried({ crime: "vagrancy", unfit_result: "stand" }, 19).executed).toBe(true);
  });

  test("is refused where nothing fits", () => {
    const set = { crime: "vagrancy", sentences: { "1-20": { sentence: "hanged", fits_from: "major-felony" } } };
    expect(problemsOf({ model: MODEL, set })[0].message).toMatch(/No row of sentences fits a misdemeanor/);
  });
});

test("a life of under twenty years caps twenty-to-life", () => {
  expect(tried({ life_years: 15 }, 17, { days: [1] }).days).toBe(15 * 365);
});

test("a justified killing has no trial and no fee", () => {
  expect(tried({ justified: true, lawyer_fee: 300 }, [])).toMatchObject({
    sentence: "innocent",
    acquitted: true,
    fee_paid: 0,
  });
});

test("a lenient judge gives the first guilty row, and convicts no more often", () => {
  expect([6, 19].map((roll) => tried({ leniency: true }, roll).sentence)).toEqual(["innocent", "overnight"]);
});

test.each(["self-defence", "fair-gunfight", "card-cheat", "felon-in-the-act"])("%s justifies a killing", (why) => {
  expect(tried({ justified_by: why }, []).acquitted).toBe(true);
});

test.each(["first-offence", "insulted-lady", "town-opinion", "dead-drunk"])("%s is a ground for leniency", (why) => {
  expect(tried({ leniency_for: why }, 19).sentence).toBe("overnight");
});

test("a drunkard gets no leniency for being drunk", () => {
  expect(tried({ leniency_for: "dead-drunk", drunkard: true }, 19).sentence).toBe("hanged");
});

test("stolen money can't normally pay the lawyer", () => {
  const set = { lawyer_fee: 500, clean_money: 250 };
  expect(tried(set, 11)).toMatchObject({ fee_paid: 250, sentence: "fine-50" });
  expect(tried({ ...set, lawyer_takes_stolen: true }, 11)).toMatchObject({ fee_paid: 500, sentence: "innocent" });
});

test("damages are added only to a fine, and what the purse can't pay is worked off", () => {
  expect(tried({ damages: 40, purse: 100 }, 7)).toMatchObject({ fine: 0, days: 1 });
  expect(tried({ damages: 40, purse: 100 }, 13)).toMatchObject({ fine: 130, days: 90 + 30 });
  expect(tried({ purse: 20, work_off_per_month: 15 }, 9)).toMatchObject({ fine: 50, days: 60 });
});

test("a rolled fine gets its damages, and is worked off, like a fixed one", () => {
  const set = { damages: 5, purse: 20, "sentences.work-gang-30.fine": "10 * d6" };
  expect(tried(set, 12, { fine: [4] })).toMatchObject({ fine: 45, days: 30 + 25 });
});

test("a table of one's own needs only rolls and names", () => {
  const set = { crime: "vagrancy", sentences: { "11+": "flogged", "1-10": "Innocent" } };
  expect(tried(set, 10)).toMatchObject({ sentence: "Innocent", acquitted: true });
  expect(tried(set, 11)).toMatchObject({ sentence: "flogged", acquitted: false, executed: false, fine: 0, days: 0 });
});

test("only the readings and assumptions in play are listed", () => {
  const listed = (set) => read({ model: MODEL, set }).assumptions.map(({ path }) => path);
  expect(listed({})).toEqual(["off_the_table", "prison_terms", "sentences.fits_from", "life_years"]);
  expect(listed({ crime: "vagrancy" })).toEqual(["off_the_table", "sentences.fits_from", "unfit_result"]);
  expect(listed({ justified: true })).toEqual(["justified"]);
});
