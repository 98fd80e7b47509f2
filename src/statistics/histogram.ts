const MOST_BINS = 4096;

/** How often each value came up. Past 4,096 values it holds bins, and is the same in whatever order it was filled. */
export interface Histogram {
  /** A power of two, or 0 while every value has a row of its own. */
  width: number;
  /** By the value, or the bin's lower edge. `least` is the lowest value seen in it. */
  bins: Map<number, { count: number; least: number }>;
}

export const emptyHistogram = (): Histogram => ({ width: 0, bins: new Map() });

function lowerEdge(value: number, width: number): number {
  if (width === 0) return value;
  const rest = value % width;
  return value - rest - (rest < 0 ? width : 0);
}

/** Call `fit` after a run of these. */
export function addValue({ width, bins }: Histogram, value: number, count: number): void {
  const edge = lowerEdge(value, width);
  const bin = bins.get(edge);
  if (!bin) {
    bins.set(edge, { count, least: value });
    return;
  }
  bin.count += count;
  if (value < bin.least) bin.least = value;
}

function widen(histogram: Histogram, width: number): void {
  const { bins } = histogram;
  histogram.width = width;
  histogram.bins = new Map();
  for (const { count, least } of bins.values()) addValue(histogram, least, count);
}

/** Widens the bins to the smallest power of two at which they are few enough. */
export function fit(histogram: Histogram): void {
  if (histogram.bins.size <= MOST_BINS) return;
  if (histogram.width === 0) {
    // A width that 4,096 gaps reach is still too narrow, so the search can start just under it.
    const values = Float64Array.from(histogram.bins.keys()).toSorted();
    const gaps = values.subarray(1).map((value, i) => value - values[i]!);
    const tooNarrow = 2 ** Math.floor(Math.log2(gaps.toSorted().at(-MOST_BINS)!) - 1);
    widen(histogram, Math.max(tooNarrow, Number.MIN_VALUE));
  }
  while (histogram.bins.size > MOST_BINS) widen(histogram, histogram.width * 2);
}

export function mergeHistogram(total: Histogram, part: Histogram): void {
  if (part.width > total.width) widen(total, part.width);
  for (const { count, least } of part.bins.values()) addValue(total, least, count);
  fit(total);
}
