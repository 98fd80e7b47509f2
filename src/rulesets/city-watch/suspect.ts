// What a suspect decides, and what he has done.
import type { Dice, DiceBox } from "../../chance/dice.ts";
import type { Values } from "../../model/params.ts";
import { happens, odds } from "./amounts.ts";
import type { CombatRules } from "./combat-tables.ts";
import { Combatant } from "./combatant.ts";
import type { SuspectEntry } from "./figures.ts";
import type { tacticParams } from "./tactics.ts";

type Rules = CombatRules & Values<typeof tacticParams>;

export class Suspect extends Combatant {
  /** Disarmed and marched off, which happens to him once. */
  taken = false;
  brokeManacles = false;
  resisted = false;
  fought = false;
  usedWeapon = false;

  private readonly place: number;
  private readonly teller: DiceBox;
  private readonly bendChance: number | undefined;
  private readonly muscle: Dice;
  private readonly whileFree;
  private readonly asPrisoner;
  private readonly unshackled;
  private readonly givesUp;
  private readonly getsAway;

  constructor(place: number, entry: SuspectEntry, rules: Rules, box: DiceBox) {
    const roller = `suspect ${place}`;
    super(roller, `Suspect ${place}`, true, entry, rules, box);
    this.place = place;
    this.teller = box;
    this.bendChance = rules.bend_bars ? rules.bend_bars_table.at(entry.strength).chance : undefined;
    this.muscle = box.dice(`${roller} bend bars`);
    this.whileFree = rules.tactic.rolledBy(`${roller} tactic`);
    this.asPrisoner = rules.prisoner_tactic.rolledBy(`${roller} tactic`);
    this.unshackled = rules.unshackled_tactic.rolledBy(`${roller} tactic`);
    this.givesUp = rules.give_up.rolledBy(`${roller} give up`);
    this.getsAway = rules.gets_away.rolledBy(`${roller} run`);
  }

  override arrive(): void {
    super.arrive();
    this.taken = this.brokeManacles = this.resisted = this.fought = this.usedWeapon = false;
  }

  override strike(target: Combatant): void {
    this.usedWeapon ||= this.armed;
    super.strike(target);
  }

  /** Alive, there, and stopped by something other than wounds. */
  get subdued(): boolean {
    return this.state === "yielded" || this.state === "asleep" || this.state === "charmed";
  }

  decide(round: number, friends: number, foes: number): void {
    const { place, hp, figure } = this;
    const tactic = this.brokeManacles ? this.unshackled : this.taken ? this.asPrisoner : this.whileFree;
    let stance = tactic(place, round, hp, figure.hp, friends, foes);
    if (stance !== "submit" && this.givesUp(place, round, hp, figure.hp, friends, foes)) stance = "submit";
    this.stance = stance;
    if (stance === "submit") {
      this.state = "yielded";
      return this.teller.say?.(`${this.name} ${this.taken ? "goes quietly" : "submits"}.`);
    }
    this.resisted = true;
    this.fought ||= stance === "fight";
  }

  /** Unless he is charmed, he is then awake and has a choice to make. */
  beTaken(inManacles: boolean): void {
    const { say } = this.teller;
    this.taken = true;
    this.armed = false;
    this.manacled = inManacles;
    this.sleeps = this.charms = 0;
    say?.(`${this.name} is ${inManacles ? "manacled and marched off" : "marched off, with no manacles to spare"}.`);
    if (this.state === "charmed") return;
    this.state = "active";
    if (!inManacles || this.bendChance === undefined) return;
    this.brokeManacles = happens(this.muscle, this.bendChance);
    this.manacled = !this.brokeManacles;
    say?.(
      `${this.name} ${this.brokeManacles ? "breaks" : "fails to break"} his manacles (${odds(this.bendChance, this.brokeManacles)}).`,
    );
  }

  /** Says whether he got away, as he does if nobody gives chase. */
  run(pursuers: number): boolean {
    const away = pursuers === 0 || this.getsAway(this.manacled, this.dexterity, pursuers);
    this.teller.say?.(`${this.name} runs, ${away ? "and gets away" : "but is headed off"}.`);
    if (away) this.state = "gone";
    return away;
  }
}
