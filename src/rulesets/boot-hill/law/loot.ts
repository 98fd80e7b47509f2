// What a robbery brings in.
import { between, type Dice, type DiceBox, fraction } from "../../../chance/dice.ts";
import { asOneRoll } from "../../../chance/solver.ts";
import { live } from "../../../model/events.ts";
import type { Objections } from "../../../model/model.ts";
import { choice, dollars, hook, nameTable, optional, rowOf, see, type Values } from "../../../model/params.ts";
import { counted } from "../../../words/lists.ts";
import { cash } from "../../amounts.ts";
import { CRIMES } from "./crimes.ts";

const MOST_LOOT = 1e9;

const columns = {
  least: dollars({ default: 0, whole: true, max: MOST_LOOT, about: "The smallest haul of cash" }),
  most: dollars({ default: 0, whole: true, max: MOST_LOOT, about: "The largest haul of cash" }),
  loot: choice(["cash", "cargo", "stock"], {
    default: "cash",
    about: "Whether the haul is rolled, or is cargo_value, or stock_value",
  }),
  valuables: hook({
    default: "0",
    gives: "whole",
    basis: "assumed",
    about: "How many watches and rings are taken; the text doesn't count those on a stage",
  }),
  crime: choice(CRIMES, { default: "robbery", about: "What the law calls it" }),
};

export const lootRules = {
  target: rowOf("targets", { default: "bank", basis: "printed", about: "What is robbed" }),
  targets: nameTable({
    basis: "printed",
    about: "What each target holds",
    columns,
    rows: [
      ["bank", { least: 1000, most: 50_000 }],
      ["train", { least: 1000, most: 50_000 }],
      ["citizen", { most: 50, valuables: "1" }],
      ["freight-wagon", { loot: "cargo" }],
      ["post-office", { most: 1000 }],
      ["stage-with-payroll", { least: 100, most: 1000 }],
      ["stage-office", { least: 100, most: 1000 }],
      ["stage", { least: 5, most: 500, valuables: "d6" }],
      ["business", { least: 50, most: 500 }],
      ["cattle", { loot: "stock", crime: "rustling" }],
      ["horses", { loot: "stock", crime: "horse-theft" }],
    ],
  }),
  haul_odds: choice(["even", "log-uniform"], {
    default: "even",
    basis: "assumed",
    about: "Every whole-dollar haul in the printed range is as likely, or every doubling of the haul is",
  }),
  haul_roll: optional(
    hook({
      gives: "number",
      unit: "$",
      sees: [see.number("least", "the target's smallest haul"), see.number("most", "its largest")],
      basis: "assumed",
      about: "A roll of your own for a haul of cash, in place of haul_odds",
    }),
  ),
  cargo_value: dollars({ default: 500, basis: "assumed", scene: true, about: "What a freight wagon's cargo is worth" }),
  stock_value: dollars({ default: 500, basis: "assumed", scene: true, about: "The market value of stolen stock" }),
  stock_sells: hook({
    default: "chance(75%)",
    gives: "flag",
    basis: "assumed",
    about: "Whether stolen stock finds a buyer; if not, it brings nothing",
  }),
  valuable_price: hook({
    default: "10",
    gives: "number",
    unit: "$",
    basis: "assumed",
    about: "The dollars that a stolen watch or ring fetches",
  }),
};

export type LootRules = Values<typeof lootRules>;
type LootRow = Values<typeof columns>;

export const targetOf = ({ target, targets }: LootRules): LootRow => targets.get(target)!;

export const lootEvents = {
  haul: {
    about: "Once the loot is taken, and before any watch or ring is sold",
    example: "when haul { if d6 == 1 { haul = 0 } }",
    sees: {
      haul: live.number("The cash or cargo, or what the stock is sold for", { changes: true }),
      valuables: live.whole("The watches and rings", { changes: true }),
    },
  },
};

