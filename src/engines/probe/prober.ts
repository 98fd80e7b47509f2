// Plays one case's probe trials, and counts their cost.
import type { Dice } from "../../chance/dice.ts";
import { SeededBox } from "../../chance/seeded-box.ts";
import type { Stream } from "../../chance/stream.ts";
import { type Playable, read, readyCase } from "../../model/ready-case.ts";
import { outcomeReader } from "../one-trial.ts";
import type { SeededCase } from "../job.ts";
import { type Roll, type Tilt, TiltedBox } from "./tilted-box.ts";

/** What starting a trial and reading its outcomes cost, in rolls. */
const COST_OF_A_TRIAL = 8;

export interface Probe {
  trial: number;
  rolls: readonly Roll[];
  /** In the case's order. There are none if the trial failed or ran too long. */
  outcomes: readonly unknown[];
  meetsGiven: boolean;
}

export class Prober {
  /** Rolls and steps so far. Budgets are in these and never in time, so that a result repeats. */
  cost = 0;
  /** For the search's own choices. */
  readonly dice: Stream;
  readonly box: TiltedBox;
  private trials = 0;
  private readonly given: Playable["given"];
  private readonly reader: ReturnType<typeof outcomeReader>;
  private readonly modelDice: Dice;

  constructor({ model, settings, additions, seed }: SeededCase) {
    this.box = new TiltedBox(`${seed} / probes`);
    const playable = readyCase(model, settings, additions, this.box).start();
    this.given = playable.given;
    this.reader = outcomeReader(playable);
    this.modelDice = this.box.dice("model");
    const own = new SeededBox(seed);
    own.startTrial(0);
    this.dice = own.stream("probe search");
  }

  /** On fresh dice, unless `trial` is that of an earlier probe. */
  play(tilt?: Tilt, trial = this.trials++): Probe {
    const { box, reader, given } = this;
    box.startTrial(trial, tilt);
    try {
      reader.play(this.modelDice);
      const outcomes = reader.outcomes();
      return { trial, rolls: box.rolls, outcomes, meetsGiven: !given || !!read(given, outcomes) };
    } catch {
      // Rules may fail on rolls that no run will ever meet, and that must not fail a run.
      return { trial, rolls: box.rolls, outcomes: [], meetsGiven: false };
    } finally {
      this.cost += COST_OF_A_TRIAL + Math.max(box.rolls.length, box.steps);
    }
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.dice.roll(items.length) - 1]!;
  }
}
