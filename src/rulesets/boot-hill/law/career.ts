// What joins a robbery, a posse, a mob and a court into a career. The game is silent on all of it.
import type { Ruling } from "../../../model/model.ts";
import { choice, dollars, hook, see, share, whole } from "../../../model/params.ts";

const SCENE = { basis: "assumed", scene: true } as const;
const riders = see.number("riders", "the size of the posse that caught up");
const reward = see.number("reward", "the reward on him so far");
const murderer = see.flag("murderer", "whether any of his jobs had a murder");

export const careerRules = {
  jobs: whole({ ...SCENE, default: 5, min: 1, max: 1000, about: "He retires after this many jobs at most" }),
  retires: hook({
    ...SCENE,
    default: "false",
    gives: "flag",
    sees: [see.number("jobs_done", "jobs so far"), see.number("loot", "his share of them all"), reward],
    about: "Whether he retires early, asked after each getaway",
  }),
  gang: whole({ ...SCENE, default: 4, min: 1, max: 1000, about: "Outlaws in the gang, himself included" }),
  role: choice(["leader", "member"], { ...SCENE, default: "leader", about: "His place in the gang, for the rewards" }),
  clean_money: dollars({
    ...SCENE,
    default: 500,
    about: "The honest money that he starts with, which can pay a lawyer",
  }),
  posse_wins: hook({
    default: "chance(riders / (riders + gang))",
    gives: "flag",
    sees: [riders, reward],
    basis: "assumed",
    about: "Whether a posse that catches up takes him; if not, the gang fights clear",
  }),
  shot_dead: hook({
    default: "chance(25%)",
    gives: "flag",
    sees: [riders, reward, murderer],
    basis: "assumed",
    about: "Whether a posse that takes him kills him in the fight",
  }),
  mob_comes: hook({
    default: "chance(if murderer then 50% else 20%)",
    gives: "flag",
    sees: [reward, murderer],
    basis: "assumed",
    about: "Whether vigilantes deal with him, in place of the court",
  }),
  hidden_share: share({
    default: 0.5,
    basis: "assumed",
    about: "How much of his earlier loot stays his when he is taken; the last job's is always lost",
  }),
};

export const careerRulings = {
  career: {
    basis: "assumed",
    about: "The gang shares evenly, a fresh posse follows each job, rewards add up, and being taken ends the career",
  },
  one_charge: {
    basis: "assumed",
    about: "He is tried once, for murder if any job had one, and a fine may be paid with hidden loot",
  },
  estate: { basis: "assumed", about: "A dead man keeps nothing, and nor does one whom the mob dispossesses" },
  mob_reward: { basis: "assumed", about: "A mob's punishment is no conviction, so it earns a reward only if he dies" },
} satisfies Record<string, Ruling>;
