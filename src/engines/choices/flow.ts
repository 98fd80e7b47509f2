// How often a game comes to each state under a policy. For an ending, that is its chance.
import type { Work } from "../../chance/odds.ts";
import { type Meter, STEPS } from "../exact/meter.ts";
import { type Components, EVENLY, type Policy } from "./components.ts";
import { Cycle } from "./cycle.ts";
import { type GameGraph, START, STUCK } from "./game-graph.ts";

/** The share of what enters a cycle that may be sent the wrong way. */
const SLACK = 1e-15;

export class Flow {
  private readonly visits: Float64Array;
  /** By state of a cycle: its number there, from 1, once the game has come to it. */
  private readonly numbers: Int32Array;
  private readonly cycle = new Cycle();
  private readonly graph: GameGraph;
  private readonly components: Components;
  private readonly policy: Policy;
  private readonly slack: number;
  /** The edges of the state that was last looked at, and the share of its chance that each of its moves has. */
  private from = 0;
  private to = 0;
  private each = 1;

  constructor(graph: GameGraph, components: Components, policy: Policy, slack = SLACK) {
    [this.graph, this.components, this.policy, this.slack] = [graph, components, policy, slack];
    this.visits = new Float64Array(components.of.length);
    this.numbers = new Int32Array(components.of.length);
  }

  /** By state. */
  *run(meter: Meter): Work<Float64Array> {
    const { components, visits, cycle } = this;
    const { starts, order } = components;
    visits[START] = 1;
    for (let component = components.count - 1; component >= 0; component--) {
      const state = order[starts[component]!]!;
      const isMet = visits[state]! > 0 || starts[component + 1]! > starts[component]! + 1;
      const states = isMet ? components.cycleAt(component) : undefined;
      if (states) {
        this.enter(states);
        for (let isDrained = false; !isDrained;) {
          isDrained = cycle.sweep(SLACK, this.slack);
          meter.charge(cycle.size * (STEPS.passing + STEPS.edge));
          if (meter.isDue) yield 0;
        }
        visits[STUCK]! += cycle.leave(visits);
      } else if (isMet) this.passOn(state);
      meter.charge(STEPS.passing);
      if (meter.isDue) yield 0;
    }
    return visits;
  }

  private findEdges(state: number): void {
    const { firstMove, firstEdge, choosers } = this.graph;
    const option = choosers[state]! < 0 ? EVENLY : this.policy(state);
    const first = firstMove[state]! + Math.max(0, option);
    const end = option === EVENLY ? firstMove[state + 1]! : first + 1;
    this.from = firstEdge[first]!;
    this.to = firstEdge[end]!;
    this.each = 1 / (end - first);
  }

  private passOn(state: number): void {
    const { visits } = this;
    const { targets, chances } = this.graph;
    this.findEdges(state);
    const each = visits[state]! * this.each;
    for (let edge = this.from; edge < this.to; edge++) visits[targets[edge]!]! += each * chances[edge]!;
  }

  /** Copies the states of a cycle that the game comes to, with the edges that the policy takes. */
  private enter(states: Int32Array): void {
    const { visits, numbers, cycle } = this;
    const { targets, chances } = this.graph;
    const { of } = this.components;
    const component = of[states[0]!];
    cycle.clear(states.length);
    for (let i = states.length - 1; i >= 0; i--) {
      const state = states[i]!;
      if (visits[state]! > 0) numbers[state] = cycle.add(state, visits[state]!);
    }
    for (let i = 0; i < cycle.size; i++) {
      this.findEdges(cycle.states[i]!);
      for (let edge = this.from; edge < this.to; edge++) {
        const target = targets[edge]!;
        const chance = this.each * chances[edge]!;
        if (of[target] !== component) cycle.addExit(i, target, chance);
        else cycle.addEdge((numbers[target] ||= cycle.add(target, 0)) - 1, chance);
      }
      cycle.close(i);
    }
    for (let i = states.length - 1; i >= 0; i--) if (numbers[states[i]!] !== 0) cycle.queue(numbers[states[i]!]! - 1);
    cycle.ready();
  }
}
