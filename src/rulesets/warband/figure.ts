import { oneEach } from "../../model/params.ts";
import { type Entry, isHero } from "./band.ts";
import type { SkirmishRules, Tactics } from "./combat-rules.ts";
import { apart, HAIR, type Spot } from "./ground.ts";
import type { Weapon } from "./weapons.ts";

/** A weapon in one figure's hands. `row` is its place in the table, with bare hands one past the end. */
export type Arm = Weapon & { row: number; rollDamage: () => number };

const BARE_HANDS = {
  points: 0,
  hands: 0,
  firearm: false,
  dice: 1,
  accuracy: 0,
  closest: 0,
  best: 0,
  farthest: 0,
  aim: 0,
  point_blank: false,
};

export class Figure implements Spot {
  x = 0.5;
  y = 0.5;
  wounds = 0;
  standing = true;
  readonly hero: boolean;
  readonly rank: { skill: number; wounds: number; nerve: number };
  readonly guns: Arm[];
  /** Of its guns, the one that shoots farthest. */
  readonly longestGun: Arm | undefined;
  /** A melee weapon, or else a gun that can be fired point blank, or else its fists. */
  readonly inMelee: Arm;
  readonly rollAttack: (skill: number, modifier: number) => number;
  readonly rollMorale: (nerve: number, heroStanding: boolean) => number;

  constructor(name: string, entry: Entry, rules: SkirmishRules) {
    const rows = [...rules.weapons.keys()];
    const arm = (weapon: Weapon, row: number): Arm =>
      Object.assign({}, BARE_HANDS, weapon, { row, rollDamage: weapon.damage.rolledBy(`${name} damage`) });
    const arms = entry.weapons.map((weapon) => arm(rules.weapons.get(weapon)!, rows.indexOf(weapon)));
    this.hero = isHero(entry);
    this.rank = rules.ranks.get(entry.rank)!;
    this.guns = arms.filter(({ firearm }) => firearm);
    this.longestGun = this.guns.toSorted((a, b) => b.farthest - a.farthest)[0];
    this.inMelee =
      arms.find(({ firearm }) => !firearm) ??
      arms.find(({ point_blank }) => point_blank) ??
      arm({ ...BARE_HANDS, damage: rules.unarmed_damage }, rows.length);
    this.rollAttack = rules.attack_roll.rolledBy(`${name} attack`);
    this.rollMorale = rules.morale_roll.rolledBy(`${name} morale`);
  }

  /** The first of its guns that reaches. */
  gunFor(range: number): Arm | undefined {
    for (const gun of this.guns) if (range <= gun.farthest + HAIR) return gun;
    return undefined;
  }

  /** Moves straight towards a spot, `most` inches at most, and stops `short` of it. */
  moveTowards(spot: Spot, most: number, short: number): void {
    const gap = apart(this, spot);
    const step = Math.min(most, gap - short);
    if (step <= 0) return;
    this.x += ((spot.x - this.x) * step) / gap;
    this.y += ((spot.y - this.y) * step) / gap;
  }
}

/** One side's figures during a game. */
export class Side {
  standing = 0;
  /** Figures that it knocked out, by the row of the weapon. */
  readonly knockouts: Int32Array;
  readonly figures: Figure[];
  readonly tactics: Tactics;
  readonly rollOff: () => number;
  /** Which end of the table is its own. */
  private readonly end: number;
  private readonly rules: SkirmishRules;

  constructor(name: "a" | "b", rules: SkirmishRules) {
    this.figures = oneEach(rules[name]).map((entry, i) => new Figure(`${name} ${i + 1}`, entry, rules));
    this.knockouts = new Int32Array(rules.weapons.size + 1);
    this.tactics = rules[`${name}_tactics`];
    this.rollOff = rules.roll_off.rolledBy(`${name} roll-off`);
    this.end = name === "a" ? -1 : 1;
    this.rules = rules;
  }

  /** In a line, the first figure in the middle and the rest to its left and right in turn. */
  deploy(): void {
    const { figures, rules, end } = this;
    const spacing = Math.min(rules.spacing, rules.table_size / figures.length);
    for (let i = 0; i < figures.length; i++) {
      const figure = figures[i]!;
      figure.x = end * Math.ceil(i / 2) * spacing * (i % 2 === 0 ? 1 : -1);
      figure.y = (end * rules.distance) / 2;
      figure.wounds = figure.rank.wounds;
      figure.standing = true;
    }
    this.standing = figures.length;
    this.knockouts.fill(0);
  }

  remove(figure: Figure): void {
    figure.standing = false;
    this.standing--;
  }

  /** Only while it has a figure standing. */
  nearestTo(spot: Spot): Figure {
    let nearest: Figure | undefined;
    let least = Infinity;
    for (const figure of this.figures) {
      if (!figure.standing) continue;
      const dx = figure.x - spot.x;
      const dy = figure.y - spot.y;
      if (dx * dx + dy * dy >= least) continue;
      nearest = figure;
      least = dx * dx + dy * dy;
    }
    return nearest!;
  }
}
