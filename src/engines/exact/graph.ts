// The states of a trial, where each leads, and the chance that is waiting at each.
import { MAX_STATES, TooLarge } from "../../chance/odds.ts";
import type { Trail } from "./context.ts";
import { drain } from "./drain.ts";
import { grown } from "./grown.ts";
import { type Meter, STEPS } from "./meter.ts";
import type { Atom } from "./packing.ts";
import { Rows } from "./rows.ts";

/**
 * A state's kind is where in the rules it waits. Those below the start lead nowhere: an ending, a value of a series, too
 * rare to follow, and never finishing.
 */
export const [START, END, POINT, LOST, STUCK] = [0, -1, -2, -3, -4];

// Past these, what no chance is waiting at is forgotten, and worked out again if it is needed.
const MOST_KEPT = { states: 1.5 * MAX_STATES, atoms: 16_000_000, edges: 12_000_000 };
/** States whose chance is passed on between two looks at the meter. */
const MOST_AT_ONCE = 1000;
const SWEEPS_OF_A_DRAIN = 4;
const MOST_ATOMS = 48_000_000;

export class Graph {
  states = 0;
  edges = 0;
  private readonly rows = new Rows();
  readonly trails: (Trail | undefined)[] = [];
  private kinds = new Int32Array(8);
  private waiting = new Float64Array(8);
  /** A state's edges run from its `first`, up to its `last`. Both are -1 until they are known. */
  private first = new Int32Array(8);
  private last = new Int32Array(8);
  /** The latest edge into each state. */
  private latest = new Int32Array(8);
  private targets = new Int32Array(8);
  private chances = new Float64Array(8);
  private opened = 0;
  /** The states that lead somewhere, by edges that aren't known. */
  private unknown = 0;
  private isDrained = false;
  /** States with chance waiting: those to be played on, and those that lead nowhere. */
  private queue: number[] = [];
  private ended: number[] = [];
  private keptSize = 0;

  stateAt(kind: number, atoms: readonly Atom[]): number {
    const state = this.rows.numberOf(kind, atoms);
    if (state === this.states) this.addState(kind);
    return state;
  }

  private addState(kind: number): void {
    const state = this.states++;
    if (state === this.kinds.length) {
      this.kinds = grown(this.kinds);
      this.waiting = grown(this.waiting);
      this.first = grown(this.first);
      this.last = grown(this.last);
      this.latest = grown(this.latest);
    }
    this.kinds[state] = kind;
    this.first[state] = this.last[state] = this.latest[state] = -1;
    if (kind >= START) this.unknown++;
    this.trails.push(undefined);
    if (this.rows.size > MOST_ATOMS) throw new TooLarge("its lists and records make too many large states to hold");
  }

  kindOf(state: number): number {
    return this.kinds[state]!;
  }

  atomsOf(state: number): Atom[] {
    return this.rows.row(state);
  }

  isKnown(state: number): boolean {
    return this.first[state]! >= 0;
  }

  /** Edges that are added from now on belong to one state, until `close`. */
  open(): void {
    this.opened = this.edges;
  }

  addEdge(target: number, chance: number): void {
    const known = this.latest[target]!;
    if (known >= this.opened && known < this.edges && this.targets[known] === target) {
      this.chances[known]! += chance;
      return;
    }
    const edge = (this.latest[target] = this.edges++);
    if (edge === this.targets.length) {
      this.targets = grown(this.targets);
      this.chances = grown(this.chances);
    }
    this.targets[edge] = target;
    this.chances[edge] = chance;
    this.checkLive(this.edges - this.opened);
  }

  close(state: number): void {
    this.first[state] = this.opened;
    this.last[state] = this.edges;
    this.unknown--;
  }

  give(state: number, chance: number): void {
    if (chance === 0) return;
    if (this.waiting[state] === 0) (this.kinds[state]! < 0 ? this.ended : this.queue).push(state);
    this.waiting[state]! += chance;
  }

  nextWave(): number[] {
    const wave = this.queue;
    this.queue = [];
    return wave;
  }

