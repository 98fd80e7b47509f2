// Moves a trial's chance from state to state, wave after wave, until next to none is left in play.
import type { Odds, Work } from "../../chance/odds.ts";
import type { Branching } from "./branching.ts";
import { END, LOST, POINT, START } from "./graph.ts";
import { type Meter, STEPS } from "./meter.ts";
import { type Atom, unpack } from "./packing.ts";

/** What becomes of the chance that comes to an end. The same ending may be handed over several times. */
export interface Collector {
  ending(value: unknown, chance: number): void;
  point?(point: Atom[], chance: number): void;
  /** How little may be left in play, given what has been handed over. It is never above `enough`. */
  goal?(): number;
  enough: number;
  progress?(pending: number): void;
}

export type Remainder = Pick<Odds, "lost" | "stuck">;

const FIRST_LOOK_FOR_TRAPS = 16;

export function* enumerate(branching: Branching, meter: Meter, collector: Collector): Work<Remainder> {
  let { graph } = branching;
  let [lost, stuck] = [0, 0];
  const collect = () =>
    graph.collect((door, atoms, chance) => {
      meter.charge(STEPS.branch + STEPS.atom * atoms.length);
      if (door === END) collector.ending(unpack(atoms)[0], chance);
      else if (door === POINT) collector.point!(atoms, chance);
      else if (door === LOST) lost += chance;
      else stuck += chance;
    });
  meter.charge(STEPS.enumeration);
  graph.give(graph.stateAt(START, []), 1);

  for (let wave = 1, look = FIRST_LOOK_FOR_TRAPS, pendingThen = 1; ; wave++) {
    for (const state of graph.nextWave()) {
      if (!graph.isKnown(state)) yield* branching.expand(state);
      meter.charge(1 + STEPS.edge * graph.passOn(state));
      if (meter.isDue) yield 0;
    }
    const pending = graph.pending();
    collector.progress?.(pending);
    if (pending < collector.enough) {
      collect();
      if (pending < (collector.goal?.() ?? collector.enough)) {
        const doing = branching.stuckOn ?? "in a loop that has no way out";
        return { lost: lost + pending, stuck: stuck > 0 ? { chance: stuck, doing } : undefined };
      }
    }
    if (wave === look) {
      if (pending > pendingThen / 2) {
        meter.charge(graph.states + graph.edges);
        graph.endTrapped();
      }
      [look, pendingThen] = [2 * look, pending];
    }
    if (!graph.isCrowded) continue;
    collect();
    graph = branching.graph = graph.thinned();
    meter.charge(STEPS.state * graph.states);
  }
}
