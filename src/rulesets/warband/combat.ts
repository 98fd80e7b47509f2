import type { Say } from "../../chance/dice.ts";
import { counted } from "../../language/names.ts";
import type { Arm } from "./arm.ts";
import type { SkirmishRules } from "./combat-rules.ts";
import type { Figure } from "./figure.ts";
import { apart, type Ground, HAIR, inches } from "./ground.ts";
import type { Handling } from "./handling.ts";
import type { Side } from "./side.ts";

/** Whether a shot by a figure of `side` takes the penalty for cover. */
export function isShielded(gunner: Figure, target: Figure, side: Side, ground: Ground): boolean {
  return ground.covers(gunner, target) || side.engages(target);
}

/** Shooting, melee and morale. */
export class Combat {
  private readonly rules: SkirmishRules;
  private readonly ground: Ground;
  private readonly handling: Handling;
  private readonly say: Say | undefined;

  constructor(rules: SkirmishRules, ground: Ground, handling: Handling, say: Say | undefined) {
    this.rules = rules;
    this.ground = ground;
    this.handling = handling;
    this.say = say;
  }

  /** With the first of its guns that reaches. */
  shoot(gunner: Figure, target: Figure, aimed: boolean, side: Side, enemy: Side): void {
    const { rules } = this;
    const range = apart(gunner, target);
    const covered = isShielded(gunner, target, side, this.ground);
    let uses = rules.weapons_per_turn;
    const { arms } = gunner;
    for (let i = 0; i < arms.length; i++) {
      const gun = arms[i]!;
      if (!gun.firearm || range > gun.farthest + HAIR) continue;
      const awkward = range < gun.closest - HAIR || range > gun.best + HAIR;
      const penalty = (awkward ? rules.range_penalty : 0) + (covered ? rules.cover_penalty : 0);
      this.say?.(
        `${gunner.name} ${aimed ? "aims and fires" : "fires"} its ${gun.name} at ${target.name}, ${inches(range)} away` +
          `${covered ? ", shielded" : ""}${awkward ? ", outside its best range" : ""}.`,
      );
      this.attack(gunner, gun, (aimed ? gun.aim : 0) - penalty, target, side, enemy);
      if (--uses === 0 || !target.standing) return;
    }
  }

  /** With a melee weapon, or else a gun that can be fired point blank, or else its fists. */
  fight(figure: Figure, foe: Figure, side: Side, enemy: Side): void {
    let uses = this.rules.weapons_per_turn;
    for (let guns = 0; guns <= 1; guns++) {
      for (const arm of figure.arms) {
        if (guns ? !(arm.firearm && arm.pointBlank) : arm.firearm) continue;
        this.say?.(`${figure.name} fights ${foe.name} with its ${arm.name}.`);
        this.attack(figure, arm, 0, foe, side, enemy);
        if (--uses === 0 || !foe.standing) return;
      }
    }
    if (uses < this.rules.weapons_per_turn) return;
    this.say?.(`${figure.name} fights ${foe.name} with its bare hands.`);
    this.attack(figure, figure.fists, 0, foe, side, enemy);
  }

  /** For a side that has lost a figure this turn. */
  testMorale(side: Side): void {
    const { rules, say } = this;
    if (side.standing > rules.break_point * side.fielded + HAIR) return;
    say?.(`Band ${side.name} is down to ${side.standing} of ${side.fielded}, and tests morale.`);
    const { heroStanding } = side;
    for (const figure of side.figures) {
      if (!figure.standing) continue;
      const roll = figure.rollMorale(figure.rank.nerve, heroStanding);
      const holds = roll >= rules.morale_on;
      say?.(`${figure.name} rolls ${roll}, needing ${rules.morale_on}. It ${holds ? "holds" : "flees"}.`);
      if (holds) continue;
      side.remove(figure);
      if (rules.fled_weapons === "carried-off") continue;
      for (const arm of figure.arms) say?.(`${figure.name} drops its ${arm.name}.`);
      this.handling.leaveAll(figure, true);
    }
  }

  private attack(attacker: Figure, arm: Arm, modifier: number, target: Figure, side: Side, enemy: Side): void {
    const { say } = this;
    const { hit_on } = this.rules;
    for (let die = 0; die < arm.dice; die++) {
      const roll = attacker.rollAttack(attacker.rank.skill, arm.accuracy + modifier);
      const hit = roll >= hit_on;
      const wounds = hit ? Math.max(0, attacker.rollDamage(arm)) : 0;
      target.wounds -= wounds;
      say?.(
        `It rolls a total of ${roll}, needing ${hit_on}. ${hit ? `A hit: ${counted(wounds, "wound")}` : "A miss"}.`,
      );
    }
    if (target.wounds > 0) return;
    enemy.remove(target);
    side.knockouts[arm.row]!++;
    this.handling.leaveAll(target, false);
    say?.(`${target.name} is knocked out.`);
  }
}