  /** Moves the chance of a wave's states along their edges, from one place in it. Gives where it had to stop. */
  passOn(wave: readonly number[], from: number, meter: Meter): number {
    const { targets, chances, waiting, kinds, queue, ended } = this;
    const end = Math.min(wave.length, from + MOST_AT_ONCE);
    let at = from;
    let edges = 0;
    for (; at < end && this.isKnown(wave[at]!); at++) {
      const state = wave[at]!;
      const first = this.first[state]!;
      const last = this.last[state]!;
      const chance = this.take(state);
      for (let edge = first; edge < last; edge++) {
        const target = targets[edge]!;
        const more = chance * chances[edge]!;
        if (waiting[target] === 0 && more > 0) (kinds[target]! < 0 ? ended : queue).push(target);
        waiting[target]! += more;
      }
      edges += last - first;
      if (last <= MOST_KEPT.edges) continue;
      this.edges = first;
      this.first[state] = this.last[state] = -1;
      this.unknown++;
    }
    this.checkLive(queue.length + ended.length);
    meter.charge(STEPS.passing * (at - from) + STEPS.edge * edges);
    return at;
  }

  /** The first time that every state is known, moves all the chance in play as far as it can at once. */
  drainIfKnown(meter: Meter): void {
    if (this.unknown > 0 || this.isDrained || this.queue.length === 0) return;
    const { first, last, targets, chances, waiting, kinds, states } = this;
    meter.charge(SWEEPS_OF_A_DRAIN * (STEPS.passing * states + STEPS.edge * this.edges));
    drain({ first, last, targets, chances, waiting }, this.queue, states);
    [this.queue, this.ended, this.isDrained] = [[], [], true];
    for (let state = 0; state < states; state++)
      if (waiting[state] !== 0) (kinds[state]! < 0 ? this.ended : this.queue).push(state);
  }

  /** The chance that is still in play. */
  pending(): number {
    const { queue, waiting } = this;
    let total = 0;
    for (let i = 0; i < queue.length; i++) total += waiting[queue[i]!]!;
    return total;
  }

  /** Hands over the chance that has come to an end since it last did. */
  collect(receive: (kind: number, atoms: Atom[], chance: number) => void): void {
    for (const state of this.ended) receive(this.kinds[state]!, this.atomsOf(state), this.take(state));
    this.ended = [];
  }

  get isCrowded(): boolean {
    const { states, edges, rows } = this;
    return states > MOST_KEPT.states || rows.size > MOST_KEPT.atoms + this.keptSize || edges > 0.9 * MOST_KEPT.edges;
  }

  /** A graph of only the states in play. Call `collect` first. */
  thinned(): Graph {
    const thin = new Graph();
    for (const state of this.queue) {
      const moved = thin.stateAt(this.kinds[state]!, this.atomsOf(state));
      thin.trails[moved] = this.trails[state];
      thin.give(moved, this.waiting[state]!);
    }
    thin.keptSize = thin.rows.size;
    return thin;
  }

  /** Ends the chance that waits in loops with no way out, and says whether there was any. */
  endTrapped(): boolean {
    const free = this.withWayOut();
    const trapped = this.queue.filter((state) => !free[state]);
    this.queue = this.queue.filter((state) => free[state]);
    for (const state of trapped) this.give(this.stateAt(STUCK, []), this.take(state));
    return trapped.length > 0;
  }

  /** Marks the states that lead to an ending, or to a state whose edges aren't known. */
  private withWayOut(): Uint8Array {
    const { states, targets } = this;
    const free = new Uint8Array(states);
    const found: number[] = [];
    // The edges into each state, as linked lists.
    const into = new Int32Array(states).fill(-1);
    const [next, source] = [new Int32Array(this.edges), new Int32Array(this.edges)];
    for (let state = 0; state < states; state++) {
      if (!this.isKnown(state)) {
        if (this.kinds[state] !== LOST) free[(found[found.length] = state)] = 1;
        continue;
      }
      for (let edge = this.first[state]!; edge < this.last[state]!; edge++) {
        source[edge] = state;
        next[edge] = into[targets[edge]!]!;
        into[targets[edge]!] = edge;
      }
    }
    for (const state of found) {
      for (let edge = into[state]!; edge >= 0; edge = next[edge]!) {
        if (!free[source[edge]!]) found.push(source[edge]!);
        free[source[edge]!] = 1;
      }
    }
    return free;
  }

  private take(state: number): number {
    const chance = this.waiting[state]!;
    this.waiting[state] = 0;
    return chance;
  }

  private checkLive(count: number): void {
    if (count > MAX_STATES) throw new TooLarge("it can be in over a million states at once");
  }
}
