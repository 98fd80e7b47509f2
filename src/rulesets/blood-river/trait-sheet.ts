import type { Dice } from "../../chance/dice.ts";
import { grantedBy, skillNames } from "./build.ts";
import type { CharacterRules } from "./character-rules.ts";
import { rowsCalled } from "./skills.ts";

/** A new character's traits: those that he wants, and those that he rolls. */
export class TraitSheet {
  /** In the order rolled. */
  readonly rolled: string[];
  /** How many he has to pay for. */
  bought = 0;
  social = 0;
  /** With those that his traits bring. */
  skills = 0;

  private readonly rules: CharacterRules;
  private readonly names: string[];
  private readonly wanted: string[];
  private readonly known: number;
  /** For each skill that he lacks and a trait could bring, the traits that bring it. */
  private readonly gifts: string[][];

  constructor(rules: CharacterRules) {
    const known = skillNames(rules.build, rules);
    this.rules = rules;
    this.names = [...rules.traits.keys()];
    this.wanted = rowsCalled(rules.build.traits, rules.traits);
    this.rolled = this.names.slice(0, rules.traits_are === "rolled" ? rules.free_traits : 0);
    this.known = known.length;
    const givers = new Map<string, string[]>();
    for (const trait of this.names) {
      for (const skill of grantedBy(trait, rules)) givers.set(skill, [...(givers.get(skill) ?? []), trait]);
    }
    this.gifts = [...givers].filter(([skill]) => !known.includes(skill)).map(([, traits]) => traits);
  }

  fillIn(dice: Dice): void {
    const { rolled, wanted, rules } = this;
    for (let i = 0; i < rolled.length; i++) rolled[i] = this.unrolled(dice.roll(this.names.length - i), i);
    this.bought = rules.traits_are === "rolled" ? wanted.length : Math.max(0, wanted.length - rules.free_traits);
    this.social = 0;
    for (const trait of wanted) this.social += rules.traits.get(trait)!.social;
    for (const trait of rolled) {
      if (wanted.includes(trait)) this.bought--;
      else this.social += rules.traits.get(trait)!.social;
    }
    this.skills = this.known;
    for (const traits of this.gifts) if (this.rolledAny(traits)) this.skills++;
  }

  /** The trait at `place` in the table, passing over the first `taken` that were rolled. */
  private unrolled(place: number, taken: number): string {
    const { names, rolled } = this;
    for (let i = 0, left = place; ; i++) {
      const earlier = rolled.indexOf(names[i]!);
      if ((earlier < 0 || earlier >= taken) && --left === 0) return names[i]!;
    }
  }

  private rolledAny(traits: readonly string[]): boolean {
    for (const trait of traits) if (this.rolled.includes(trait)) return true;
    return false;
  }
}
