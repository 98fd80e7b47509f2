// Dice for probe trials. Every roll is recorded, and may be given another face.
import { type Dice, type DiceBox, MAX_STEPS, Unfinished } from "../../chance/dice.ts";
import { SeededBox } from "../../chance/seeded-box.ts";
import type { Referee } from "../../chance/stream.ts";

/** One stream's rolls of one die. `chance(p)` counts as a die of two faces, of which 2 is the rarer result. */
export interface Site {
  readonly sides: number;
  readonly isChance: boolean;
  /** How often the trial numbered `serial` has rolled here. */
  times: number;
  serial: number;
}

export interface Roll {
  readonly site: Site;
  /** How often the trial had rolled at this site before. */
  readonly occurrence: number;
  /** The chance of the top face, on fair dice. */
  readonly top: number;
  face: number;
  isForced: boolean;
}

/** Is handed each roll as the fair dice made it, with its place in the trial, and may change it. */
export type Tilt = (roll: Roll, place: number) => void;

/** The chance, on fair dice, that this roll shows a face from `from` to `to`. */
export function fairChance({ site, top }: Roll, from: number, to = from): number {
  if (!site.isChance || from < to) return (to - from + 1) / site.sides;
  return from === 2 ? top : 1 - top;
}

export class TiltedBox implements DiceBox {
  /** Of the current trial. */
  rolls: Roll[] = [];
  steps = 0;
  mostSteps = MAX_STEPS;
  private tilt: Tilt | undefined;
  private serial = 0;
  private readonly fair: SeededBox;

  constructor(seed: string) {
    this.fair = new SeededBox(seed);
  }

  startTrial(trial: number, tilt: Tilt | undefined): void {
    this.fair.startTrial(trial);
    this.tilt = tilt;
    this.rolls = [];
    this.steps = 0;
    this.serial++;
  }

  /** These are streams like a run's own. V8 stops inlining rolls in any code that has met a second kind of dice. */
  dice(name: string): Dice {
    return this.fair.stream(name, this.referee());
  }

  spend(steps: number, doing: string): void {
    this.steps += steps;
    if (this.steps >= this.mostSteps) throw new Unfinished(doing);
  }

  private referee(): Referee {
    const sites = new Map<number, Site>();
    const coin: Site = { sides: 2, isChance: true, times: 0, serial: 0 };
    return {
      roll: (sides, face) => {
        if (sides === 1) return face;
        let site = sites.get(sides);
        if (!site) sites.set(sides, (site = { sides, isChance: false, times: 0, serial: 0 }));
        return this.record(site, face, 1 / sides);
      },
      chance: (p, happened) => {
        const rarer = p <= 0.5;
        if (p <= 0 || p >= 1) return happened;
        return (this.record(coin, happened === rarer ? 2 : 1, Math.min(p, 1 - p)) === 2) === rarer;
      },
    };
  }

  private record(site: Site, face: number, top: number): number {
    if (site.serial !== this.serial) {
      site.serial = this.serial;
      site.times = 0;
    }
    const roll = { site, occurrence: site.times++, top, face, isForced: false };
    this.tilt?.(roll, this.rolls.length);
    this.rolls.push(roll);
    // A forced face may be held as a fraction is, and V8 would then do the model's sums that way in every later run.
    return (roll.face | 0) === roll.face ? roll.face | 0 : roll.face;
  }
}
