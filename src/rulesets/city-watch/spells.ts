// Sleep and charm person, for a caster on either side.
import type { DiceBox } from "../../chance/dice.ts";
import { choice, flag, hook, rollTable, see, type Values } from "../../model/params.ts";
import { type Combatant, countIn, isWeaker } from "./combatant.ts";

export const spellParams = {
  sleep_table: rollTable({
    basis: "printed",
    about: "How many creatures of each level a sleep spell takes, with no save",
    columns: { creatures: hook({ gives: "whole", about: "How many it takes" }) },
    rows: [
      ["1", { creatures: "4d4" }],
      ["2", { creatures: "2d4" }],
      ["3", { creatures: "d4" }],
      ["4", { creatures: "d2" }],
      ["5+", { creatures: "0" }],
    ],
  }),
  sleep_in_melee: choice(["takes-friends", "spares-friends"], {
    default: "takes-friends",
    basis: "reading",
    about: "What sleep does to the caster's own side once the two sides are in contact",
  }),
  sleep_across_levels: choice(["shared", "separate"], {
    default: "shared",
    basis: "reading",
    about: "Among mixed levels, the stronger get the share of a sleep that the weaker left over, or a full roll each",
  }),
  cast_sleep: hook({
    default: "true",
    gives: "flag",
    sees: [
      see.number("foes", "how many foes are still in the fight"),
      see.flag("is_suspect", "whether the caster is a suspect"),
    ],
    basis: "assumed",
    about: "Whether a caster who could use sleep in this round does; he doesn't know his foes' levels",
  }),
  risk_friends: flag({
    default: false,
    basis: "assumed",
    about: "Whether a caster uses sleep when it may take his own side. If not he holds it, even once he has begun",
  }),
  starts_in_contact: flag({
    default: false,
    basis: "assumed",
    scene: true,
    about: "Whether the sides begin in contact. If not, they meet at the first blow, or when a runner is headed off",
  }),
  save_roll: hook({
    default: "d20",
    gives: "number",
    basis: "printed",
    about: "The roll to save against charm person",
  }),
};

type Rules = Values<typeof spellParams>;
type Side = readonly Combatant[];

/** Sums of fractions aren't exact in binary. */
const SLACK = 1e-9;

const NOBODY: Side = [];

function weakestOf(side: Side, caster: Combatant, aboveLevel: number, soFar?: Combatant): Combatant | undefined {
  let weakest = soFar;
  for (const one of side) {
    if (one === caster || one.state !== "active" || one.figure.level <= aboveLevel) continue;
    if (!weakest || isWeaker(one, weakest)) weakest = one;
  }
  return weakest;
}

function weakestAwake(caster: Combatant, friends: Side, foes: Side, aboveLevel: number): Combatant | undefined {
  return weakestOf(friends, caster, aboveLevel, weakestOf(foes, caster, aboveLevel));
}

export class Magic {
  private readonly rules: Rules;
  private readonly box: DiceBox;
  private readonly casters;
  private readonly saves: Map<Combatant, () => number>;

  constructor(everyone: Side, rules: Rules, box: DiceBox) {
    this.rules = rules;
    this.box = box;
    const diceOf = ({ roller }: Combatant) => ({
      wants: rules.cast_sleep.rolledBy(`${roller} spell choice`),
      takes: rules.sleep_table.map(({ creatures }) => ({ roll: creatures.rolledBy(`${roller} sleep`) })),
    });
    const sleepers = everyone.filter(({ figure }) => figure.spells.includes("sleep"));
    this.casters = new Map(sleepers.map((caster) => [caster, diceOf(caster)]));
    this.saves = new Map(everyone.map((one) => [one, rules.save_roll.rolledBy(`${one.roller} save`)]));
  }

  /** Before initiative is rolled. */
  declare(caster: Combatant, friends: Side, foes: Side, inContact: boolean): void {
    const maySleep = caster.sleeps > 0 && !this.holdsBack(friends, inContact);
    if (maySleep && this.casters.get(caster)!.wants(countIn(foes, "active"), caster.isSuspect))
      caster.declared = "sleep";
    else if (caster.charms > 0) caster.declared = "charm-person";
    if (caster.declared) this.box.say?.(`${caster.name} begins to cast ${caster.declared}.`);
  }

  cast(caster: Combatant, friends: Side, foes: Side, inContact: boolean): void {
    const { say } = this.box;
    const sleep = caster.declared === "sleep";
    if (countIn(foes, "active") === 0) return;
    if (sleep && !caster.hurt && this.holdsBack(friends, inContact)) {
      return say?.(`The sides have met, and ${caster.name} holds his sleep spell.`);
    }
    if (sleep) caster.sleeps--;
    else caster.charms--;
    if (caster.hurt) say?.(`${caster.name} has been wounded, and his spell is spoiled.`);
    else if (sleep) this.sleep(caster, this.takesFriends(inContact) ? friends : NOBODY, foes);
    else this.charm(caster, foes);
  }

  private takesFriends(inContact: boolean): boolean {
    return inContact && this.rules.sleep_in_melee === "takes-friends";
  }

  /** The caster is himself one of `friends`. */
  private holdsBack(friends: Side, inContact: boolean): boolean {
    return !this.rules.risk_friends && this.takesFriends(inContact) && countIn(friends, "active") > 1;
  }

  private sleep(caster: Combatant, friends: Side, foes: Side): void {
    const { say } = this.box;
    const { takes } = this.casters.get(caster)!;
    const shared = this.rules.sleep_across_levels === "shared";
    say?.(`${caster.name} casts sleep.`);
    let left = 1;
    // The highest level that the spell has been rolled for.
    let passed = 0;
    for (;;) {
      let victim = weakestAwake(caster, friends, foes, passed);
      if (!victim) return;
      const { level } = victim.figure;
      const row = takes.at(level);
      const rolled = Math.max(0, row.roll());
      const most = Math.floor(rolled * left + SLACK);
      say?.(`Sleep takes ${rolled} of level ${level}${left < 1 ? `, or ${most} with what is left of it` : ""}.`);
      const top = row === takes.rows.at(-1) ? Infinity : row.to;
      let taken = 0;
      for (; taken < most && victim && victim.figure.level <= top; taken++) {
        victim.state = "asleep";
        say?.(`${victim.name} falls asleep.`);
        victim = weakestAwake(caster, friends, foes, passed);
      }
      passed = top;
      if (!shared) continue;
      left -= taken / Math.max(1, rolled);
      if (left < SLACK || (victim && victim.figure.level <= top)) return;
    }
  }

  private charm(caster: Combatant, foes: Side): void {
    let target: Combatant | undefined;
    for (const foe of foes) if (foe.state === "active" && (!target || isWeaker(target, foe))) target = foe;
    const roll = this.saves.get(target!)!();
    const { name, save } = target!;
    this.box.say?.(
      `${caster.name} casts charm-person on ${name}, who rolls ${roll}, needing ${save}. ${roll >= save ? "He saves" : "He is charmed"}.`,
    );
    if (roll < save) target!.state = "charmed";
  }
}