export function checkLoot(rules: LootRules, objections: Objections): void {
  const { target, haul_roll, haul_odds } = rules;
  const { least, most, loot } = targetOf(rules);
  if (loot === "cash" && least > most) {
    objections.refuse(
      `targets.${target}`,
      `The least haul of ${target}, ${cash(least)}, is more than its most, ${cash(most)}.`,
    );
  }
  if (loot !== "cash" && haul_roll) {
    objections.warn("haul_roll", `The haul from ${target} is its ${loot}_value, so haul_roll isn't rolled.`);
  }
  if (haul_roll && haul_odds !== "even") objections.warn("haul_odds", "haul_roll takes the place of haul_odds.");
}

export function lootInPlay(rules: LootRules): Record<string, boolean> {
  const { least, most, loot, valuables } = targetOf(rules);
  return {
    haul_odds: loot === "cash" && !rules.haul_roll && least < most,
    haul_roll: loot === "cash" && rules.haul_roll !== null,
    cargo_value: loot === "cargo",
    stock_value: loot === "stock",
    stock_sells: loot === "stock",
    "targets.valuables": valuables.fixed === undefined,
    valuable_price: valuables.fixed !== 0,
  };
}

/** Whole dollars, evenly spread on a log scale. That has no 0, so a range from $0 is drawn a dollar higher. */
function logUniform(dice: Dice, least: number, most: number): number {
  const shift = least === 0 ? 1 : 0;
  const low = least + shift;
  return Math.floor(low * ((most + shift + 1) / low) ** fraction(dice)) - shift;
}

function haulRoller(rules: LootRules, box: DiceBox): () => number {
  const { least, most, loot } = targetOf(rules);
  if (loot === "cargo") return () => rules.cargo_value;
  if (loot === "stock") {
    const sells = rules.stock_sells.rolledBy("stock buyer");
    return () => {
      const sold = sells();
      box.say?.(`Stock worth ${cash(rules.stock_value)} is driven off, and finds ${sold ? "a" : "no"} buyer.`);
      return sold ? rules.stock_value : 0;
    };
  }
  const own = rules.haul_roll?.rolledBy("haul");
  if (own) return () => Math.max(0, own(least, most));
  const dice = box.dice("haul");
  const draw = rules.haul_odds === "even" ? between : logUniform;
  return () => draw(dice, least, most);
}

/** What it gives sells watches and rings, and adds up what they fetch. */
function fenceOf(rules: LootRules, box: DiceBox): (pieces: number) => number {
  const rollPrice = rules.valuable_price.rolledBy("valuable price");
  return asOneRoll(box, "the watches and rings", (pieces: number) => {
    let fetched = 0;
    const checkpoint = box.loop?.();
    for (let sold = 0; sold < pieces; sold++) {
      if (checkpoint) [sold, fetched] = checkpoint(sold, fetched);
      fetched += Math.max(0, rollPrice());
    }
    return fetched;
  });
}

/** What the last robbery brought in. */
export class Loot {
  /** Cash, cargo, or what stock was sold for. */
  haul = 0;
  /** Watches and rings. */
  valuables = 0;
  /** The haul, and what the valuables fetch. */
  takings = 0;
  private readonly target: string;
  private readonly box: DiceBox;
  private readonly rollHaul: () => number;
  private readonly countValuables: () => number;
  private readonly sell: (pieces: number) => number;
  private readonly onHaul;

  constructor(rules: LootRules, box: DiceBox) {
    this.target = rules.target;
    this.box = box;
    this.rollHaul = haulRoller(rules, box);
    this.countValuables = targetOf(rules).valuables.rolledBy("valuables");
    this.sell = fenceOf(rules, box);
    this.onHaul = box.when?.("haul");
  }

  take(): void {
    const { box } = this;
    this.takings = this.haul = this.rollHaul();
    box.say?.(`The haul from the ${this.target} is ${cash(this.haul)}.`);
    this.valuables = Math.max(0, this.countValuables());
    if (this.onHaul) {
      const { haul, valuables } = this.onHaul({ haul: this.haul, valuables: this.valuables });
      [this.haul, this.valuables] = [Math.max(0, haul), Math.max(0, valuables)];
    }
    box.spend(this.valuables, "selling watches and rings");
    const fetched = this.sell(this.valuables);
    if (this.valuables > 0) {
      box.say?.(
        `They also take ${counted(this.valuables, "watch or ring", "watches and rings")}, worth ${cash(fetched)}.`,
      );
    }
    this.takings = this.haul + fetched;
  }
}
