import { choice, dollars, group, hook, list, number, rowOf, share, type Values } from "../../model/params.ts";
import { buildFields, pointRules } from "./build.ts";
import { MOST_MONEY, prices, STARTING_MONEY, wages } from "./money.ts";
import { cost, modifier, skillTable, traitTable } from "./skills.ts";

const standing = (start: number, about: string) => share({ default: start, basis: "printed", about });

export const characterRules = {
  build: group(
    {
      ...buildFields,
      save: number({ default: 0, min: 0, max: 1000, about: "Points that he means to keep for later" }),
      leftover: choice(["save", "hp"], { default: "save", about: "Points to spare are saved too, or buy hit points" }),
      gear: list(rowOf("prices", { about: "A row of prices" }), {
        default: [],
        noun: "item",
        max: 100,
        about: "Rows of prices. List a thing twice to buy two",
      }),
    },
    { basis: "printed", about: "The character that the player wants" },
  ),
  points_roll: hook({
    default: "2d4 + 10",
    gives: "number",
    basis: "printed",
    about: "The points that he has to spend",
  }),
  traits_are: choice(["chosen", "rolled"], {
    default: "chosen",
    basis: "printed",
    about: "How he gets his free traits. If they are rolled, he pays for each of build.traits that doesn't come up",
  }),
  ...pointRules,
  skills: skillTable({ cost }, {}, "The skills"),
  traits: traitTable({ social: modifier("Added to his social skills") }, { social: -1 }),
  starting_money: dollars({
    default: STARTING_MONEY,
    max: MOST_MONEY,
    basis: "printed",
    about: "What he has for gear",
  }),
  starting_honor: standing(0.5, "His Honor"),
  starting_reputation: standing(0.1, "His Reputation"),
  prices,
  job: rowOf("wages", {
    default: "farm-hand",
    basis: "assumed",
    scene: true,
    about: "The row of wages at which he earns what he is short of",
  }),
  wages,
};

export type CharacterRules = Values<typeof characterRules>;
