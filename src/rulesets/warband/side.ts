import { oneEach } from "../../model/params.ts";
import { empty, takeOut } from "./arm.ts";
import type { SkirmishRules } from "./combat-rules.ts";
import { Figure, type SideName } from "./figure.ts";
import { type Ground, type Spot, within } from "./ground.ts";

export const ENDINGS = ["objective", "table-cleared", "time"] as const;
export type Ending = (typeof ENDINGS)[number];

/** One band's figures, and what they have done since it mustered. */
export class Side {
  /** Figures that began this scene. */
  fielded = 0;
  handOvers = 0;
  pickUps = 0;
  /** Those of its pick-ups that were paid weapons left by its own figures. */
  recovered = 0;
  /** Figures that it knocked out, by the row of the weapon. */
  readonly knockouts: Int32Array;
  readonly name: SideName;
  readonly figures: Figure[];
  /** Those that are standing, in the same order. */
  readonly fighting: Figure[] = [];
  readonly rollOff: () => number;
  /** Which end of the table is its own. */
  private readonly end: number;
  private readonly rules: SkirmishRules;

  constructor(name: SideName, rules: SkirmishRules, ground: Ground) {
    this.knockouts = new Int32Array(rules.weapons.size + 1);
    this.name = name;
    this.figures = oneEach(rules[name]).map((entry, i) => new Figure(name, i + 1, entry, rules, ground));
    this.rollOff = rules.roll_off.rolledBy(`${name} roll-off`);
    this.end = name === "a" ? -1 : 1;
    this.rules = rules;
  }

  /** The whole band, equipped as it was listed. */
  muster(): void {
    for (const figure of this.figures) {
      figure.inBand = true;
      figure.disarm();
      for (const arm of figure.kit) {
        arm.tied = false;
        figure.carry(arm);
      }
    }
    this.handOvers = 0;
    this.pickUps = 0;
    this.recovered = 0;
    this.knockouts.fill(0);
  }

  /** Figures still in the band. */
  get size(): number {
    let size = 0;
    for (const figure of this.figures) if (figure.inBand) size++;
    return size;
  }

  /** In a line, the first figure in the middle and the rest to its left and right in turn. */
  deploy(): void {
    const { rules, end, size } = this;
    const spacing = Math.min(rules.spacing, rules.table_size / size);
    let i = 0;
    empty(this.fighting);
    for (const figure of this.figures) {
      figure.standing = figure.inBand;
      if (!figure.inBand) continue;
      figure.x = end * Math.ceil(i / 2) * spacing * (i % 2 === 0 ? 1 : -1);
      figure.y = (end * rules.distance) / 2;
      figure.wounds = figure.rank.wounds;
      figure.owed = 0;
      this.fighting.push(figure);
      i++;
    }
    this.fielded = size;
  }

  remove(figure: Figure): void {
    figure.standing = false;
    takeOut(this.fighting, figure);
  }

  /** Brings a knocked-out figure back, in its old place in the order. */
  restore(figure: Figure): void {
    figure.standing = true;
    this.fighting.splice(0, Infinity, ...this.figures.filter(({ standing }) => standing));
  }

  get standing(): number {
    return this.fighting.length;
  }

  get heroStanding(): boolean {
    for (const figure of this.figures) if (figure.hero && figure.standing) return true;
    return false;
  }

  /** Whether one of its figures is in a melee with an enemy at this spot. */
  engages(foe: Spot): boolean {
    const { fighting, rules } = this;
    for (let i = 0; i < fighting.length; i++) if (within(foe, fighting[i]!, rules.melee_reach)) return true;
    return false;
  }

  /** Only while it has a figure standing. */
  nearestTo(spot: Spot): Figure {
    const { fighting } = this;
    const { x, y } = spot;
    let nearest = 0;
    let least = Infinity;
    for (let i = 0; i < fighting.length; i++) {
      const figure = fighting[i]!;
      const dx = figure.x - x;
      const dy = figure.y - y;
      if (dx * dx + dy * dy >= least) continue;
      nearest = i;
      least = dx * dx + dy * dy;
    }
    return fighting[nearest]!;
  }
}
