// What a side's figures do with their actions. The rules that they act under are in combat.ts and handling.ts.
import type { DiceBox, Say } from "../../chance/dice.ts";
import { counted } from "../../words/lists.ts";
import type { SkirmishRules } from "./combat-rules.ts";
import { type Combat, isShielded } from "./combat.ts";
import { Errands, NO_ERRAND } from "./errands.ts";
import type { Figure } from "./figure.ts";
import { apart, type Ground, HAIR, inches, moveInWords, type Spot, within } from "./ground.ts";
import type { Handling } from "./handling.ts";
import type { Movement } from "./movement.ts";
import type { Objective } from "./objective.ts";
import type { Side } from "./side.ts";
import type { Tactics } from "./tactic-options.ts";
import { awayFrom, chooseCover, chooseRetreat, wantsToClose } from "./positions.ts";

/** What both players share. */
export interface Tabletop {
  readonly ground: Ground;
  readonly combat: Combat;
  readonly handling: Handling;
  readonly movement: Movement;
  readonly objective: Objective | undefined;
}

export class Player {
  readonly side: Side;
  private readonly enemy: Side;
  private readonly errands: Errands;
  private readonly tactics: Tactics;
  private readonly scoreTarget;
  private readonly wantsToLeave;
  private readonly onActivate;
  private readonly retreat: Spot = { x: 0.5, y: 0.5 };
  private readonly rules: SkirmishRules;
  private readonly ground: Ground;
  private readonly combat: Combat;
  private readonly movement: Movement;
  private readonly objective: Objective | undefined;
  private readonly box: DiceBox;
  private readonly say: Say | undefined;

  constructor(side: Side, enemy: Side, rules: SkirmishRules, table: Tabletop, box: DiceBox) {
    this.side = side;
    this.enemy = enemy;
    this.errands = new Errands(side, enemy, rules, table.handling, table.movement, box.say);
    this.tactics = rules[`${side.name}_tactics`];
    this.scoreTarget = this.tactics.target_score?.rolledBy(`${side.name} target score`);
    this.wantsToLeave = this.tactics.leave_melee.rolledBy(`${side.name} leave melee`);
    this.rules = rules;
    this.ground = table.ground;
    this.combat = table.combat;
    this.movement = table.movement;
    this.objective = table.objective;
    this.onActivate = table.combat.announcer("activate", box);
    this.box = box;
    this.say = box.say;
  }

  activate(figure: Figure): void {
    const { rules, enemy } = this;
    const owed = Math.min(figure.owed, rules.actions);
    if (owed > 0) this.say?.(`${figure.name} has spent ${counted(owed, "action")} on a hand-over.`);
    figure.owed -= owed;

    // One that has been out of melee in this activation can only have got into it by charging.
    let wasClear = false;
    let left = rules.actions - owed;
    if (this.onActivate) left = this.onActivate({ me: figure, actions: left }).actions;
    while (left > 0 && figure.standing && enemy.standing > 0) {
      this.box.spend(1, "activating figures");
      const nearest = enemy.nearestTo(figure);
      const range = apart(figure, nearest);
      if (range <= rules.melee_reach + HAIR) {
        const mayLeave = !wasClear && rules.leaving_melee !== "never";
        if (!mayLeave || !this.leavesMelee(figure, nearest)) return this.combat.fight(figure, nearest, wasClear);
        left--;
        continue;
      }
      wasClear = true;

      const gun = figure.longestGun;
      const target = gun && this.chooseTarget(figure);
      const canAttack = gun ? target !== undefined : range <= (left - 1) * rules.move + rules.melee_reach + HAIR;
      const spent =
        this.objective && this.seeksObjective(figure, canAttack)
          ? this.makeFor(this.objective, figure, target, left)
          : this.errands.run(figure, left, canAttack, range);
      if (spent !== NO_ERRAND) {
        left -= spent;
        continue;
      }

      if (!gun) this.advance(figure, nearest, rules.melee_reach);
      else if (target && left === 1) return this.combat.shoot(figure, target, false);
      else if (!this.manoeuvre(figure, target, nearest)) return this.combat.shoot(figure, target!, true);
      left--;
    }
  }

