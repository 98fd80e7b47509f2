import type { Arm } from "./arm.ts";
import type { SkirmishRules } from "./combat-rules.ts";
import type { Figure, SideName } from "./figure.ts";
import type { WeaponSeen } from "./tactic-options.ts";

/** One side's opinion of weapons, in a scene and between scenes. `range` is how far off the enemy is. */
export class WeaponSense {
  private readonly scoreOf: (weapon: WeaponSeen, range: number) => number;
  private readonly usable: number;

  constructor(side: SideName, rules: SkirmishRules) {
    this.scoreOf = rules[`${side}_tactics`].weapon_score.rolledBy(`${side} weapon score`);
    this.usable = rules.weapons_per_turn;
  }

  score(arm: Arm, range: number): number {
    return this.scoreOf(arm.seen, range);
  }

  /** The score of the best weapon that a figure carries, leaving one aside. */
  bestOf(figure: Figure, range: number, aside?: Arm): number {
    let best = -Infinity;
    const { arms } = figure;
    for (let i = 0; i < arms.length; i++) if (arms[i] !== aside) best = Math.max(best, this.score(arms[i]!, range));
    return best;
  }

  /** Whether a weapon beats all that a figure has, or is one more that it could both carry and use. */
  wants(figure: Figure, arm: Arm, score: number, noFirearm: boolean, range: number): boolean {
    if (figure.arms.length < this.usable && figure.hasRoomFor(arm, noFirearm)) return true;
    return score > this.bestOf(figure, range);
  }

  /** Whether its holder has more weapons than it can use, and another as good. */
  isSpare(arm: Arm, score: number, range: number): boolean {
    return arm.holder.arms.length > this.usable && score <= this.bestOf(arm.holder, range, arm);
  }

  /** What a figure gives up next to take a weapon: one that may not go with it, or else its worst. */
  inTheWay(figure: Figure, arm: Arm, noFirearm: boolean, range: number): Arm | undefined {
    const clash = noFirearm ? figure.clashWith(arm) : undefined;
    if (clash || figure.hasHandsFor(arm)) return clash;
    let worst: Arm | undefined;
    let least = Infinity;
    for (const held of figure.arms) {
      if (held.hands === 0) continue;
      const score = this.score(held, range);
      if (score > least) continue;
      worst = held;
      least = score;
    }
    return worst;
  }
}
