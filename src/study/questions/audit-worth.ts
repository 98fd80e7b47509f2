// What each item is worth in points, from a fit to the first round, which every build played however it did.
import { sum } from "simple-statistics";
import type { Item } from "../../model/budget.ts";
import { ALPHA, studentCutoff, Z95 } from "../../statistics/intervals.ts";
import { basisOf, dot, type Fit, fitTo, less, residual, type Vector } from "../../statistics/least-squares.ts";
import { countIn, pooledMean, type Runner } from "./audit-race.ts";

/** A price that is off by less than this share of itself is fair. */
export const FAIR_WITHIN = 0.1;

const MOST_LEVELS = 12;
/** Builds beyond the fit's own unknowns that it takes to show how badly a curve fits. */
const SPARE_BUILDS = 5;
const NOISE = 1e-9;

export interface Span {
  mean: number;
  low: number;
  high: number;
}

export interface Appraisal {
  /** What one more adds to the outcome, on average over the builds. Its interval is for luck alone. */
  gain: Span | null;
  /** In points, at the middling item's rate. Its interval allows for luck, and for items that don't simply add up. */
  worth: Span | null;
  verdict: "underpriced" | "overpriced" | "fair" | "undecided";
}

export interface Valuation {
  /** What a point adds to the outcome, when it is spent on the middling item. */
  rate: (Span & { item: string }) | null;
  /** Why figures or verdicts are missing. */
  note?: "too few builds" | "too few trials" | "not settled" | "points don't help" | "points do harm";
  /** In the order of the items. */
  appraisals: Appraisal[];
}

/** A sum of the builds' figures, each times its weight. */
interface Blend {
  weights: Vector;
  mean: number;
  /** How far each part of the round strayed from the mean. */
  strays: Vector;
}

/**
 * Besides a step for each item, the fit has a curve in what a build costs, so that points which pay ever less (or more)
 * aren't laid at any item's door. The curve is square to the cost itself, which leaves the average slope to the items.
 */
function designOf(runners: readonly Runner[], items: readonly Item[]): (Fit & { isCurved: boolean }) | undefined {
  const ones = runners.map(() => 1);
  const costs = runners.map(({ entrant }) => entrant.cost);
  const counts = items.map(({ name }) => runners.map(({ entrant }) => entrant.build.get(name) ?? 0));
  const fitWith = (curve: Vector[]) => fitTo([...counts, ones, ...basisOf([ones, costs, ...curve]).slice(2)]);

  const levels = [...new Set(costs)];
  const stepped =
    levels.length <= MOST_LEVELS && fitWith(levels.map((level) => costs.map((cost) => +(cost === level))));
  if (stepped) return { ...stepped, isCurved: true };
  const middle = sum(costs) / costs.length;
  const cubic = fitWith([2, 3].map((power) => costs.map((cost) => (cost - middle) ** power)));
  if (cubic && runners.length >= cubic.basis.length + SPARE_BUILDS) return { ...cubic, isCurved: true };
  const straight = fitWith([]);
  return straight && { ...straight, isCurved: false };
}

/** The middle one; of two, the lower. */
function middling<Value>(values: readonly Value[], of: (value: Value) => number): Value {
  return values.toSorted((a, b) => of(a) - of(b))[Math.ceil(values.length / 2) - 1]!;
}

/** If each span holds its value, this holds the middling one. */
function middlingSpan(spans: readonly Span[]): Span {
  const end = (key: keyof Span) => middling(spans, (span) => span[key])[key];
  return { mean: end("mean"), low: end("low"), high: end("high") };
}

function times({ mean, low, high }: Span, factor: number): Span {
  const ends = [low * factor + 0, high * factor + 0];
  return { mean: mean * factor + 0, low: Math.min(...ends), high: Math.max(...ends) };
}

/** The first round's figures, turned so that more is better, and what they leave in doubt. */
class Evidence {
  private readonly means: Vector;
  /** For each part of the round, how far each build strayed. It is weighted, as `given` keeps more in some parts. */
  private readonly strays: Vector[];
  /** As in Wilson's interval, a few imagined trials keep a rare event from looking certain. */
  private readonly imagined: Vector;
  /** The length of what the fit leaves unexplained, less luck's share. */
  private readonly misfit: number;
  private readonly noise: number;

  constructor(runners: readonly Runner[], fit: Fit, sign: number, isExact: boolean) {
    const parts = isExact ? 0 : runners[0]!.first.length;
    const means = runners.map(({ first }) => pooledMean(first));
    // Taking off a common level keeps rounding in proportion to the differences.
    this.means = means.map((mean) => sign * (mean - means[0]!));
    this.strays = Array.from({ length: parts }, (_, part) =>
      runners.map(({ first }, i) => {
        const { mean, count } = first[part]!;
        return (sign * (mean - means[i]!) * count) / countIn(first);
      }),
    );
    this.imagined = runners.map(({ first }) => {
      const range = Math.max(...first.map(({ max }) => max)) - Math.min(...first.map(({ min }) => min));
      return isExact ? 0 : (Z95 * Z95 * (range / countIn(first)) ** 2) / 2;
    });
    const unexplained = (figures: Vector) => sum(residual(figures, fit.basis).map((value) => value * value));
    this.noise = Math.max(...runners.map(({ doubt }, i) => doubt + NOISE * Math.abs(this.means[i]!)));
    const misfit = Math.sqrt(Math.max(0, unexplained(this.means) - this.variance(this.strays.map(unexplained))));
    this.misfit = misfit > this.noise * Math.sqrt(runners.length) ? misfit : 0;
  }

