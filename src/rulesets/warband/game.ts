import type { DiceBox } from "../../chance/dice.ts";
import type { SkirmishRules } from "./combat-rules.ts";
import { type Arm, type Figure, Side } from "./figure.ts";
import { apart, Ground, HAIR } from "./ground.ts";
import { chooseCover, chooseTarget, wantsToClose } from "./tactics.ts";

/** One scene between two bands, from setting up to the last turn. */
export class Game {
  readonly a: Side;
  readonly b: Side;
  readonly ground: Ground;
  turns = 0;
  private readonly rules: SkirmishRules;
  private readonly box: DiceBox;
  private readonly terrainDice;

  constructor(rules: SkirmishRules, box: DiceBox) {
    this.rules = rules;
    this.box = box;
    this.a = new Side("a", rules);
    this.b = new Side("b", rules);
    this.ground = new Ground(rules.table_size, rules.terrains.get(rules.terrain)!);
    this.terrainDice = box.dice("terrain");
  }

  play(): void {
    this.ground.scatter(this.terrainDice);
    this.a.deploy();
    this.b.deploy();
    for (this.turns = 0; this.turns < this.rules.max_turns && !this.over; this.turns++) this.playTurn();
  }

  private get over(): boolean {
    return this.a.standing === 0 || this.b.standing === 0;
  }

  private playTurn(): void {
    const { a, b } = this;
    const aBefore = a.standing;
    const bBefore = b.standing;
    const first = this.rollOff();
    const second = first === a ? b : a;
    let firstNext = 0;
    let secondNext = 0;
    while (firstNext < first.figures.length || secondNext < second.figures.length) {
      firstNext = this.activateNext(first, second, firstNext);
      secondNext = this.activateNext(second, first, secondNext);
    }
    if (this.over) return;
    if (a.standing < aBefore) this.testMorale(a);
    if (b.standing < bBefore) this.testMorale(b);
  }

  private rollOff(): Side {
    for (;;) {
      this.box.spend(1, "rolling off for the first activation");
      const lead = this.a.rollOff() - this.b.rollOff();
      if (lead !== 0) return lead > 0 ? this.a : this.b;
    }
  }

  /** Activates the side's first standing figure from `from` on, and gives the place after it. */
  private activateNext(side: Side, enemy: Side, from: number): number {
    const { figures } = side;
    let next = from;
    while (next < figures.length && !figures[next]!.standing) next++;
    if (next < figures.length && !this.over) this.activate(figures[next]!, side, enemy);
    return next + 1;
  }

  private activate(figure: Figure, side: Side, enemy: Side): void {
    const { rules, ground } = this;
    const { tactics } = side;
    const gun = figure.longestGun;
    for (let spare = rules.actions - 1; spare >= 0; spare--) {
      const nearest = enemy.nearestTo(figure);
      if (this.inMelee(figure, nearest)) return this.attack(figure, figure.inMelee, 0, nearest, side, enemy);
      if (!gun) {
        figure.moveTowards(nearest, rules.move, rules.melee_reach);
        continue;
      }
      const target = chooseTarget(figure, enemy, ground, tactics);
      if (target && spare === 0) return this.shoot(figure, target, false, side, enemy);

      const advancing = !target || wantsToClose(figure, target, tactics);
      const exposed = advancing || (tactics.approach !== "hold" && !ground.shelters(figure));
      const foe = target ?? nearest;
      const cover = tactics.seek_cover && exposed ? chooseCover(figure, foe, ground, rules.move, advancing) : undefined;
      if (cover) figure.moveTowards(cover, rules.move, 0);
      else if (!advancing) return this.shoot(figure, foe, true, side, enemy);
      else {
        // With no sight of a foe who is already in range, the only cure is to keep walking.
        const keepsAway = tactics.approach !== "close-in" && apart(figure, foe) > gun.best + HAIR;
        figure.moveTowards(foe, rules.move, keepsAway ? Math.min(gun.best, gun.farthest) : rules.melee_reach);
      }
    }
  }

  private inMelee(figure: Figure, foe: Figure): boolean {
    return apart(figure, foe) <= this.rules.melee_reach + HAIR;
  }

  private shoot(gunner: Figure, target: Figure, aimed: boolean, side: Side, enemy: Side): void {
    const { rules } = this;
    const range = apart(gunner, target);
    const gun = gunner.gunFor(range)!;
    const awkward = range < gun.closest - HAIR || range > gun.best + HAIR;
    const covered = this.ground.view(gunner, target) === "cover" || this.inMelee(target, side.nearestTo(target));
    const modifier = (aimed ? gun.aim : 0) - (awkward ? rules.range_penalty : 0) - (covered ? rules.cover_penalty : 0);
    this.attack(gunner, gun, modifier, target, side, enemy);
  }

  private attack(attacker: Figure, arm: Arm, modifier: number, target: Figure, side: Side, enemy: Side): void {
    for (let die = 0; die < arm.dice; die++) {
      const roll = attacker.rollAttack(attacker.rank.skill, arm.accuracy + modifier);
      if (roll >= this.rules.hit_on) target.wounds -= Math.max(0, arm.rollDamage());
    }
    if (target.wounds > 0) return;
    enemy.remove(target);
    side.knockouts[arm.row]!++;
  }

  private testMorale(side: Side): void {
    const { figures } = side;
    if (side.standing > this.rules.break_point * figures.length + HAIR) return;
    const heroStanding = figures.some((figure) => figure.hero && figure.standing);
    for (const figure of figures) {
      if (figure.standing && figure.rollMorale(figure.rank.nerve, heroStanding) < this.rules.morale_on)
        side.remove(figure);
    }
  }
}
