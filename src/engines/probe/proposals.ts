// Ways to tilt a trial towards a far value, each with known odds.
import { between } from "../../chance/dice.ts";
import type { Stream } from "../../chance/stream.ts";
import { isAnyFace, type Recipe, type Step } from "./shrink.ts";
import { fairChance, type Roll, type Site, type Tilt } from "./tilted-box.ts";

const MOST_STARTS = 50;
/** From a lean that moves a d6's mean by a third of a pip, to one that moves it by one and a half. */
const STEEPNESSES = [0.7, 1.4, 2.4, 4];

export interface Proposal {
  /** For one trial. */
  tilt(dice: Stream): Tilt;
  /** How many times as likely it is to give these rolls as fair dice are. */
  likelihoodRatio(rolls: readonly Roll[]): number;
}

/** Gives the faces that a recipe wants of each roll of a trial in turn, if it wants any. */
function follower({ steps, skip }: Recipe): (roll: Roll) => Pick<Step, "from" | "to"> | undefined {
  const rolled = new Map<Step, Roll>();
  let hasBegun = false;
  return (roll) => {
    hasBegun ||= roll.site === steps[0]!.site && roll.occurrence === skip;
    const step = hasBegun && steps.find((one) => one.site === roll.site && !rolled.has(one));
    if (!step) return undefined;
    rolled.set(step, roll);
    if (!step.like) return isAnyFace(step) ? undefined : step;
    const face = rolled.get(step.like)?.face;
    return face === undefined ? undefined : { from: face, to: face };
  };
}

function following(recipe: Recipe): Proposal {
  // A step is left to fair dice now and then, which lets in ways that the recipe left out.
  const strength = 1 - 1 / (2 + recipe.steps.filter((step) => !isAnyFace(step)).length);
  return {
    tilt(dice) {
      const wantedOf = follower(recipe);
      return (roll) => {
        const wanted = wantedOf(roll);
        if (wanted && dice.chance(strength)) roll.face = between(dice, wanted.from, wanted.to);
      };
    },
    likelihoodRatio(rolls) {
      const wantedOf = follower(recipe);
      return rolls.reduce((ratio, roll) => {
        const wanted = wantedOf(roll);
        if (!wanted) return ratio;
        const isWanted = roll.face >= wanted.from && roll.face <= wanted.to;
        return ratio * (1 - strength + (isWanted ? strength / fairChance(roll, wanted.from, wanted.to) : 0));
      }, 1);
    },
  };
}

/** A recipe could begin in any round of a fight, so it is also begun at each of the `times` that its first site rolls. */
export function fromRecipe(recipe: Recipe, times: number): Proposal[][] {
  const starts = Array.from({ length: Math.min(times, MOST_STARTS) }, (_, skip) => following({ ...recipe, skip }));
  return [[following(recipe)], starts];
}

/** The fair chance of this face or a lower one. */
function upTo({ site, top }: Roll, face: number): number {
  return site.isChance && face === 1 ? 1 - top : face / site.sides;
}

/** Exponential tilting: a face's odds grow by a factor of e^steepness from one end of its die to the other. */
function leaning(ways: ReadonlyMap<Site, number>, steepness: number): Proposal {
  return {
    tilt: (dice) => (roll) => {
      const slope = (ways.get(roll.site) ?? 0) * steepness;
      if (slope === 0) return;
      const along = Math.log1p(dice.uniform() * Math.expm1(slope)) / slope;
      roll.face = roll.site.isChance ? 1 + +(along > upTo(roll, 1)) : Math.ceil(along * roll.site.sides);
    },
    likelihoodRatio: (rolls) =>
      rolls.reduce((ratio, roll) => {
        const slope = (ways.get(roll.site) ?? 0) * steepness;
        if (slope === 0) return ratio;
        const fair = fairChance(roll, roll.face);
        const tilted = (Math.exp(slope * upTo(roll, roll.face - 1)) * Math.expm1(slope * fair)) / Math.expm1(slope);
        return (ratio * tilted) / fair;
      }, 1),
  };
}

/**
 * For a far value that takes good luck in many rolls and no particular face in any, such as a very long fight. Every
 * roll at a site leans the way that its forced rolls went.
 */
export function fromLuckIn(rolls: readonly Roll[]): Proposal[] {
  const leans = new Map<Site, number>();
  for (const { site, face, isForced } of rolls)
    if (isForced) leans.set(site, (leans.get(site) ?? 0) + face - (site.sides + 1) / 2);
  const ways = new Map([...leans].map(([site, lean]) => [site, Math.sign(lean)]));
  return STEEPNESSES.map((steepness) => leaning(ways, steepness));
}
