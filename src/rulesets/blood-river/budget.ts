// The skills and hit points that fighter a can buy for a duel.
import type { Budget } from "../../model/budget.ts";
import { Findings } from "../../model/findings.ts";
import { tidy } from "../amounts.ts";
import { pointsOf, skillNames } from "./build.ts";
import { checkDuel } from "./duel-checks.ts";
import type { DuelRules } from "./duel-rules.ts";
import { DUEL_EFFECTS } from "./duel-skills.ts";
import { effectsOf } from "./skills.ts";

/** A whole character's points make tens of thousands of builds, most of which have nearly every skill. */
const USUAL_POINTS = 3;
const HP = "hp";

function complaintsAbout(skills: string[], rules: DuelRules): number {
  const findings = new Findings();
  checkDuel({ ...rules, a: { ...rules.a, skills } }, findings);
  return findings.all.filter(({ path }) => path === "a.skills").length;
}

export function fighterBudget(rules: DuelRules): Budget {
  const { a, budget, skills } = rules;
  const known = skillNames(a, rules);
  const price = (name: string) => tidy(skills.get(name)!.cost * rules.points_per_skill);
  const hasEffect = (name: string) => Object.hasOwn(DUEL_EFFECTS, name) || effectsOf(skills.get(name)!).length > 0;
  const others = [...skills.keys()].filter((name) => !known.includes(name));
  const priced = others.filter((name) => hasEffect(name) && price(name) > 0);
  // Some skills help only beside others, so one is idle only if it draws a complaint alone and among them all.
  const complaints = (bought: string[]) => complaintsAbout([...a.skills, ...bought], rules);
  const [withNone, withAll] = [complaints([]), complaints(priced)];
  const idle = priced.filter(
    (name) => complaints([name]) > withNone && complaints(priced.filter((other) => other !== name)) < withAll,
  );
  return {
    points: budget === null ? USUAL_POINTS : Math.max(0, tidy(budget - pointsOf(a, rules))),
    assumedPoints:
      budget === null
        ? `Fighter a spends ${USUAL_POINTS} of a character's 2d4+10 points on the gunfight. For another number, write audit: { budget: 4 }.`
        : undefined,
    items: [
      { name: HP, price: rules.points_per_hp },
      ...priced.filter((name) => !idle.includes(name)).map((name) => ({ name, price: price(name), most: 1 })),
    ],
    maximize: "a_wins",
    leftOut: [
      { names: known, why: "a has that already" },
      { names: idle, why: "that can do nothing in this duel as it is set" },
      {
        names: others.filter((name) => hasEffect(name) && price(name) === 0),
        why: "what is free has no price to audit",
      },
      {
        names: others.filter((name) => !hasEffect(name)),
        why: "no effect is modelled for that in a duel, which doesn't make it worthless",
      },
    ],
    assumptions: [
      "Each build is added to fighter a, who keeps his gun, traits and tactics. It meets fighter b as the scenario sets him, and no other.",
    ],
    settings: (build) => ({
      "a.hp": a.hp + (build.get(HP) ?? 0),
      "a.skills": [...a.skills, ...[...build.keys()].filter((name) => name !== HP)],
    }),
  };
}
