/** How many values there were, their mean, and the sum of their squared gaps from it. */
export interface Moments {
  count: number;
  mean: number;
  squares: number;
}

export const noMoments = (): Moments => ({ count: 0, mean: 0, squares: 0 });

/** Numbers that `Sums.flush` writes, and `absorb` reads. */
export const MOMENTS_LENGTH = 3;

/** One batch's values, summed as gaps from the first: raw sums of squares fail on `1e9 + d6`. */
export class Sums {
  private count = 0;
  private origin = NaN;
  private sum = NaN;
  private squares = NaN;

  add(value: number, times: number): void {
    if (this.count === 0) {
      this.origin = value;
      this.sum = this.squares = 0;
    }
    const gap = value - this.origin;
    this.count += times;
    this.sum += gap * times;
    this.squares += gap * gap * times;
  }

  /** Appends the moments to `packed`, and starts afresh. */
  flush(packed: number[]): void {
    const { count, origin, sum, squares } = this;
    if (count === 0) packed.push(0, 0, 0);
    else packed.push(count, origin + sum / count, Math.max(0, squares - (sum * sum) / count));
    this.count = 0;
  }
}

/** Adds the moments at `packed[at]`, by Chan's formula. Rounding depends on the order, so keep to batch order. */
export function absorb(total: Moments, packed: readonly number[], at: number): void {
  const count = packed[at]!;
  if (count === 0) return;
  const gap = packed[at + 1]! - total.mean;
  const share = count / (total.count + count);
  total.squares += packed[at + 2]! + gap * gap * total.count * share;
  total.mean += gap * share;
  total.count += count;
}
