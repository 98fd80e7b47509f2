import { choice, hook, nameTable, rollTable, type Values, whole } from "../../model/params.ts";

const columns = {
  class: choice(["pistol", "rifle", "shotgun"], { default: "pistol", about: "Which table of ranges it uses" }),
  rate: choice(["1/1", "3/2", "1/2"], { about: "Shots per turns" }),
  shots: whole({ min: 1, about: "Shots that it holds" }),
  load: whole({ min: 1, about: "Turns that it takes to load" }),
  speed: whole({ about: "Added to initiative" }),
  accuracy: whole({ about: "Added to attacks" }),
  damage: hook({ gives: "number", about: "Hit points that a hit takes" }),
};

export type Gun = Values<typeof columns>;

const revolver = { rate: "3/2", shots: 6, load: 2, speed: -1, accuracy: -1, damage: "d8" };

export const guns = nameTable({
  basis: "printed",
  about: "The guns",
  columns,
  rows: [
    ["colt", revolver],
    ["remington", revolver],
    ["allen-wheelock", revolver],
    ["derringer", { rate: "1/1", shots: 1, load: 1, speed: 2, accuracy: -2, damage: "d4 + 2" }],
    ["tipping-lawden", { rate: "1/1", shots: 4, load: 1, speed: 2, accuracy: -2, damage: "d4" }],
    ["volcanic", { rate: "1/2", shots: 8, load: 3, speed: -2, accuracy: -4, damage: "d8 + 3" }],
    ["liege-pinfire", { rate: "3/2", shots: 6, load: 3, speed: -3, accuracy: -3, damage: "d6 + 1" }],
    ["lefaucheux", { rate: "3/2", shots: 20, load: 5, speed: -1, accuracy: -1, damage: "d4 + 2" }],
    ["harpoon", { class: "rifle", rate: "1/2", shots: 1, load: 5, speed: -9, accuracy: -5, damage: "3d10" }],
    ["six-gun", { rate: "3/2", shots: 6, load: 2, speed: 0, accuracy: 0, damage: "d8" }],
    ["rifle", { class: "rifle", rate: "1/1", shots: 7, load: 2, speed: -2, accuracy: 0, damage: "d8" }],
    ["shotgun", { class: "shotgun", rate: "1/1", shots: 2, load: 2, speed: -2, accuracy: 0, damage: "d10" }],
  ],
});

/** The cells of `guns` that the text leaves open, by path. */
export const gunRulings = {
  "guns.colt.damage": { basis: "reading", about: "By default the colt does d8; the text can also be read as d6" },
  "guns.remington.damage": {
    basis: "reading",
    about: "By default the remington does d8; the text can also be read as d6",
  },
  "guns.harpoon.class": { basis: "assumed", about: "By default the harpoon uses a rifle's ranges" },
  "guns.six-gun": {
    basis: "assumed",
    about: "By default the six-gun is a .44 (d8) at rate 3/2; the text offers d4 to d10 by calibre, and rate 1/1",
  },
  "guns.rifle": {
    basis: "assumed",
    about:
      "By default the rifle is a .44 (d8) at rate 1/1 that holds 7; the text offers d4 to d10 and rate 3/2, and gives no capacity",
  },
  "guns.shotgun": {
    basis: "assumed",
    about: "By default the shotgun does d10 and holds 2; the text offers d8 to d12, and gives no capacity",
  },
} as const;

function ranges(gun: string, bands: [yards: string, modifier: number][]) {
  return rollTable({
    basis: "printed",
    about: `What the range in yards adds to a ${gun}'s attack. Past the last row it can't fire`,
    columns: { modifier: whole({ about: "Added to attacks" }) },
    rows: bands.map(([yards, modifier]) => [yards, { modifier }]),
  });
}

export const rangeTables = {
  pistol_ranges: ranges("pistol", [
    ["0-5", 0],
    ["6-8", -2],
    ["9-12", -4],
    ["13-16", -6],
  ]),
  shotgun_ranges: ranges("shotgun", [
    ["0-5", 0],
    ["6-8", -5],
    ["9-12", -7],
    ["13-16", -9],
  ]),
  rifle_ranges: ranges("rifle", [
    ["0-10", 0],
    ["11-20", -1],
    ["21-75", -2],
    ["76-150", -5],
    ["151-200", -8],
  ]),
};
