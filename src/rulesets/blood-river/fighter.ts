import type { DEFENSES, DuelRules } from "./duel-rules.ts";
import type { Gun } from "./guns.ts";

type Defense = (typeof DEFENSES)[number];

/** Shots on alternate turns, for each rate of fire. */
const PATTERNS = { "1/1": [1, 1], "3/2": [1, 2], "1/2": [1, 0] } as const;

/** One side of a duel: his state, and dice of his own for each purpose. */
export class Fighter {
  hp = 0;
  shock = 0;
  /** From weapons, in all. */
  damage = 0;
  loaded = 0;
  shots = 0;
  /** Hit points that he loses each round. */
  private bleeding = 0;
  private bloodLost = 0;
  private aimed = 0;
  private turnsLoading = 0;
  private turnInPattern = 0;
  private dodges = 0;
  private defense: Defense = "stand";
  private dovePreviously = false;

  private readonly rules: DuelRules;
  private readonly fullHp: number;
  private readonly aimRounds: number;
  private readonly gun: Gun;
  private readonly pattern: readonly number[];
  private readonly ranges: DuelRules["pistol_ranges"];
  private readonly reach: number;
  private readonly roll;

  constructor(name: "a" | "b", rules: DuelRules) {
    const { hp, gun, aim_rounds, defense } = rules[name];
    this.rules = rules;
    this.fullHp = hp;
    this.aimRounds = aim_rounds;
    this.gun = rules.guns.get(gun)!;
    this.pattern = this.gun.rate === "3/2" && rules.two_shots_first ? [2, 1] : PATTERNS[this.gun.rate];
    this.ranges = rules[`${this.gun.class}_ranges`];
    this.reach = reachOf(this.gun, rules);
    this.roll = {
      defense: defense.fixed ? undefined : defense.rolledBy(`${name} defense`),
      usualDefense: defense.fixed ?? "stand",
      initiative: rules.initiative_roll.rolledBy(`${name} initiative`),
      aim: rules.aim_bonus.rolledBy(`${name} aim`),
      natural: rules.attack_die.rolledBy(`${name} attack`),
      total: rules.attack_total.rolledBy(`${name} attack total`),
      damage: this.gun.damage.rolledBy(`${name} damage`),
      dodge: rules.dodge_roll.rolledBy(`${name} dodge`),
      shock: rules.shock_roll.rolledBy(`${name} shock`),
    };
  }

  get down(): boolean {
    return this.hp <= 0;
  }

  get dead(): boolean {
    return this.hp < -this.fullHp;
  }

  squareUp(): void {
    this.hp = this.fullHp;
    this.loaded = this.gun.shots;
    this.shock = this.damage = this.shots = this.bleeding = this.bloodLost = 0;
    this.aimed = this.turnsLoading = this.turnInPattern = 0;
    this.defense = "stand";
  }

  chooseDefense(round: number, distance: number, foe: Fighter): void {
    this.dovePreviously = this.defense === "dive";
    this.defense = this.roll.defense ? this.roll.defense(round, distance, this, foe) : this.roll.usualDefense;
    this.dodges = this.defense === "dodge" ? 2 : 1;
  }

  /** Whether last round's dive makes him act second, whatever he rolls. */
  get late(): boolean {
    return this.dovePreviously && this.rules.dive_costs === "initiative";
  }

  initiative(): number {
    return this.roll.initiative(this.gun.speed, this.shock);
  }

  /** Takes his action, attacking with `shock`. Gives the yards that he closes. */
  act(foe: Fighter, distance: number, shock: number): number {
    const { defense, rules } = this;
    if (defense === "dodge" || (defense === "dive" && rules.dive_costs === "turn")) return 0;
    if (distance > this.reach) return rules.closing_yards;
    if (this.loaded === 0) this.load();
    else if (this.shots === 0 && this.aimed < this.aimRounds) this.aimed++;
    else {
      const shots = this.pattern[this.turnInPattern++ & 1]!;
      for (let i = 0; i < shots && this.loaded > 0 && !foe.down; i++) this.fire(foe, distance, shock);
    }
    return 0;
  }

  bleed(): void {
    const { blood_loss_bleeds, bleed_from, bleed_per } = this.rules;
    const extra = blood_loss_bleeds ? this.bloodLost : 0;
    const loss =
      bleed_from === "total"
        ? Math.floor((this.damage + extra) / bleed_per)
        : this.bleeding + Math.floor(extra / bleed_per);
    this.hp -= loss;
    this.bloodLost += loss;
  }

  private load(): void {
    if (++this.turnsLoading < this.gun.load) return;
    this.loaded = this.gun.shots;
    this.turnsLoading = this.turnInPattern = 0;
  }

  private fire(foe: Fighter, distance: number, shock: number): void {
    const { roll, rules } = this;
    const aim = this.shots === 0 && this.aimed > 0 ? roll.aim(this.aimed) : 0;
    this.loaded--;
    this.shots++;
    const natural = roll.natural();
    const total = roll.total(natural, this.gun.accuracy, this.ranges.at(distance).modifier, aim, shock);
    const { result, damage_times } = rules.hit_chart.at(natural);
    if (result === "miss" || (result === "by-total" && total < rules.hit_on)) return;
    if (foe.dodge(rules.dodge_against === "total" ? total : natural)) return;
    foe.wound(Math.max(0, roll.damage()) * damage_times);
    if (natural > rules.shock_over || total > rules.shock_over) foe.resistShock(total);
  }

  private dodge(target: number): boolean {
    if (this.dodges === 0) return false;
    this.dodges--;
    return this.roll.dodge(this.defense === "dive" ? this.rules.dive_bonus : 0, this.shock) >= target;
  }

  private wound(damage: number): void {
    this.hp -= damage;
    this.damage += damage;
    this.bleeding += Math.floor(damage / this.rules.bleed_per);
  }

  private resistShock(total: number): void {
    const { shock_penalty, shock_stacks } = this.rules;
    if (this.roll.shock(this.shock) < total) this.shock = (shock_stacks ? this.shock : 0) + shock_penalty;
  }
}

/** The farthest that a gun can fire, in yards. */
export function reachOf(gun: Gun, rules: DuelRules): number {
  return rules[`${gun.class}_ranges`].rows.at(-1)!.to;
}
