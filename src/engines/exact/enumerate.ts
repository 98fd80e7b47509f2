// Moves a trial's chance from state to state, wave after wave, until next to none is left in play.
import { FAINTEST, type Odds, type Work } from "../../chance/odds.ts";
import type { Explorer } from "./context.ts";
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
  /** Go on a little past the goal, in case that leaves nothing in play. An error there spoils the explorer for later use. */
  seeksEnd?: boolean;
}

export type Remainder = Pick<Odds, "lost" | "stuck">;

const FIRST_CHECK_FOR_TRAPS = 16;
const STEPS_SEEKING_END = 5000;

/** Moves the chance that waits at each state one roll on. False if the meter got past `limit` first. */
function* passWave(explorer: Explorer, meter: Meter, limit = Infinity): Work<boolean> {
  const { graph } = explorer;
  const wave = graph.nextWave();
  for (let at = 0; at < wave.length; at = graph.passOn(wave, at, meter)) {
    if (meter.spent > limit) return false;
    if (meter.isDue) yield 0;
    if (!graph.isKnown(wave[at]!)) yield* explorer.expand(wave[at]!);
  }
  return true;
}

/** Whether a few more steps end every trial, as with twenty sixes in a row. Nothing is collected on the way. */
function* endsSoon(explorer: Explorer, meter: Meter): Work<boolean> {
  const { graph } = explorer;
  const limit = meter.spent + STEPS_SEEKING_END;
  try {
    for (let pending = graph.pending(); pending > 0; pending = graph.pending()) {
      // Chance that dwindles to nothing would look like an end.
      if (pending < FAINTEST) return false;
      if (!(yield* passWave(explorer, meter, limit))) return false;
      meter.charge(STEPS.branch);
    }
    return true;
  } catch {
    // Any loop without end overflows something at last, which is no fault in its rules.
    return false;
  }
}

export function* enumerate(explorer: Explorer, meter: Meter, collector: Collector): Work<Remainder> {
  let { graph } = explorer;
  let [lost, stuck] = [0, 0];
  const collect = () =>
    graph.collect((kind, atoms, chance) => {
      meter.charge(STEPS.branch + STEPS.atom * atoms.length);
      if (kind === END) collector.ending(unpack(atoms)[0], chance);
      else if (kind === POINT) collector.point!(atoms, chance);
      else if (kind === LOST) lost += chance;
      else stuck += chance;
    });
  meter.charge(STEPS.enumeration);
  graph.give(graph.stateAt(START, []), 1);

  for (let wave = 1, nextCheck = FIRST_CHECK_FOR_TRAPS, pendingThen = 1; ; wave++) {
    yield* passWave(explorer, meter);
    graph.drainIfKnown(meter);
    const pending = graph.pending();
    collector.progress?.(pending);
    if (pending < collector.enough) {
      collect();
      if (pending < (collector.goal?.() ?? collector.enough)) {
        const ends = collector.seeksEnd && (yield* endsSoon(explorer, meter));
        if (ends) collect();
        const doing = explorer.stuckOn ?? "in a loop that has no way out";
        return { lost: lost + (ends ? 0 : pending), stuck: stuck > 0 ? { chance: stuck, doing } : undefined };
      }
    }
    if (wave === nextCheck) {
      if (pending > pendingThen / 2) {
        meter.charge(graph.states + graph.edges);
        graph.endTrapped();
      }
      [nextCheck, pendingThen] = [2 * nextCheck, pending];
    }
    if (!graph.isCrowded) continue;
    collect();
    graph = explorer.graph = graph.thinned();
    meter.charge(STEPS.state * graph.states);
  }
}
