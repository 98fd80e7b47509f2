// When a side's figures fetch weapons and hand them over. What that does is in handling.ts.
import type { Say } from "../../chance/dice.ts";
import type { Arm } from "./arm.ts";
import type { SkirmishRules } from "./combat-rules.ts";
import type { Figure } from "./figure.ts";
import { apart, HAIR, moveInWords, within } from "./ground.ts";
import type { Handling } from "./handling.ts";
import type { Movement } from "./movement.ts";
import type { Side } from "./side.ts";
import type { Tactics, When } from "./tactic-options.ts";
import { WeaponSense } from "./weapon-sense.ts";

/** In place of the actions that an errand took. */
export const NO_ERRAND = -1;

export class Errands {
  readonly sense: WeaponSense;
  private readonly side: Side;
  private readonly enemy: Side;
  private readonly tactics: Tactics;
  private readonly rules: SkirmishRules;
  private readonly handling: Handling;
  private readonly movement: Movement;
  private readonly say: Say | undefined;

  constructor(
    side: Side,
    enemy: Side,
    rules: SkirmishRules,
    handling: Handling,
    movement: Movement,
    say: Say | undefined,
  ) {
    this.sense = new WeaponSense(side.name, rules);
    this.side = side;
    this.enemy = enemy;
    this.tactics = rules[`${side.name}_tactics`];
    this.rules = rules;
    this.handling = handling;
    this.movement = movement;
    this.say = say;
  }

  /** Takes one step of an errand, if the figure has one, and gives how many of its `left` actions that took. */
  run(figure: Figure, left: number, canAttack: boolean, range: number): number {
    const spent = this.handling.fallen.length > 0 ? this.fetch(figure, left, canAttack, range) : NO_ERRAND;
    return spent === NO_ERRAND ? this.handOver(figure, left, canAttack, range) : spent;
  }

  /** The actions that a figure will give to an errand. One with an attack to make may keep the last for it. */
  private budget(when: When, left: number, canAttack: boolean): number {
    if (when === "never") return -1;
    return when === "when-idle" && canAttack ? left - 1 : Infinity;
  }

  private fetch(figure: Figure, left: number, canAttack: boolean, range: number): number {
    const { rules, tactics, handling, sense } = this;
    const { pick_up_actions: cost, pick_up_reach: reach, move } = rules;
    const moves = this.budget(tactics.fetch, left, canAttack) - cost;
    if (moves < 0 || cost > rules.actions) return NO_ERRAND;
    const farthest = reach + (move > 0 ? Math.min(tactics.fetch_within, moves * move) : 0);

    let chosen: Arm | undefined;
    let best = -Infinity;
    let least = Infinity;
    const { fallen } = handling;
    for (let i = 0; i < fallen.length; i++) {
      const arm = fallen[i]!;
      if (!within(figure, arm, farthest) || !handling.mayPickUp(this.side, arm)) continue;
      const gap = apart(figure, arm);
      const score = sense.score(arm, range);
      if (score < best || (score === best && gap >= least)) continue;
      if (!sense.wants(figure, arm, score, handling.noFirearm, range)) continue;
      chosen = arm;
      best = score;
      least = gap;
    }
    if (!chosen) return NO_ERRAND;

    if (least > reach + HAIR) {
      const step = this.movement.walk(figure, chosen, reach);
      this.say?.(`${figure.name} ${moveInWords(step)} towards the fallen ${chosen.name}.`);
      return 1;
    }
    if (cost > left) {
      this.say?.(`${figure.name} waits by the ${chosen.name}, with too few actions left to pick it up.`);
      return left;
    }
    handling.pickUp(figure, chosen, this.side, sense, range);
    return cost;
  }

  /** Only with a friend that it can get to and deal with in this activation, as the friend will move on. */
  private handOver(figure: Figure, left: number, canAttack: boolean, range: number): number {
    const { rules } = this;
    const { hand_over_actions: cost, hand_over_reach: reach, hand_over_paid_by: paidBy } = rules;
    const moves = Math.min(left, this.budget(this.tactics.hand_over, left, canAttack)) - cost;
    if (moves < 0) return NO_ERRAND;
    const farthest = reach + moves * rules.move;
    const { skill } = figure;
    const { fighting } = this.side;

    for (let i = 0; i < fighting.length; i++) {
      const friend = fighting[i]!;
      // Most pairs are equals with nothing to spare.
      if (friend.skill === skill && friend.arms.length < 2 && figure.arms.length < 2) continue;
      if (!within(figure, friend, farthest) || friend === figure) continue;
      const arm =
        this.gift(figure, friend, range) ?? (paidBy === "giver" ? undefined : this.gift(friend, figure, range));
      if (!arm || this.enemy.engages(friend)) continue;

      if (!within(figure, friend, reach)) {
        const step = this.movement.walk(figure, friend, reach);
        this.say?.(`${figure.name} ${moveInWords(step)} towards ${friend.name}, for a hand-over.`);
        return 1;
      }
      this.handling.handOver(arm, arm.holder === figure ? friend : figure, this.side, this.sense, range);
      if (paidBy === "both") friend.owed += cost;
      return cost;
    }
    return NO_ERRAND;
  }

  /** The best weapon of the giver's that the taker wants, if the taker is the better shot or the weapon is spare. */
  private gift(giver: Figure, taker: Figure, range: number): Arm | undefined {
    const { sense } = this;
    const betterShot = taker.skill > giver.skill;
    if (!betterShot && giver.arms.length < 2) return undefined;
    let chosen: Arm | undefined;
    let best = -Infinity;
    const { arms } = giver;
    for (let i = 0; i < arms.length; i++) {
      const arm = arms[i]!;
      if (arm.tied) continue;
      const score = sense.score(arm, range);
      if (score <= best || !sense.wants(taker, arm, score, this.handling.noFirearm, range)) continue;
      if (!betterShot && !sense.isSpare(arm, score, range)) continue;
      chosen = arm;
      best = score;
    }
    return chosen;
  }
}
