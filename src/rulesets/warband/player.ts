// What a side's figures do with their actions. The rules that they act under are in combat.ts and handling.ts.
import type { DiceBox, Say } from "../../chance/dice.ts";
import { counted } from "../../language/names.ts";
import type { SkirmishRules } from "./combat-rules.ts";
import { type Combat, isShielded } from "./combat.ts";
import { Errands, NO_ERRAND } from "./errands.ts";
import type { Figure } from "./figure.ts";
import { apart, type Ground, HAIR, inches, type Spot } from "./ground.ts";
import type { Handling } from "./handling.ts";
import type { Side } from "./side.ts";
import type { Tactics } from "./tactic-options.ts";
import { chooseCover, chooseRetreat, wantsToClose } from "./positions.ts";

/** What both players share. */
export interface Table {
  readonly ground: Ground;
  readonly combat: Combat;
  readonly handling: Handling;
}

export class Player {
  readonly side: Side;
  private readonly enemy: Side;
  private readonly errands: Errands;
  private readonly tactics: Tactics;
  private readonly scoreTarget;
  private readonly retreat: Spot = { x: 0.5, y: 0.5 };
  private readonly rules: SkirmishRules;
  private readonly ground: Ground;
  private readonly combat: Combat;
  private readonly box: DiceBox;
  private readonly say: Say | undefined;

  constructor(side: Side, enemy: Side, rules: SkirmishRules, table: Table, box: DiceBox) {
    this.side = side;
    this.enemy = enemy;
    this.errands = new Errands(side, enemy, rules, table.handling, box.say);
    this.tactics = rules[`${side.name}_tactics`];
    this.scoreTarget = this.tactics.target_score?.rolledBy(`${side.name} target score`);
    this.rules = rules;
    this.ground = table.ground;
    this.combat = table.combat;
    this.box = box;
    this.say = box.say;
  }

  activate(figure: Figure): void {
    const { rules, side, enemy } = this;
    const owed = Math.min(figure.owed, rules.actions);
    if (owed > 0) this.say?.(`${figure.name} has spent ${counted(owed, "action")} on a hand-over.`);
    figure.owed -= owed;

    for (let left = rules.actions - owed; left > 0;) {
      this.box.spend(1, "activating figures");
      const nearest = enemy.nearestTo(figure);
      const range = apart(figure, nearest);
      if (range <= rules.melee_reach + HAIR) return this.combat.fight(figure, nearest, side, enemy);

      const gun = figure.longestGun;
      const target = gun && this.chooseTarget(figure);
      const canAttack = gun ? target !== undefined : range <= (left - 1) * rules.move + rules.melee_reach + HAIR;
      const spent = this.errands.run(figure, left, canAttack, range);
      if (spent !== NO_ERRAND) {
        left -= spent;
        continue;
      }

      if (!gun) this.advance(figure, nearest, rules.melee_reach);
      else if (target && left === 1) return this.combat.shoot(figure, target, false, side, enemy);
      else if (!this.manoeuvre(figure, target, nearest)) return this.combat.shoot(figure, target!, true, side, enemy);
      left--;
    }
  }

  /** Moves a gunner, unless it has a target and is content to aim from where it stands. */
  private manoeuvre(gunner: Figure, target: Figure | undefined, nearest: Figure): boolean {
    const { rules, ground, tactics, retreat } = this;
    if (target && tactics.give_ground && chooseRetreat(gunner, nearest, ground, rules, retreat)) {
      const step = gunner.moveTowards(retreat, rules.move, 0);
      this.say?.(`${gunner.name} falls back ${inches(step)} from ${nearest.name}.`);
      return true;
    }

    const advancing = !target || wantsToClose(gunner, target, tactics);
    const exposed = advancing || (tactics.approach !== "hold" && !ground.shelters(gunner));
    const foe = target ?? nearest;
    const cover = tactics.seek_cover && exposed ? chooseCover(gunner, foe, ground, rules.move, advancing) : undefined;
    if (cover) {
      const step = gunner.moveTowards(cover, rules.move, 0);
      this.say?.(`${gunner.name} moves ${inches(step)} into cover.`);
      return true;
    }
    if (!advancing) return false;

    // With no sight of a foe who is already in range, the only cure is to keep walking.
    const gun = gunner.longestGun!;
    const keepsAway = tactics.approach !== "close-in" && apart(gunner, foe) > gun.best + HAIR;
    this.advance(gunner, foe, keepsAway ? Math.min(gun.best, gun.farthest) : rules.melee_reach);
    return true;
  }

  private advance(figure: Figure, foe: Figure, short: number): void {
    const step = figure.moveTowards(foe, this.rules.move, short);
    this.say?.(`${figure.name} moves ${inches(step)} towards ${foe.name}, now ${inches(apart(figure, foe))} away.`);
  }

  /** The enemy that a gunner would shoot from where it stands, if it can shoot any. */
  private chooseTarget(gunner: Figure): Figure | undefined {
    const reach = gunner.longestGun!.farthest + HAIR;
    let chosen: Figure | undefined;
    let best = -Infinity;
    let least = Infinity;
    const { fighting } = this.enemy;
    for (let i = 0; i < fighting.length; i++) {
      const foe = fighting[i]!;
      const range = apart(gunner, foe);
      if (range > reach) continue;
      const score = this.score(gunner, foe, range);
      if (score < best || (score === best && range >= least) || this.ground.hides(gunner, foe)) continue;
      chosen = foe;
      best = score;
      least = range;
    }
    return chosen;
  }

  private score(gunner: Figure, foe: Figure, range: number): number {
    if (this.scoreTarget) {
      const shielded = isShielded(gunner, foe, this.side, this.ground);
      return this.scoreTarget(range, foe.wounds, foe.rank.skill, foe.points, foe.hero, shielded);
    }
    switch (this.tactics.target) {
      case "nearest":
        return 0;
      case "weakest":
        return -foe.wounds;
      case "hero":
        return Number(foe.hero);
      case "best-armed":
        return foe.points;
    }
  }
}
