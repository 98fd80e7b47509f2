import type { RollTable } from "../../chance/roll-table.ts";
import { floor } from "../../language/runtime.ts";
import { defineModel, outcome } from "../../model/model.ts";
import { choice, dollars, flag, hook, see, UNLIMITED, type Values, whole } from "../../model/params.ts";
import { classOf, CRIMES } from "./crimes.ts";
import { fits, isGuilty, type Sentence, sentences } from "./sentences.ts";
import { SOURCE } from "./source.ts";

const params = {
  crime: choice(CRIMES, {
    default: "hanging-offense",
    basis: "printed",
    about: "A class of crime, or an offence that stands for its class",
  }),
  lawyer_fee: dollars({ default: 0, basis: "printed", about: "Paid to the lawyer in advance, whatever it buys" }),
  fee_per_point: dollars({ default: 100, min: 0.01, basis: "printed", about: "The fee that buys one lawyer point" }),
  max_lawyer_points: whole({ default: 5, min: 0, basis: "printed", about: "The most points that a lawyer can give" }),
  verdict_roll: hook({
    default: "d20 - lawyer_points",
    gives: "whole",
    sees: [see.number("lawyer_points", "the points that the fee bought")],
    basis: "printed",
    about: "The roll that is looked up in sentences",
  }),
  sentences,
  unfit_result: choice(["cap", "reroll", "closest", "stand"], {
    default: "cap",
    basis: "reading",
    about:
      "A sentence too harsh for the crime is capped at its maximum, rerolled, moved to the closest that fits, or stands",
  }),
  justified: flag({
    default: false,
    basis: "reading",
    about:
      "A justified killing has no trial and no fee, and counts as innocent; the text says only that this is likely",
  }),
  leniency: flag({
    default: false,
    basis: "assumed",
    about: "A lenient judge always gives the first guilty row; the text says only that he may give the minimum",
  }),
  damages: dollars({ default: 0, basis: "printed", about: "Added to any fine above 0" }),
  purse: dollars({ default: UNLIMITED, basis: "printed", about: "What is left after the fee to pay a fine with" }),
  work_off_per_month: dollars({
    default: 30,
    min: 0.01,
    basis: "printed",
    about: "How much of an unpaid fine 30 days of work pay off",
  }),
  life_years: whole({ default: 40, min: 1, unit: "years", basis: "assumed", about: "How long a life sentence lasts" }),
};

type Court = Values<typeof params>;

const DAYS_A_MONTH = 30;
const INNOCENT = "innocent";

/** What a justified killing is called: the table's own word for an acquittal, if it has one. */
function acquittal({ rows }: Court["sentences"]): string {
  return rows.find((row) => !isGuilty(row))?.sentence ?? INNOCENT;
}

/** The fitting row nearest to a roll, the lower on a tie. */
function closestFit(table: RollTable<Sentence>, fitting: readonly Sentence[], roll: number): Sentence {
  const row = table.at(roll);
  const onTable = Math.min(Math.max(roll, row.from), row.to);
  const gap = ({ from, to }: Sentence) => Math.max(from - onTable, onTable - to);
  return fitting.reduce((best, other) => (gap(other) < gap(best) ? other : best));
}

