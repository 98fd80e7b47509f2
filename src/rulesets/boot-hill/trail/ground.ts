// The ground that the quarry's way crosses, and how well it holds a trail.
import { group, hook, list, nameTable, rowOf, see, share, type Values, whole } from "../../../model/params.ts";

export const groundRules = {
  ground: rowOf("grounds", {
    default: "open",
    basis: "assumed",
    scene: true,
    about: "The ground that the chase crosses, beyond any stretches",
  }),
  stretches: list(
    group(
      {
        ground: rowOf("grounds", { default: "open", about: "Its ground" }),
        hexes: whole({ default: 1, min: 0, max: 10_000, about: "Its length" }),
      },
      { about: "A stretch of the way" },
    ),
    {
      default: [],
      noun: "leg",
      max: 100,
      basis: "assumed",
      scene: true,
      about: "The first stretches of the way, in order",
    },
  ),
  grounds: nameTable({
    basis: "assumed",
    about: "The chance of keeping the trail through a hex depends on its ground, as in the 2nd edition",
    columns: { trail: share({ about: "The chance of keeping the trail through one hex" }) },
    rows: [
      ["open", { trail: 0.9 }],
      ["rock", { trail: 0.75 }],
      ["large-town", { trail: 0.6 }],
    ],
  }),
  sight: whole({
    default: 1,
    min: 0,
    max: 1000,
    basis: "assumed",
    about: "A posse more than this many hexes behind must keep the trail through each hex",
  }),
  keeps_trail: hook({
    default: "chance(odds)",
    gives: "flag",
    sees: [see.number("odds", "the ground's chance"), see.number("riders", "the size of this posse")],
    basis: "assumed",
    about: "Whether a posse keeps the trail through a hex; one that loses it goes home",
  }),
};

/** The ground of a hex, counted from 1 along the quarry's way. */
export function groundAt(hex: number, { ground, stretches }: Values<typeof groundRules>): string {
  let end = 0;
  for (const stretch of stretches) if (hex <= (end += stretch.hexes)) return stretch.ground;
  return ground;
}
