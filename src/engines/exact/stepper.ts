// Explores a script by its step function. Each state waits at a roll, and each result of that roll is one step.
import { Unfinished } from "../../chance/dice.ts";
import { certain, type Odds, type Work } from "../../chance/odds.ts";
import { type ChanceSite, FINISHED, INLINE, type Roll, type StepFunction } from "../../chance/solver.ts";
import type { Explorer, SolverContext, Trail } from "./context.ts";
import type { CountedDeck } from "./counted-deck.ts";
import { END, Graph, LOST, POINT, START, STUCK } from "./graph.ts";
import { PAUSE, STEPS } from "./meter.ts";
import { type Atom, copyOf, isFlat, pack, packOne, unpack } from "./packing.ts";
import { diceWork, oddsOf, Place } from "./places.ts";
import { Replayer } from "./replayer.ts";

const places = new WeakMap<ChanceSite, Place>();
const placesWithDecks = new WeakMap<ChanceSite, Place>();
const AS_A_CALL = certain(INLINE);

/** A result that comes with what is left of the decks. No script's record has a field in such a slot. */
const hasDrawn = (value: unknown): value is { result: unknown; decks: Atom[] } =>
  typeof value === "object" && "decks" in value!;
export const resultIn = (value: unknown) => (hasDrawn(value) ? value.result : value);

export const stockOf = ([deck]: readonly unknown[]) => (deck as { cards: CountedDeck<unknown> }).cards;
export const rollAt = (site: ChanceSite, inputs: readonly unknown[]) =>
  site.kind === "card" ? stockOf(inputs).roll : site.roll;
export const callOf = ([play, ...inputs]: readonly unknown[]) => (play as (...given: unknown[]) => unknown)(...inputs);

function placeIn(known: typeof places, context: SolverContext, site: ChanceSite): Place {
  return known.get(site) ?? known.set(site, new Place(context)).get(site)!;
}

/** What a site's roll can give. Nothing for an opaque one that uses a deck. */
export function oddsAt(context: SolverContext, steps: StepFunction, site: ChanceSite, inputs: unknown[]) {
  const { kind, entry } = site;
  if (kind === "card") return stockOf(inputs).odds();
  const place = placeIn(places, context, site);
  if (kind === "opaque") return place.merged(inputs, () => new Replayer(context, () => callOf(inputs), false));
  if (kind !== "merged") return place.oddsFor(inputs, () => diceWork(site, inputs, context.rarest));
  const explore = () => new Stepper(context, steps, { site: entry!, state: [0, 0, ...inputs] });
  return (context.merges && place.merged(inputs, explore)) || AS_A_CALL;
}

/** Likewise for any site. `restored` sets the decks as they are in the state, and gives the rest of it. */
export function oddsIn(
  context: SolverContext,
  steps: StepFunction,
  site: ChanceSite,
  restored: () => readonly unknown[],
): Odds<unknown> {
  const inputs = site.inputsOf(restored());
  // A table's cell that draws a card is worked out along with what it leaves of the decks.
  const drawing = () => (restored(), { result: callOf(inputs), decks: context.withDecks([]) });
  const work = () => oddsOf(context, new Replayer(context, drawing, true));
  return (
    oddsAt(context, steps, site, inputs) ??
    placeIn(placesWithDecks, context, site).oddsFor((restored(), context.withDecks(inputs)), work)
  );
}

/** What the step function goes on with, after one of the values of `oddsIn`. The decks are changed to match. */
export function resultOf(context: SolverContext, site: ChanceSite, live: readonly unknown[], value: unknown): unknown {
  if (site.kind === "card") return stockOf(site.inputsOf(live)).take(value as number);
  if (hasDrawn(value)) context.restoreDecks(value.decks);
  return copyOf(resultIn(value));
}

/** A state whose edges are being found. */
interface Expansion {
  at: number;
  saved: readonly Atom[];
  roll: Roll | undefined;
  before: Trail | undefined;
  odds: Odds<unknown> | undefined;
  /** The place among the roll's results of the last that was followed. */
  way: number;
}

function trailOf({ before, roll, odds, way }: Expansion): Trail | undefined {
  return way >= 0 && odds!.values.length > 1 ? { before, roll: roll!, value: resultIn(odds!.values[way]) } : before;
}

export class Stepper implements Explorer {
  graph = new Graph();
  stuckOn: string | undefined;
  points: Atom[][] = [];
  readonly hasDecks: boolean;
  private readonly context: SolverContext;
  private readonly steps: StepFunction;
  private readonly start: { site: number; state: readonly unknown[] };
  /** For a whole trial: what it came to, once it has finished. */
  private readonly ending: (() => unknown) | undefined;