export const court = defineModel({
  id: "boot-hill/court",
  about: "A trial in a frontier court, with or without a lawyer",
  source: SOURCE,
  params,
  rulings: {
    off_the_table: { basis: "reading", about: "A roll off either end of sentences takes the nearest row" },
    prison_terms: { basis: "assumed", about: "Every length within a printed range of prison terms is as likely" },
  },

  outcomes: ({ sentences: table, justified }) => ({
    sentence: outcome.category(
      [...table.rows.map((row) => row.sentence), ...(justified ? [acquittal(table)] : [])],
      "The sentence passed",
    ),
    acquitted: outcome.flag("Found innocent"),
    executed: outcome.flag("Put to death"),
    fine: outcome.number("The fine, with damages", "$"),
    days: outcome.number("Days of freedom lost, working off a fine included", "days"),
    fee_paid: outcome.number("What the lawyer was paid", "$"),
  }),

  check({ sentences: table, crime, unfit_result, justified }, objections) {
    if (justified || unfit_result === "stand" || table.rows.some((row) => fits(row, classOf(crime)))) return;
    objections.refuse(
      "sentences",
      `No row of sentences fits a ${classOf(crime)}. Lower the fits_from of at least one.`,
    );
  },

  inPlay({ sentences: table, crime, unfit_result, justified, leniency }) {
    const possible = table.rows.filter((row) => unfit_result === "stand" || fits(row, classOf(crime)));
    const unfit = !justified && table.rows.some((row) => !fits(row, classOf(crime)));
    const asRolled = !justified && !leniency;
    return {
      off_the_table: !justified,
      prison_terms: asRolled && possible.some((row) => row.days.fixed === undefined),
      life_years: asRolled && possible.some((row) => row.days.reads("life_years") || row.fine.reads("life_years")),
      "sentences.fits_from": !justified && unfit_result !== "stand",
      unfit_result: unfit,
      justified,
      leniency: leniency && !justified,
    };
  },

  prepare(rules, box) {
    const { sentences: table, lawyer_fee, unfit_result, damages, purse } = rules;
    if (rules.justified) {
      const sentence = acquittal(table);
      return (_, out) => {
        Object.assign(out, { sentence, acquitted: true, executed: false, fine: 0, days: 0, fee_paid: 0 });
      };
    }

    const crime = classOf(rules.crime);
    const lawyerPoints = Math.min(floor(lawyer_fee / rules.fee_per_point), rules.max_lawyer_points);
    const rollVerdict = rules.verdict_roll.rolledBy("verdict");
    const daysPerDollar = DAYS_A_MONTH / rules.work_off_per_month;
    const fitting = table.rows.filter((row) => fits(row, crime));
    const maximum = unfit_result === "cap" ? table.rows.find((row) => row.maximum_for === crime) : undefined;
    const minimum = rules.leniency ? table.rows.find(isGuilty) : undefined;

    const withDamages = (fine: number) => (fine > 0 ? fine + damages : fine);
    const workedOff = (fine: number) => (fine > purse ? (fine - purse) * daysPerDollar : 0);

    /** What the judge hands down on a row. All that needs no dice is worked out here, once. */
    const passed = (rolled: Sentence) => {
      const row = minimum && isGuilty(rolled) ? minimum : rolled;
      const fine = withDamages(row.fine.fixed ?? 0);
      return {
        sentence: row.sentence,
        acquitted: !isGuilty(row),
        executed: row.fatal,
        fine,
        days: (row.days.fixed ?? 0) + workedOff(fine),
        rollFine: row.fine.fixed === undefined ? row.fine.rolledBy("fine") : undefined,
        rollDays: row.days.fixed === undefined ? row.days.rolledBy("days") : undefined,
      };
    };
    const verdicts = table.map((row) => {
      const stands = unfit_result === "stand" || fits(row, crime);
      return { settled: stands || maximum !== undefined, ...passed(stands ? row : (maximum ?? row)) };
    });

    /** The verdict after a roll that is too harsh, where no maximum takes its place. */
    const reconsider = (roll: number) => {
      if (unfit_result !== "reroll") return verdicts.at(closestFit(table, fitting, roll).to);
      for (;;) {
        box.spend(1, "rerolling a sentence that doesn't fit the crime");
        const verdict = verdicts.at(rollVerdict(lawyerPoints));
        if (verdict.settled) return verdict;
      }
    };

    return (_, out) => {
      const roll = rollVerdict(lawyerPoints);
      let verdict = verdicts.at(roll);
      if (!verdict.settled) verdict = reconsider(roll);
      let { fine, days } = verdict;
      if (verdict.rollFine !== undefined) {
        fine = withDamages(verdict.rollFine());
        days += workedOff(fine);
      }
      if (verdict.rollDays !== undefined) days += verdict.rollDays();
      out.sentence = verdict.sentence;
      out.acquitted = verdict.acquitted;
      out.executed = verdict.executed;
      out.fine = fine;
      out.days = days;
      out.fee_paid = lawyer_fee;
    };
  },
});