  /** On the way to the point, or at it, a figure with no gun charges any enemy that it can reach. */
  private seeksObjective(figure: Figure, canAttack: boolean): boolean {
    const { go_for_objective: who } = this.tactics;
    if (who === "nobody" || !this.objective!.matters(this.side)) return false;
    return figure.longestGun ? who === "everyone" : !(canAttack && this.objective!.isPoint);
  }

  /** Gives how many of its `left` actions that took. A gunner shoots with its last, or once it is there. */
  private makeFor(objective: Objective, figure: Figure, target: Figure | undefined, left: number): number {
    const { rules, enemy } = this;
    const arrived = objective.isReachedBy(figure);
    if (target && (arrived || left === 1)) this.combat.shoot(figure, target, left > 1);
    else if (arrived) this.say?.(`${figure.name} holds its ground at ${objective.name}.`);
    else {
      const step = this.movement.walk(figure, objective.goalOf(figure), rules.objective_reach / 2, enemy.fighting);
      const met = this.say && enemy.engages(figure) ? `, and runs into ${enemy.nearestTo(figure).name}` : "";
      this.say?.(`${figure.name} ${moveInWords(step)} towards ${objective.name}${met}.`);
      return 1;
    }
    return left;
  }

  /** Backs out of a melee, if it wants to and there is somewhere clear to go. */
  private leavesMelee(figure: Figure, foe: Figure): boolean {
    const { rules, enemy } = this;
    if (!this.wantsToLeave(!!figure.longestGun, figure.wounds, foe.wounds)) return false;
    const to = awayFrom(figure, foe, rules);
    if (!this.ground.hasRoomAt(to) || enemy.engages(to)) return false;
    this.say?.(`${figure.name} breaks off from ${foe.name}.`);
    if (rules.leaving_melee === "parting-blow") {
      for (const other of enemy.fighting) {
        if (within(other, figure, rules.melee_reach)) this.combat.fight(other, figure, false);
        if (!figure.standing) return true;
      }
    }
    const step = this.movement.walk(figure, to, 0);
    this.say?.(`${figure.name} ${moveInWords(step)} away.`);
    return true;
  }

  /** Moves a gunner, unless it has a target and is content to aim from where it stands. */
  private manoeuvre(gunner: Figure, target: Figure | undefined, nearest: Figure): boolean {
    const { rules, ground, tactics, retreat } = this;
    if (target && tactics.give_ground && chooseRetreat(gunner, nearest, ground, rules, retreat)) {
      const step = this.movement.walk(gunner, retreat, 0);
      this.say?.(`${gunner.name} ${moveInWords(step)} back from ${nearest.name}.`);
      return true;
    }

    const advancing = !target || wantsToClose(gunner, target, tactics, rules.range_slack);
    const exposed = advancing || (tactics.approach !== "hold" && !ground.shelters(gunner));
    const foe = target ?? nearest;
    const cover = tactics.seek_cover && exposed ? chooseCover(gunner, foe, ground, rules, advancing) : undefined;
    if (cover) {
      const step = this.movement.walk(gunner, cover, 0);
      this.say?.(`${gunner.name} ${moveInWords(step)} ${ground.shelters(gunner) ? "into" : "towards"} cover.`);
      return true;
    }
    if (!advancing) return false;

    // With no sight of a foe who is already in range, the only cure is to keep walking.
    const gun = gunner.longestGun!;
    const keepsAway = tactics.approach !== "close-in" && !within(gunner, foe, gun.best + rules.range_slack);
    this.advance(gunner, foe, keepsAway ? Math.min(gun.best, gun.farthest) : rules.melee_reach);
    return true;
  }

  private advance(figure: Figure, foe: Figure, short: number): void {
    const step = this.movement.walk(figure, foe, short);
    this.say?.(`${figure.name} ${moveInWords(step)} ${this.whereNow(figure, foe)}.`);
  }

  private whereNow(figure: Figure, foe: Figure): string {
    const gap = apart(figure, foe);
    if (gap <= this.rules.melee_reach + HAIR) return `into a melee with ${foe.name}`;
    const atBest = figure.longestGun && Math.abs(gap - figure.longestGun.best) < HAIR;
    return `towards ${foe.name}, ${atBest ? "to get it within its best range" : `and is ${inches(gap)} away`}`;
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
      return this.scoreTarget(range, foe.wounds, foe.skill, foe.points, foe.hero, shielded);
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
