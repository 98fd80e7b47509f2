import { choice, flag, hook, joined, see, type Values, whole } from "../../model/params.ts";
import { skirmishRules } from "./combat-rules.ts";

function swaps(side: string) {
  return choice(["best-first", "keep"], {
    default: "best-first",
    basis: "assumed",
    about: `Between scenes band ${side} gives its best weapons to its best shots, or its figures keep what they hold and share out the rest`,
  });
}

export const campaignRules = joined(
  {
    scenes: whole({
      default: 3,
      min: 1,
      max: 100,
      unit: "scenes",
      basis: "assumed",
      scene: true,
      about: "How many scenes the two bands play",
    }),
    must_pick_up: flag({
      default: true,
      basis: "printed",
      about:
        "A weapon not picked up during a scene can't go to another figure in the next. If not, each band gets back all that it left",
    }),
    left_weapons: choice(["stay-with-figure", "lost"], {
      default: "stay-with-figure",
      basis: "reading",
      about:
        "A knocked-out figure's weapon that nobody picked up comes back with that figure, if it returns, or is lost for good",
    }),
    winner_collects: flag({
      default: false,
      basis: "assumed",
      about: "Whether the band that holds the table has time to pick up what lies there before the scene ends",
    }),
    returns: hook({
      default: "hero or d6 >= 3",
      gives: "flag",
      sees: [
        see.flag("hero", "whether it is the hero"),
        see.number("skill", "the figure's"),
        see.flag("won", "whether its band won the scene"),
      ],
      basis: "assumed",
      about: "Whether a knocked-out figure is back for the next scene, or gone for good",
    }),
    replacements: flag({
      default: false,
      basis: "assumed",
      about: "Whether a recruit of the same rank, with no paid weapon, takes the place of a figure that is gone",
    }),
    points_limit: choice(["first-scene", "every-scene"], {
      default: "first-scene",
      basis: "reading",
      about:
        "The points limit binds only when a band is first equipped, or before every scene, counting the figures that it has left",
    }),
    a_swaps: swaps("a"),
    b_swaps: swaps("b"),
  },
  skirmishRules,
);

export type CampaignRules = Values<typeof campaignRules>;
