import type { DiceBox } from "../../chance/dice.ts";
import type { DuelRules, Side } from "./duel-rules.ts";
import type { AttackKind } from "./fighter-story.ts";
import { type Progress, Defender } from "./defender.ts";

/** One side of a duel: what he does with his turn, and dice of his own for each purpose. */
export class Fighter extends Defender {
  stabs = 0;
  tricks = 0;
  /** Last round's dive makes him act second, whatever he rolls. */
  late = false;
  private aimed = 0;
  private doneAiming = false;
  /** What `aims` said as this turn started. */
  private willAim = false;
  private turnsLoading = 0;
  private turnInPattern = 0;

  private readonly box: DiceBox;
  private readonly focused: boolean;
  private readonly alwaysStands: boolean;
  private readonly roll;
  private readonly onInitiative;
  private readonly onTurn;
  private readonly onAttack;
  private readonly onWound;
  /** The values of his every `attack` event, which comes too often to make them afresh. */
  private readonly attackSeen = { me: this, foe: this as Fighter, natural: 0, total: 0, fires_on: true };

  constructor(side: Side, rules: DuelRules, duel: Progress, box: DiceBox) {
    super(side, rules, duel, box);
    const { defense, tend, aims } = this.tactics;
    this.box = box;
    this.focused = this.kit.focus && rules.staredown;
    this.alwaysStands = defense.fixed === "stand";
    this.onInitiative = box.when?.("initiative");
    this.onTurn = box.when?.("turn");
    this.onAttack = box.when?.("attack");
    this.onWound = box.when?.("wound");
    this.roll = {
      defense: defense.fixed ? undefined : defense.rolledBy(`${side} defense`),
      usualDefense: defense.fixed ?? "stand",
      tend: tend?.rolledBy(`${side} tend`),
      aims: aims?.rolledBy(`${side} aims`),
      initiative: rules.initiative_roll.rolledBy(`${side} initiative`),
      luckyInitiative: rules.initiative_roll.rolledBy(`${side} luck`),
      aim: rules.aim_bonus.rolledBy(`${side} aim`),
      natural: rules.attack_die.rolledBy(`${side} attack`),
      luckyNatural: rules.attack_die.rolledBy(`${side} luck`),
      total: rules.attack_total.rolledBy(`${side} attack total`),
      damage: this.kit.damage.rolledBy(`${side} damage`),
      knife: this.kit.gun.knife?.rolledBy(`${side} knife`),
    };
  }

  squareUp(): void {
    this.standUp();
    this.loaded = this.kit.holds;
    this.shots = this.stabs = this.tricks = 0;
    this.aimed = this.turnsLoading = this.turnInPattern = 0;
    this.doneAiming = false;
  }

  /** Fires before the first round, when nobody has any shock yet. */
  jumpTheGun(foe: Fighter, distance: number): void {
    const { freeShots, reach } = this.kit;
    if (freeShots === 0 || distance > reach) return;
    this.say?.(`${this.title} jumps the gun.`);
    this.volley(freeShots, foe, distance, 0);
  }

  startRound(round: number, distance: number, foe: Fighter): void {
    this.dodges = 1;
    if (!this.alwaysStands) this.chooseDefense(round, distance, foe);
  }

  private chooseDefense(round: number, distance: number, foe: Fighter): void {
    this.late = this.defense === "dive" && this.rules.dive_costs === "initiative";
    this.defense = this.roll.defense ? this.roll.defense(round, distance, this, foe) : this.roll.usualDefense;
    if (this.defense === "dodge") this.dodges = 2;
    if (this.defense === "stand") return;
    this.say?.(`${this.title} ${this.defense === "dive" ? "dives for cover" : "gives up his action to dodge twice"}.`);
  }

  initiative(foe: Fighter, withLuck = false): number {
    const { roll, kit, shock } = this;
    const { round, distance } = this.duel;
    const total = withLuck
      ? roll.luckyInitiative(kit.speed, shock, round, distance, this, foe)
      : roll.initiative(kit.speed, shock, round, distance, this, foe);
    this.story?.initiative(total, this.shock);
    return this.onInitiative ? this.onInitiative({ me: this, foe, total }).total : total;
  }

  /** Starts his turn, and says whether his defense and his wounds leave him an action. */
  startTurn(foe: Fighter): boolean {
    const { defense, roll } = this;
    let acts = defense === "stand" || (defense === "dive" && this.rules.dive_costs === "initiative");
    if (this.onTurn) acts = this.onTurn({ me: this, foe, acts }).acts && !this.down;
    if (!acts) return false;
    const mayTend = this.kit.tends && this.bleeding !== 0;
    if (mayTend && (roll.tend ? roll.tend(this.duel.round, this) : this.bleeding >= this.hp)) {
      this.bindWounds(this.title);
      return false;
    }
    // He decides now, so that when both act at once he hasn't seen the other's shot.
    if (roll.aims)
      this.willAim = this.couldFire && roll.aims(this.aimedNow, this.duel.round, this.duel.distance, this, foe);
    return true;
  }

  private get couldFire(): boolean {
    const { kit } = this;
    const isReady = this.loaded > 0 && kit.pattern[this.turnInPattern]! > 0;
    return isReady && this.tactics.knife !== "always" && this.duel.distance <= kit.firesFrom;
  }

  /** The rounds that count towards his next shot. */
  private get aimedNow(): number {
    return this.doneAiming ? 0 : this.aimed;
  }

