// What a lawyer is paid, and what that buys.
import { floor } from "../../../language/runtime.ts";
import type { Objections, Ruling } from "../../../model/model.ts";
import { dollars, flag, type Values, whole } from "../../../model/params.ts";
import { cash } from "../../amounts.ts";

export const lawyerRules = {
  lawyer_fee: dollars({ default: 0, basis: "printed", about: "Paid to the lawyer in advance, whatever it buys" }),
  fee_per_point: dollars({ default: 100, min: 0.01, basis: "printed", about: "The fee that buys one lawyer point" }),
  max_lawyer_points: whole({ default: 5, min: 0, basis: "printed", about: "The most points that a lawyer can give" }),
  lawyer_takes_stolen: flag({
    default: false,
    basis: "printed",
    about: "Whether this lawyer takes stolen money, as a lawyer normally doesn't",
  }),
};

export const lawyerRulings = {
  short_of_fee: {
    basis: "assumed",
    about: "One who can't find the whole fee pays all the money that the lawyer will take, and gets what that buys",
  },
} satisfies Record<string, Ruling>;

type Lawyer = Values<typeof lawyerRules> & { clean_money: number };

export function feePaid(rules: Lawyer, stolen: number): number {
  return Math.min(rules.lawyer_fee, rules.clean_money + (rules.lawyer_takes_stolen ? stolen : 0));
}

export function pointsFor(fee: number, rules: Lawyer): number {
  return Math.min(floor(fee / rules.fee_per_point), rules.max_lawyer_points);
}

export function checkLawyer({ lawyer_takes_stolen, lawyer_fee, clean_money }: Lawyer, objections: Objections): void {
  if (!lawyer_takes_stolen || lawyer_fee > clean_money) return;
  objections.warn(
    "lawyer_takes_stolen",
    `clean_money covers the fee of ${cash(lawyer_fee)}, so it changes nothing that the lawyer takes stolen money.`,
  );
}