  blend(weights: Vector): Blend {
    return { weights, mean: dot(weights, this.means), strays: this.strays.map((part) => dot(weights, part)) };
  }

  /** Luck strays past it with probability `alpha`. `leaning` is the share of the misfit that may lean on this blend. */
  span({ weights, mean, strays }: Blend, alpha: number, leaning = 0): Span {
    const squared = weights.map((weight) => weight * weight);
    const length = Math.sqrt(sum(squared));
    const error = Math.sqrt(this.variance(strays.map((stray) => stray * stray)) + dot(squared, this.imagined));
    const luck = error === 0 ? 0 : studentCutoff(alpha, strays.length - 1) * error;
    const half = luck + leaning * length * this.misfit;
    const middle = Math.abs(mean) <= length * this.noise * Math.sqrt(weights.length) ? 0 : mean;
    return { mean: middle, low: middle - half, high: middle + half };
  }

  private variance(squares: number[]): number {
    return squares.length === 0 ? 0 : (sum(squares) * squares.length) / (squares.length - 1);
  }
}

function gapBetween(a: Blend, b: Blend): Blend {
  return { weights: less(a.weights, b.weights), mean: a.mean - b.mean, strays: less(a.strays, b.strays) };
}

function verdictOn(lead: Span, own: Span, rate: Span): Appraisal["verdict"] {
  // The last factor keeps an item that is off by exactly the margin from being flagged by rounding.
  const margin = FAIR_WITHIN * Math.max(0, rate.mean) * (1 + NOISE);
  if (lead.low > margin && own.low > 0) return "underpriced";
  if (lead.high < -margin) return "overpriced";
  return rate.low > 0 && lead.low >= -margin && lead.high <= margin ? "fair" : "undecided";
}

function worthOf(price: number, lead: Span, rate: Span): Span {
  const ends = [lead.low, lead.high].flatMap((end) => [end / rate.low, end / rate.high]);
  const worth = (share: number) => Number((price * (1 + share)).toFixed(10)) + 0;
  return { mean: worth(lead.mean / rate.mean), low: worth(Math.min(...ends)), high: worth(Math.max(...ends)) };
}

/** `runners` all have figures. With fair prices, any item is flagged with probability `alpha` at most. */
export function valuation(
  runners: readonly Runner[],
  items: readonly Item[],
  { sign, isExact, alpha }: { sign: number; isExact: boolean; alpha: number },
): Valuation {
  const none = (note: Valuation["note"]): Valuation => ({
    rate: null,
    note,
    appraisals: items.map(() => ({ gain: null, worth: null, verdict: "undecided" })),
  });
  const fit = runners.length > items.length ? designOf(runners, items) : undefined;
  if (!fit) return none("too few builds");
  if (!isExact && runners[0]!.first.length < 2) return none("too few trials");
  if (isExact && runners.some(({ first }) => first[0]!.unreliable)) return none("not settled");

  const evidence = new Evidence(runners, fit, sign, isExact);
  const perPoint = items.map(({ price }, i) => evidence.blend(fit.weights[i]!.map((weight) => weight / price)));
  const gains = perPoint.map((blend) => evidence.span(blend, ALPHA));
  const rate = middlingSpan(gains);
  // Misfit comes from pairs of items, so each item answers for its share of it.
  const leaning = Math.sqrt(2 / items.length);
  // A flag needs half of an item's comparisons to agree, and by Markov's inequality that is at most twice as likely as one.
  const strict = alpha / (2 * items.length);
  const note = rate.high < 0 ? "points do harm" : !fit.isCurved ? "too few builds" : undefined;

  const appraisals = items.map(({ price }, i): Appraisal => {
    const gaps = perPoint.map((other) => gapBetween(perPoint[i]!, other));
    // The lower of two middling items is the one that this leads by more.
    const lead = (level: number) =>
      times(middlingSpan(gaps.map((gap) => times(evidence.span(gap, level, leaning), -1))), -1);
    return {
      gain: times(gains[i]!, sign * price),
      worth: rate.low > 0 ? worthOf(price, lead(ALPHA), rate) : null,
      verdict: note ? "undecided" : verdictOn(lead(strict), evidence.span(perPoint[i]!, strict), rate),
    };
  });
  const item = items[middling([...items.keys()], (i) => gains[i]!.mean)]!.name;
  const said = note ?? (rate.low > 0 ? undefined : "points don't help");
  return { rate: { ...times(rate, sign), item }, ...(said && { note: said }), appraisals };
}
