// The rules for weapons that change hands during a scene.
import { choice, flag, number, whole } from "../../model/params.ts";
import { LONGEST } from "./ground.ts";

const reach = { default: 1, min: 0, max: LONGEST, unit: "inches" };
const cost = { default: 1, min: 0, max: 10, unit: "actions" };

export const handlingRules = {
  hand_over_reach: number({ ...reach, basis: "printed", about: "How near two figures must be for a hand-over" }),
  hand_over_actions: whole({ ...cost, basis: "printed", about: "What a hand-over costs" }),
  hand_over_paid_by: choice(["either", "giver", "both"], {
    default: "either",
    basis: "reading",
    about: "A hand-over takes an action from either figure, from the giver, or from both",
  }),
  pick_up_reach: number({
    ...reach,
    basis: "assumed",
    about: "How near a figure must come to have reached a fallen weapon",
  }),
  pick_up_actions: whole({ ...cost, basis: "printed", about: "What picking up a weapon costs" }),
  pick_up_from: choice(["either-band", "own-band"], {
    default: "either-band",
    basis: "reading",
    about: "A figure can pick up the weapons of either band's fallen, or only of its own",
  }),
  free_melee_in_play: flag({
    default: false,
    basis: "reading",
    about: "Whether no-firearm also holds during a scene, so that a figure drops its free melee weapon to take a gun",
  }),
  fled_weapons: choice(["carried-off", "dropped"], {
    default: "carried-off",
    basis: "assumed",
    about: "A figure that flees carries its weapons off, or drops them where it stood",
  }),
};
