// Plays one state down every branch, as far as the next checkpoint or the end.
import { Unfinished } from "../../chance/dice.ts";
import { Halt, type Odds, TooLarge, type Work } from "../../chance/odds.ts";
import { SeededBox } from "../../chance/seeded-box.ts";
import type { Roll } from "../../chance/solver.ts";
import { END, Graph, LOST, POINT, START, STUCK } from "./graph.ts";
import { type Meter, PAUSE, STEPS } from "./meter.ts";
import { type Atom, pack } from "./packing.ts";
import { type Door, type Jump, Route, type Trail } from "./route.ts";

/** What every enumeration of one case shares. */
export interface Bench {
  readonly meter: Meter;
  /** Open-ended things are followed until they are this unlikely. */
  readonly rarest: number;
  /** Whose branch is being played, and the steps that it has taken since its state. */
  playing: Branching | undefined;
  steps: number;
  /** After an error: the rolls that led to it, from the innermost enumeration outwards. */
  readonly trails: (Trail | undefined)[];
}

/** A stretch as every branch that shares its beginning knows it. */
export interface Doors {
  serial: number;
  bySite: (Door | undefined)[];
}

/** Unwinds a branch that has been dealt with. */
export const DONE = new Halt();

/** A short run of choices is always followed, however unlikely, so that what is finite comes out whole. */
const SHORT_RUN = 24;
const BRANCHES_BEFORE_PROBING = 500;
const PROBES = 9;
const MOST_STEPS_ASSUMED = 100;

export class Branching {
  graph = new Graph();
  readonly route = new Route();
  /** The values of series that this branch has set. */
  points: Atom[][] = [];
  /** What the first branch that never finished was doing. */
  stuckOn: string | undefined;
  /** The branch got to a checkpoint, so what its rules go on to give means nothing. */
  isHalted = false;
  readonly outer: Branching | undefined;
  private readonly bench: Bench;
  private readonly play: () => unknown;
  private trail: Trail | undefined;
  private serial = 0;
  private branches = 0;

  constructor(bench: Bench, play: () => unknown) {
    this.bench = bench;
    this.play = play;
    this.outer = bench.playing;
  }

  /** Finds a state's edges. */
  *expand(state: number): Work<void> {
    const { graph, route, bench } = this;
    const door = graph.doors[state]!;
    const before = bench.meter.spent;
    route.from(door, door === START ? undefined : graph.atomsOf(state));
    this.trail = graph.trails[state];
    this.branches = 0;
    graph.open();
    let probed = false;
    do {
      while (bench.meter.isDue || !this.attempt()) yield 0;
      if (!probed && this.branches >= BRANCHES_BEFORE_PROBING) {
        probed = true;
        yield* this.probe((bench.meter.spent - before) / this.branches);
      }
    } while (route.advance());
    graph.close(state);
  }

  choose(roll: Roll | number | undefined, odds: Odds<unknown> | undefined, ways: number): unknown {
    const { route, bench } = this;
    const { chance } = route;
    if (route.choices > SHORT_RUN && chance < bench.rarest) return this.abandon(LOST, chance);
    if (odds?.lost) this.addEdge(LOST, [], chance * odds.lost);
    if (odds?.stuck) {
      this.stuckOn ??= odds.stuck.doing;
      this.addEdge(STUCK, [], chance * odds.stuck.chance);
    }
    return ways === 0 ? this.abandon(LOST, 0) : route.fork(roll, odds, ways);
  }

  newDoors(): Doors {
    return { serial: ++this.serial, bySite: [] };
  }

  /** Whether the branch ends at a checkpoint among these. With no choice behind it, there is nothing to merge. */
  stopsAt(doors: Doors): boolean {
    const { route } = this;
    return !route.isReplaying && (route.choices > 0 || doors.serial < (route.start?.door.stretch ?? 0));
  }

  /** Ends the branch at a checkpoint. If that is where it began, the next can start in place, with the jump that this gives. */
  arrive(doors: Doors, site: number, atoms: readonly Atom[]): Jump | undefined {
    const { route, graph, bench } = this;
    if (!route.dice) {
      const door = (doors.bySite[site] ??= this.doorHere(doors));
      const known = graph.states;
      const state = this.end(door, atoms);
      if (state === known) graph.trails[state] = route.trailAfter(this.trail);
      const goesOn = door === route.start?.door && !bench.meter.isDue && this.branches !== BRANCHES_BEFORE_PROBING;
      if (goesOn && route.advance()) {
        this.branches++;
        route.rewind(true);
        return route.start;
      }
    }
    this.isHalted = true;
    return undefined;
  }

  private doorHere({ serial: stretch }: Doors): Door {
    const moves = this.route.everyMove();
    this.bench.meter.charge(STEPS.state + moves.length);
    return { serial: ++this.serial, stretch, moves };
  }

  /** Plays the route's branch. False if it was put down for a pause, and has to be played again. */
  private attempt(): boolean {
    const { bench, route } = this;
    const { steps } = bench;
    bench.playing = this;
    bench.steps = 0;
    this.isHalted = false;
    if (this.points.length > 0) this.points = [];
    route.rewind(false);
    try {
      const value = this.play();
      if (route.isReplaying) throw new TooLarge("the same rolls don't always make it play the same way");
      if (!this.isHalted) this.end(END, pack([value]));
    } catch (error) {
      bench.meter.charge(STEPS.unwinding);
      if (error === PAUSE) return false;
      if (error instanceof Unfinished) {
        this.stuckOn ??= error.message;
        this.addEdge(STUCK, [], route.chance);
      } else if (error !== DONE) {
        bench.trails.push(route.trailAfter(this.trail));
        throw error;
      }
    } finally {
      bench.playing = this.outer;
      bench.steps = steps;
    }
    this.branches++;
    return true;
  }

  private end(door: Door, atoms: readonly Atom[]): number {
    const { chance } = this.route;
    for (const point of this.points) this.addEdge(POINT, point, chance);
    return this.addEdge(door, atoms, chance);
  }

  private addEdge(door: Door, atoms: readonly Atom[], chance: number): number {
    const { graph } = this;
    if (this.route.dice) return -1;
    const known = graph.states;
    const state = graph.stateAt(door, atoms);
    graph.addEdge(state, chance);
    this.bench.meter.charge(STEPS.branch + STEPS.atom * atoms.length + (state === known ? STEPS.state : 0));
    return state;
  }

  private abandon(door: Door, chance: number): never {
    if (chance > 0) this.addEdge(door, [], chance);
    throw DONE;
  }

  /** Plays a few branches at random. If the usual one has a chance of 1 in N, there are about N or more to play. */
  private *probe(stepsEach: number): Work<void> {
    const { route, bench } = this;
    const { forks } = route;
    const box = new SeededBox("probe");
    const chances: number[] = [];
    box.startTrial(0);
    route.dice = box.dice("probe");
    while (chances.length < PROBES) {
      route.forks = [];
      while (!this.attempt()) yield 0;
      chances.push(route.chance);
    }
    [route.forks, route.dice] = [forks, undefined];
    const usual = chances.toSorted((a, b) => a - b)[PROBES >> 1]!;
    // Distributions that were worked out on the way won't be again, so the first branches may have been the dearest.
    if (Math.min(stepsEach, MOST_STEPS_ASSUMED) / usual < bench.meter.budget) return;
    throw new TooLarge("its rolls can fall in more ways than some minutes' work could follow");
  }
}
