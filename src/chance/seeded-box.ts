import seedrandom from "seedrandom";
import { type Dice, type DiceBox, MAX_STEPS, Unfinished } from "./dice.ts";
import { scramble, Stream } from "./stream.ts";

/** Dice whose rolls depend on the seed, the trial's number and their own name, and nothing else. */
export class SeededBox implements DiceBox {
  /** Steps spent in the current trial. */
  steps = 0;
  private counter = 0;
  private twist = 0;
  private readonly key: Int32Array;
  private readonly byName = new Map<string, Stream>();
  private readonly streams: Stream[] = [];

  constructor(seed: string) {
    // alea, because seedrandom's default generator gives "1" and "11" the same stream.
    const alea = seedrandom.alea(seed);
    this.key = Int32Array.from({ length: 6 }, () => alea.int32());
  }

  startTrial(trial: number): void {
    const { key, streams } = this;
    const mixed = scramble(trial ^ key[0]!, key[1]!);
    const counter = scramble(mixed, key[2]!);
    const twist = scramble(mixed ^ GAP, key[3]!);
    for (let i = 0; i < streams.length; i++) streams[i]!.restart(counter, twist);
    this.counter = counter;
    this.twist = twist;
    this.steps = 0;
  }

  dice(name: string): Dice {
    let stream = this.byName.get(name);
    if (!stream) {
      stream = new Stream(salt(name, this.key[4]!), salt(name, this.key[5]!));
      stream.restart(this.counter, this.twist);
      this.byName.set(name, stream);
      this.streams.push(stream);
    }
    return stream;
  }

  spend(steps: number, doing: string): void {
    this.steps += steps;
    if (this.steps >= MAX_STEPS) throw new Unfinished(doing);
  }
}

/** Keeps a trial's twist unrelated to its counter. */
const GAP = 0x5bd1e995;

function salt(name: string, keyWord: number): number {
  let word = keyWord;
  for (let i = 0; i < name.length; i++) word = scramble(word + name.charCodeAt(i), keyWord);
  return scramble(word, keyWord);
}
