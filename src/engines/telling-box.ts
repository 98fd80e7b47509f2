import type { Dice, Say, Witness } from "../chance/dice.ts";
import { SeededBox } from "../chance/seeded-box.ts";

export interface Line {
  /** In the game's words, a roll, or a change that a script made. */
  kind: "said" | "roll" | "change";
  text: string;
}

/** Of a very long trial, the start and the end are told. */
const FIRST_LINES = 2000;
const LAST_LINES = 200;
const MOST_FACES = 40;
/** More sides than this, and a model is placing something and not rolling a die. */
const MOST_SIDES_SHOWN = 1000;

const faceList = (faces: readonly number[]) =>
  faces.slice(0, MOST_FACES).join(", ") + (faces.length > MOST_FACES ? ` and ${faces.length - MOST_FACES} more` : "");

/** Rolls just as a run does, and keeps what is rolled and said. */
export class TellingBox extends SeededBox implements Witness {
  readonly witness = this;
  private first: Line[] = [];
  private last: Line[] = [];
  private skipped = 0;
  private stepsAside = 0;
  /** What the dice of formulas have shown since a place last told its roll. */
  private faces: number[] = [];

  readonly say: Say = (text) => this.add({ kind: "said", text });

  override startTrial(trial: number): void {
    super.startTrial(trial);
    [this.first, this.last, this.faces, this.skipped, this.stepsAside] = [[], [], [], 0, 0];
  }

  override dice(name: string): Dice {
    const stream = super.dice(name);
    const inFormula = / #\d+$/.test(name);
    const who = name.replace(/^.* #\d+ /, "").replace(/^model$/, "");
    const tell = (text: string) => this.add({ kind: "roll", text: who === "" ? text : `${who}: ${text}` });
    return {
      roll: (sides) => {
        const face = stream.roll(sides);
        if (inFormula) this.faces.push(face);
        else if (sides <= MOST_SIDES_SHOWN) tell(`d${sides} → ${face}`);
        return face;
      },
      chance(p) {
        const happened = stream.chance(p);
        if (!inFormula) tell(`chance(${Number((p * 100).toPrecision(4))}%) → ${happened ? "yes" : "no"}`);
        return happened;
      },
    };
  }

  rolled(what: string, result: string, byFaces: boolean): void {
    const faces = byFaces && this.faces.length > 1 ? ` (rolled ${faceList(this.faces)})` : "";
    this.faces = [];
    this.add({ kind: "roll", text: `${what} → ${result}${faces}` });
  }

  changed(text: string): void {
    this.add({ kind: "change", text });
  }

  aside(work: () => void): void {
    const { steps } = this;
    // What is said has a meter of its own, for the whole trial.
    this.steps = this.stepsAside;
    work();
    [this.stepsAside, this.steps] = [this.steps, steps];
  }

  lines(): Line[] {
    const last = this.last.slice(-LAST_LINES);
    const skipped = this.skipped - last.length;
    const gap: Line[] =
      skipped > 0 ? [{ kind: "said", text: `… ${skipped.toLocaleString("en-US")} lines are left out here …` }] : [];
    return [...this.first, ...gap, ...last];
  }

  private add(line: Line): void {
    if (this.first.length < FIRST_LINES) {
      this.first.push(line);
      return;
    }
    this.skipped++;
    if (this.last.push(line) > 2 * LAST_LINES) this.last = this.last.slice(-LAST_LINES);
  }
}