  /** Takes his action, attacking with `shock`. Gives the yards that he closes. */
  act(foe: Fighter, distance: number, shock: number): number {
    const { kit, tactics } = this;
    const stabbing = tactics.knife !== "never" && (tactics.knife === "always" || this.loaded === 0);
    if (distance > (stabbing ? this.rules.knife_reach : kit.firesFrom)) {
      this.say?.(`${this.title} ${tactics.pace}s ${Math.min(kit.stride, distance)} yards closer.`);
      return kit.stride;
    }
    if (stabbing) {
      this.stabs++;
      this.attack("stab", foe, kit.knifeAccuracy, 0, 0, shock);
    } else if (this.loaded === 0) this.load();
    else if (this.roll.aims ? this.willAim : !this.doneAiming && this.aimed < tactics.aim_rounds) {
      this.aimed = this.aimedNow + 1;
      this.doneAiming = false;
      this.say?.(`${this.title} aims.`);
    } else {
      const shots = kit.pattern[this.turnInPattern]!;
      if (++this.turnInPattern === kit.pattern.length) this.turnInPattern = kit.repeatsFrom;
      if (shots === 0) this.say?.(`${this.title}'s gun isn't ready to fire this turn.`);
      this.volley(shots, foe, distance, shock);
    }
    return 0;
  }

  /** Once the duel is over. */
  tendAfterwards(foe: Fighter): void {
    if (!this.kit.tends || this.down) return;
    this.bindWounds(this.title);
    if (this.tactics.tends_foe) foe.bindWounds(this.title);
  }

  private load(): void {
    const { load, holds } = this.kit;
    this.turnsLoading++;
    this.say?.(`${this.title} loads: turn ${this.turnsLoading} of ${load}.`);
    if (this.turnsLoading < load) return;
    this.loaded = holds;
    this.turnsLoading = this.turnInPattern = 0;
  }

  private volley(shots: number, foe: Fighter, distance: number, shock: number): void {
    const { kit } = this;
    const range = kit.ranges.at(distance).modifier;
    // When both act at once, the shock that he has just been given waits until he has fired.
    const waiting = this.shock - shock;
    for (let i = 0; i < shots && this.loaded > 0 && !foe.down; i++) {
      if (i > 1) this.box.spend(1, "firing");
      const aim = this.aimedNow > 0 ? this.aimBonus(foe) : 0;
      const trick = this.shots < this.tactics.trick_shots;
      this.doneAiming = this.duel.round > 0;
      this.loaded--;
      this.shots++;
      const accuracy = kit.accuracy + (trick ? kit.trick : 0);
      if (!this.attack(trick ? "trick" : "shot", foe, accuracy, range, aim, this.shock - waiting)) return;
    }
  }

  private aimBonus(foe: Fighter): number {
    return this.roll.aim(this.aimed, this.duel.round, this.duel.distance, this, foe) + this.kit.aimed;
  }

  /** Says whether he may fire on, which only a house rule can stop. */
  private attack(kind: AttackKind, foe: Fighter, accuracy: number, range: number, aim: number, shock: number): boolean {
    const { roll, rules } = this;
    const { round, distance } = this.duel;
    let die = roll.natural(round, distance, this, foe);
    let firesOn = true;
    for (;;) {
      let total = roll.total(die, accuracy, range, aim, shock, round, distance, this, foe);
      let natural = this.focused && round === 1 ? this.withFocus(die, total) : die;
      this.story?.attackRolled({ kind, die, natural, range, aim, shock, total });
      if (this.onAttack) ({ natural, total, fires_on: firesOn } = this.announceAttack(foe, natural, total, firesOn));
      const { result, damage_times } = rules.hit_chart.at(natural);
      const hits = result === "hit" || (result === "by-total" && total >= rules.hit_on);
      this.story?.attackJudged(kind, natural, hits);
      if (hits) this.land(kind, foe, natural, total, damage_times);
      if (hits || !this.triesLuck("attack")) return firesOn;
      die = roll.luckyNatural(round, distance, this, foe);
    }
  }

  /** A rule that drops him ends his shooting. */
  private announceAttack(foe: Fighter, natural: number, total: number, fires_on: boolean) {
    const wasUp = !this.down;
    const { attackSeen: attack } = this;
    attack.foe = foe;
    attack.natural = natural;
    attack.total = total;
    attack.fires_on = fires_on;
    this.onAttack!(attack);
    if (wasUp && this.down) attack.fires_on = false;
    return attack;
  }

  private withFocus(die: number, total: number): number {
    return this.rules.focus_lowers ? Math.floor(total) : Math.max(die, Math.floor(total));
  }

  private land(kind: AttackKind, foe: Fighter, natural: number, total: number, times: number): void {
    const { roll, rules } = this;
    if (kind === "trick") this.tricks++;
    else if (!foe.dodge(this, rules.dodge_against === "total" ? total : natural)) {
      const { round, distance } = this.duel;
      const rolled = Math.max(
        0,
        kind === "stab" ? roll.knife!(round, distance, this, foe) : roll.damage(round, distance, this, foe),
      );
      if (this.onWound) foe.wound(Math.max(0, this.onWound({ me: this, foe, damage: rolled * times }).damage), 1);
      else foe.wound(rolled, times);
      if (natural > rules.shock_over || total > rules.shock_over) foe.resistShock(this, total);
    }
  }
}
