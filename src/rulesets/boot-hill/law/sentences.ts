import { choice, flag, hook, optional, rollTable, text, type Values, whole } from "../../../model/params.ts";
import type { Rolls } from "../../../chance/roll-table.ts";
import { CLASSES, type CrimeClass } from "./crimes.ts";

const columns = {
  sentence: text({ about: "What the sentence is called" }),
  guilty: optional(flag({ about: "Whether it is a conviction. Left empty: yes, unless the row is called innocent" })),
  fine: hook({ default: "0", gives: "number", unit: "$", about: "The fine" }),
  days: hook({ default: "0", gives: "number", unit: "days", about: "Days of freedom lost" }),
  fatal: flag({ default: false, about: "Whether the accused is put to death" }),
  probation_days: whole({ default: 0, min: 0, unit: "days", about: "Days on probation, which aren't counted in days" }),
  penitentiary: flag({ default: false, about: "Whether it is served in a penitentiary" }),
  fits_from: choice(CLASSES, {
    default: "misdemeanor",
    basis: "reading",
    about: "The least class of crime that each sentence fits",
  }),
  maximum_for: optional(choice(CLASSES, { about: "The class of crime for which this is the maximum" })),
};

export type Sentence = Values<typeof columns> & Rolls;

export const sentences = rollTable({
  basis: "printed",
  about: "The verdict and sentence for each roll",
  columns,
  rows: [
    ["1-6", { sentence: "innocent" }],
    ["7", { sentence: "overnight", days: "1" }],
    ["8", { sentence: "run-out-of-town" }],
    ["9", { sentence: "fine-50", fine: "50" }],
    ["10", { sentence: "fine-200", fine: "200", fits_from: "minor-felony" }],
    ["11", { sentence: "fine-500", fine: "500", fits_from: "minor-felony" }],
    ["12", { sentence: "work-gang-30", fine: "30", days: "30" }],
    ["13", { sentence: "work-gang-90", fine: "90", days: "90", maximum_for: "misdemeanor" }],
    ["14", { sentence: "probation", probation_days: 90 }],
    [
      "15",
      {
        sentence: "prison-short",
        penitentiary: true,
        days: "30 * between(6, 24)",
        fits_from: "minor-felony",
        maximum_for: "minor-felony",
      },
    ],
    [
      "16",
      {
        sentence: "prison-long",
        penitentiary: true,
        days: "365 * between(2, 20)",
        fits_from: "major-felony",
        maximum_for: "major-felony",
      },
    ],
    [
      "17",
      {
        sentence: "twenty-to-life",
        penitentiary: true,
        days: "365 * between(min(20, life_years), life_years)",
        fits_from: "hanging-offense",
      },
    ],
    ["18", { sentence: "life", penitentiary: true, days: "365 * life_years", fits_from: "hanging-offense" }],
    ["19", { sentence: "hanged", fatal: true, fits_from: "hanging-offense", maximum_for: "hanging-offense" }],
    ["20", { sentence: "lynched", fatal: true, fits_from: "hanging-offense" }],
  ],
});

export function isGuilty({ guilty, sentence }: Sentence): boolean {
  return guilty ?? sentence.toLowerCase() !== "innocent";
}

export function fits(row: Sentence, crime: CrimeClass): boolean {
  return CLASSES.indexOf(crime) >= CLASSES.indexOf(row.fits_from);
}