  constructor(context: SolverContext, steps: StepFunction, start: Stepper["start"], ending?: () => unknown) {
    this.context = context;
    this.steps = steps;
    this.start = start;
    this.ending = ending;
    this.hasDecks = ending !== undefined;
  }

  *expand(state: number): Work<void> {
    const expansion = this.begin(state);
    while (!this.proceed(expansion)) yield 0;
    this.graph.close(state);
  }

  private begin(state: number): Expansion {
    const { graph, context } = this;
    const at = graph.kindOf(state);
    const saved = graph.atomsOf(state);
    const site = this.steps.sites[at];
    const roll = site?.kind === "card" ? rollAt(site, site.inputsOf(unpack(this.restored(saved)))) : site?.roll;
    if (site) context.visits.set(site, (context.visits.get(site) ?? 0) + 1);
    graph.open();
    return { at, saved, roll, before: graph.trails[state], odds: undefined, way: -1 };
  }

  /** Goes on until a pause is due, and says whether the state has all its edges. */
  private proceed(expansion: Expansion): boolean {
    const { context, start } = this;
    const { playing, steps } = context;
    context.playing = this;
    try {
      if (expansion.at !== START) return this.followEach(expansion);
      this.follow(start.site, start.state, undefined, 1, expansion);
      return true;
    } catch (error) {
      if (error === PAUSE) return false;
      context.trails.push(trailOf(expansion));
      throw error;
    } finally {
      context.playing = playing;
      context.steps = steps;
    }
  }

  private followEach(expansion: Expansion): boolean {
    const { context } = this;
    const { at, saved } = expansion;
    const site = this.steps.sites[at]!;
    const { values, chances } = (expansion.odds ??= this.oddsFor(at, saved));
    const flat = isFlat(saved) && context.withDecks(saved) === saved;
    for (let way = expansion.way + 1; way < values.length; way++) {
      if (context.meter.isDue) return false;
      const live = flat ? saved : unpack(this.restored(saved));
      expansion.way = way;
      this.follow(at, live, resultOf(context, site, live, values[way]), chances[way]!, expansion);
    }
    return true;
  }

  private restored(saved: readonly Atom[]): readonly Atom[] {
    return this.hasDecks ? this.context.restoreDecks(saved) : saved;
  }

  private oddsFor(at: number, saved: readonly Atom[]): Odds<unknown> {
    const { context, steps } = this;
    const site = steps.sites[at]!;
    const restored = () => unpack(this.restored(saved));
    const odds = site.choice ? certain(context.policy!(at, restored())) : oddsIn(context, steps, site, restored);
    this.stuckOn ??= odds.stuck?.doing;
    if (odds.lost > 0) this.addEdge(LOST, [], odds.lost);
    if (odds.stuck) this.addEdge(STUCK, [], odds.stuck.chance);
    return odds;
  }

  /** Takes one step, and adds the edge to where it gets. */
  private follow(from: number, live: readonly unknown[], value: unknown, chance: number, expansion: Expansion): void {
    const { context, steps, graph } = this;
    context.steps = 0;
    if (this.points.length > 0) this.points = [];
    try {
      const next = steps.step(from, live, value);
      if (next === FINISHED) return this.finish(chance);
      this.addPoints(chance);
      const known = graph.states;
      const atoms = pack(steps.state);
      if (this.addEdge(next, this.hasDecks ? context.withDecks(atoms) : atoms, chance) === known)
        graph.trails[known] = trailOf(expansion);
    } catch (error) {
      if (!(error instanceof Unfinished)) throw error;
      this.stuckOn ??= error.message;
      this.addEdge(STUCK, [], chance);
    }
  }

  private finish(chance: number): void {
    const atoms = packOne(this.ending ? this.ending() : this.steps.state[0]);
    this.addPoints(chance);
    this.addEdge(END, atoms, chance);
  }

  private addPoints(chance: number): void {
    for (const point of this.points) this.addEdge(POINT, point, chance);
  }

  private addEdge(kind: number, atoms: readonly Atom[], chance: number): number {
    const { graph } = this;
    const known = graph.states;
    const state = graph.stateAt(kind, atoms);
    graph.addEdge(state, chance);
    this.context.meter.charge(STEPS.step + STEPS.atom * atoms.length + (state === known ? STEPS.state : 0));
    return state;
  }
}
