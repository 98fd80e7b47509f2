// A duel's rounds, from the free shots until someone is down.
import type { DiceBox, Say } from "../../chance/dice.ts";
import { counted } from "../../words/lists.ts";
import type { DuelState } from "./duel-events.ts";
import type { DuelRules } from "./duel-rules.ts";
import { Fighter } from "./fighter.ts";

export class Gunfight {
  readonly state: DuelState;
  private readonly rules: DuelRules;
  private readonly box: DiceBox;
  private readonly say: Say | undefined;
  private readonly onRound;
  private readonly onRoundEnd;

  constructor(rules: DuelRules, box: DiceBox) {
    const progress = { round: 0, distance: 0 };
    const [a, b] = [new Fighter("a", rules, progress, box), new Fighter("b", rules, progress, box)];
    this.state = Object.assign(progress, { a, b });
    this.rules = rules;
    this.box = box;
    this.say = box.say;
    this.onRound = box.when?.("round", this.state);
    this.onRoundEnd = box.when?.("round_end");
  }

  squareUp(): void {
    const { state } = this;
    state.a.squareUp();
    state.b.squareUp();
    state.round = 0;
    state.distance = this.rules.range;
  }

  fight(): void {
    const { state, rules, say } = this;
    const { a, b } = state;
    say?.(`A (${rules.a.gun}, ${a.hp} hp) faces B (${rules.b.gun}, ${b.hp} hp) at ${counted(rules.range, "yard")}.`);
    a.jumpTheGun(b, state.distance);
    b.jumpTheGun(a, state.distance);
    do {
      state.round++;
      say?.(`Round ${state.round}`);
      this.onRound?.({});
      // A free shot may have left nothing of the first round but its bleeding.
      if (!a.down && !b.down) this.exchange(a, b);
      a.bleed();
      b.bleed();
      this.onRoundEnd?.({});
    } while (!a.down && !b.down && state.round < rules.max_rounds);
  }

  private exchange(a: Fighter, b: Fighter): void {
    const { round, distance } = this.state;
    a.startRound(round, distance, b);
    b.startRound(round, distance, a);
    const lead = this.initiative(a, b);
    if (lead === 0) return this.actAtOnce(a, b);
    const first = lead > 0 ? a : b;
    const second = lead > 0 ? b : a;
    this.turn(first, second);
    this.turn(second, first);
  }

  /** Above 0 if a acts first, below if b does, and 0 if they act at once. */
  private initiative(a: Fighter, b: Fighter): number {
    let aRoll = a.initiative(b);
    let bRoll = b.initiative(a);
    for (;;) {
      if (a.late !== b.late) {
        this.say?.(`${a.late ? "A" : "B"} is still getting up from his dive, and acts second whatever he rolls.`);
        return a.late ? -1 : 1;
      }
      if (aRoll < bRoll && a.triesLuck("initiative")) aRoll = a.initiative(b, true);
      else if (bRoll < aRoll && b.triesLuck("initiative")) bRoll = b.initiative(a, true);
      else if (aRoll !== bRoll || this.rules.initiative_ties === "both-act") return aRoll - bRoll;
      else {
        this.box.spend(1, "rolling initiative");
        this.say?.("It is a tie, and they roll again.");
        aRoll = a.initiative(b);
        bRoll = b.initiative(a);
      }
    }
  }

  /** Neither sees what the other does: wounds are bound before any new one, and shock is as it was. */
  private actAtOnce(a: Fighter, b: Fighter): void {
    const { state } = this;
    this.say?.("It is a tie, so they act at once.");
    const aActs = a.startTurn(b);
    const bActs = b.startTurn(a);
    const bShock = b.shock;
    const aCloses = aActs ? a.act(b, state.distance, a.shock) : 0;
    const bCloses = bActs ? b.act(a, state.distance, bShock) : 0;
    this.close(aCloses + bCloses);
  }

  private turn(own: Fighter, foe: Fighter): void {
    if (!own.down && own.startTurn(foe)) this.close(own.act(foe, this.state.distance, own.shock));
  }

  private close(yards: number): void {
    if (yards === 0) return;
    const { state } = this;
    state.distance = Math.max(0, state.distance - yards);
    this.say?.(`They are now ${counted(state.distance, "yard")} apart.`);
  }
}
