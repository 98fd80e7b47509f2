import { choice, flag, hook, nameTable, type NameTable, rowOf, type Values } from "../../model/params.ts";
import { gold } from "./amounts.ts";

export const SENTENCES = ["none", "execution", "slavery", "beating", "indenture", "jail", "flogging"] as const;
export type Sentence = (typeof SENTENCES)[number];

const columns = {
  sentence: choice(SENTENCES, { about: "What a conviction brings. Indenture lasts until debt is worked off" }),
  days: hook({ default: "0", gives: "number", unit: "days", about: "Days of freedom lost" }),
  fine: hook({ default: "0", gives: "number", unit: "gp", about: "The fine" }),
  petty: flag({ default: false, about: "Whether it goes to the petty court. Any other crime is a felony" }),
};

export type Crime = Values<typeof columns>;

const LIFE = "365 * life_years";

export const crimeParams = {
  crime: rowOf("crimes", {
    default: "theft",
    basis: "printed",
    about: "A row of crimes. Assault means with a lethal weapon, and theft means of 100 gp or more",
  }),
  crimes: nameTable({
    basis: "printed",
    about: "The sentence and fine for each crime",
    columns,
    rows: [
      ["assassination", { sentence: "execution", fine: "assets" }],
      ["murder", { sentence: "execution", fine: "assets" }],
      ["kidnapping", { sentence: "execution", fine: "assets" }],
      ["assault", { sentence: "slavery", days: LIFE, fine: "assets" }],
      ["theft", { sentence: "slavery", days: LIFE, fine: "assets / 2" }],
      ["extortion", { sentence: "beating", fine: "assets / 10" }],
      ["debt", { sentence: "indenture", fine: "debt_fine" }],
      ["smuggling", { sentence: "jail", days: "90", fine: "between(50, 300)" }],
      ["fencing", { sentence: "jail", days: "30", fine: "between(50, 100)" }],
      ["forgery", { sentence: "jail", days: "30", fine: "between(20, 80)" }],
      ["evading-justice", { sentence: "jail", days: "30", fine: "reward", petty: true }],
      ["insolence", { sentence: "flogging", fine: "reward", petty: true }],
      ["petty-theft", { sentence: "jail", days: "20", fine: "reward", petty: true }],
      ["brawling", { sentence: "jail", days: "d12", fine: "reward", petty: true }],
    ],
  }),
  reward: gold({ default: 0, basis: "printed", about: "Any reward offered for him, which is a petty crime's fine" }),
  debt_fine: gold({ default: 0, basis: "printed", about: "The fine for debt, which the judge may leave at nothing" }),
};

export function isGrave(sentence: Sentence): boolean {
  return sentence === "execution" || sentence === "slavery";
}

const WORST_FIRST: readonly Sentence[] = ["execution", "slavery", "indenture", "jail", "beating", "flogging", "none"];

/** A felony before a petty crime, then the worse sentence, then the earlier row. */
export function graverOf(crimes: NameTable<Crime>, one: string, other: string): string {
  const [a, b, names] = [crimes.get(one)!, crimes.get(other)!, [...crimes.keys()]];
  const lighter =
    Number(a.petty) - Number(b.petty) ||
    WORST_FIRST.indexOf(a.sentence) - WORST_FIRST.indexOf(b.sentence) ||
    names.indexOf(one) - names.indexOf(other);
  return lighter > 0 ? other : one;
}
