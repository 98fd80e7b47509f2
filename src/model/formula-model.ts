import type { Type } from "../language/types.ts";
import { defineModel, type Outcome, outcome } from "./model.ts";
import { hook } from "./params.ts";

/** The outcome that holds a formula's value. */
export function outcomeOf(type: Type, about: string): Outcome {
  if (type.kind === "text") return outcome.category(type.values, about);
  return type.kind === "flag" ? outcome.flag(about) : outcome.number(about);
}

/** What `odds` plays: one formula, whose value is the outcome. */
export const formulaModel = defineModel({
  id: "formula",
  about: "One formula",
  source: "",
  params: { formula: hook({ default: "0", gives: "outcome", about: "What to roll" }) },
  outcomes: ({ formula }) => ({ result: outcomeOf(formula.type, "What the formula gives") }),
  prepare({ formula }) {
    const roll = formula.rolledBy("formula");
    return (_, out) => {
      out.result = roll();
    };
  },
});
