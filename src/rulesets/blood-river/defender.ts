import type { DiceBox } from "../../chance/dice.ts";
import { Body } from "./body.ts";
import type { DuelRules, Side } from "./duel-rules.ts";
import type { DEFENSES } from "./fighter-params.ts";
import { FighterStory } from "./fighter-story.ts";
import { type Kit, kitOf } from "./kit.ts";

type LuckOn = DuelRules["a"]["luck_on"];

/** How far the duel has got. The round is 0 while free shots are fired. */
export interface Progress {
  round: number;
  distance: number;
}

/** A fighter as he is shot at: his dodges, his shock and his luck. */
export class Defender extends Body {
  shock = 0;
  loaded = 0;
  shots = 0;
  protected defense: (typeof DEFENSES)[number] = "stand";
  protected dodges = 0;
  private rerolls = 0;

  readonly gun: string;
  readonly kit: Kit;
  protected readonly duel: Progress;
  protected readonly tactics: DuelRules["a"];
  private readonly save;
  private readonly onDodge;
  private readonly onShock;

  constructor(side: Side, rules: DuelRules, duel: Progress, box: DiceBox) {
    const kit = kitOf(side, rules);
    super(side, rules, box.say, box.say && new FighterStory(side.toUpperCase(), kit, rules, box));
    this.gun = rules[side].gun;
    this.kit = kit;
    this.duel = duel;
    this.tactics = rules[side];
    this.onDodge = box.when?.("dodge");
    this.onShock = box.when?.("shock");
    // Rerolls have dice of their own, so that a skill shifts none of the rolls that he would make without it.
    this.save = {
      dodge: rules.dodge_roll.rolledBy(`${side} dodge`),
      luckyDodge: rules.dodge_roll.rolledBy(`${side} luck`),
      shock: rules.shock_roll.rolledBy(`${side} shock`),
      luckyShock: rules.shock_roll.rolledBy(`${side} luck`),
      grit: rules.shock_roll.rolledBy(`${side} grit`),
    };
  }

  protected standUp(): void {
    this.heal();
    this.shock = 0;
    this.defense = "stand";
    this.dodges = 1;
    this.rerolls = this.kit.rerolls;
  }

  /** Spends a reroll, if he has one and keeps it for this kind of roll. */
  triesLuck(on: LuckOn): boolean {
    if (this.rerolls === 0 || this.tactics.luck_on !== on) return false;
    this.rerolls--;
    this.story?.reroll(this, "uses his luck");
    return true;
  }

  dodge(foe: Defender, needed: number): boolean {
    if (this.dodges === 0) return false;
    this.dodges--;
    const dive = this.defense === "dive" ? this.rules.dive_bonus : 0;
    const bonus = this.kit.dodge + dive;
    const { round, distance } = this.duel;
    let total = this.save.dodge(bonus, this.shock, round, distance, this, foe);
    for (;;) {
      this.story?.dodgeRolled(total, dive, this.shock);
      if (this.onDodge) ({ total } = this.onDodge({ me: this, foe, total, needed }));
      this.story?.dodgeJudged(total, needed);
      if (total >= needed) return true;
      if (!this.triesLuck("dodge")) return false;
      total = this.save.luckyDodge(bonus, this.shock, round, distance, this, foe);
    }
  }

  resistShock(foe: Defender, total: number): void {
    const { save, rules, kit } = this;
    const { round, distance } = this.duel;
    if (this.down && !rules.shock_when_down) return;
    if (this.holds(save.shock(this.shock, round, distance, this, foe), total, foe)) return;
    for (let left = kit.grit ? rules.grit_rerolls : 0; left > 0; left--) {
      this.story?.reroll(this, "has the grit");
      if (this.holds(save.grit(this.shock, round, distance, this, foe), total, foe)) return;
    }
    while (this.triesLuck("shock"))
      if (this.holds(save.luckyShock(this.shock, round, distance, this, foe), total, foe)) return;
    this.shock = (rules.shock_stacks ? this.shock : 0) + kit.shockPenalty;
    this.story?.shocked(this, this.shock);
  }

  private holds(roll: number, needed: number, foe: Defender): boolean {
    this.story?.shockRolled(this, roll, this.shock);
    const total = this.onShock ? this.onShock({ me: this, foe, total: roll, needed }).total : roll;
    this.story?.shockJudged(this, total, needed);
    return total >= needed;
  }
}
