// What a city's morals do to its courts.
import { flag, nameTable, number, share, type Values, whole } from "../../model/params.ts";
import { gold } from "./amounts.ts";
import { cityParams, CityTable, MORALS } from "./city.ts";

const columns = {
  presumption: whole({
    default: 0,
    min: -100,
    max: 100,
    basis: "assumed",
    about: "What being presumed innocent, or guilty, adds to the defence's roll",
  }),
  petty_acquittal_times: number({
    default: 1,
    min: 0,
    max: 100,
    basis: "assumed",
    about: "What that presumption multiplies the chance of a petty acquittal by",
  }),
  hires_for_poor: share({
    default: 0,
    basis: "assumed",
    about: "The chance that the court hires a barrister for a poor man who has none",
  }),
  bans_barrister: share({
    default: 0,
    basis: "assumed",
    about: "The chance that the defence is allowed no barrister; the government keeps its own",
  }),
  severity: number({
    default: 1,
    min: 0,
    max: 100,
    basis: "assumed",
    about: "What jail terms and fines are multiplied by, though no fine is raised past his assets",
  }),
  death_for_slavery: share({
    default: 0,
    basis: "assumed",
    about: "The chance that a sentence of slavery becomes one of death",
  }),
  spares_allies: flag({ default: false, basis: "printed", about: "Whether the ruler's allies go untried" }),
};

export const moralsParams = {
  morals: cityParams.morals,
  court_by_morals: nameTable({
    basis: "assumed",
    about: "How far a good or an evil city's court departs from the plain trial",
    columns,
    rows: [
      ["good", { presumption: 2, petty_acquittal_times: 2, hires_for_poor: 0.75 }],
      ["neutral", {}],
      [
        "evil",
        {
          presumption: -2,
          petty_acquittal_times: 0.5,
          bans_barrister: 0.5,
          severity: 2,
          death_for_slavery: 0.25,
          spares_allies: true,
        },
      ],
    ],
  }),
  ruler_ally: flag({ default: false, basis: "printed", about: "The accused is an ally of the city's ruler" }),
  poor_below: gold({ default: 100, basis: "assumed", about: "A man with less than this in assets counts as poor" }),
  court_barrister_fee: gold({
    default: 100,
    min: 1,
    basis: "assumed",
    about: "What a court pays the barrister whom it hires for a poor man",
  }),
};

type Morals = Values<typeof moralsParams>;

export const courtByMorals = new CityTable("court_by_morals", MORALS, columns);

export function customsOf(rules: Morals): Values<typeof columns> {
  return courtByMorals.row(rules.court_by_morals, rules.morals);
}

export function isAboveTheLaw(rules: Morals): boolean {
  return rules.ruler_ally && customsOf(rules).spares_allies;
}
