// Keeping and dropping, by going through the faces in order and asking how many dice show each.
import { binomial, Chances, checkSize, COST, FAINTEST, type Odds, type Work } from "./odds.ts";
import { keptRange, type Pool } from "./pool.ts";

/** How kept dice add up to a result. */
export interface Reading<Value> {
  none: Value;
  /** `isLower` says that the face is below those so far, and not above them. */
  with(sofar: Value, face: number, dice: number, isLower: boolean): Value;
}

/** Dice that are alike. Only the proportions of `die`'s chances matter. */
export interface Handful {
  die: Odds;
  count: number;
}

/** Every face, in the order that they are dealt with. `later` is the chance of its handful's faces still to come. */
function facesInOrder(handfuls: readonly Handful[], highestFirst: boolean) {
  const faces = handfuls
    .flatMap(({ die }, handful) => die.values.map((face, i) => ({ face, handful, chance: die.chances[i]!, later: 0 })))
    .toSorted((a, b) => (highestFirst ? b.face - a.face : a.face - b.face));
  const later = handfuls.map(() => 0);
  for (const one of faces.toReversed()) {
    one.later = later[one.handful]!;
    later[one.handful]! += one.chance;
  }
  return faces;
}

export function* keptOdds<Value>(
  handfuls: readonly [Handful] | readonly [Handful, Handful],
  keep: Pool["keep"],
  reading: Reading<Value>,
): Work<Odds<Value>> {
  const [first, second = 0] = handfuls.map(({ count }) => count) as [number, number?];
  const dice = first + second;
  const range = keptRange(dice, keep);
  // From the end that is nearer the kept dice, as the rest then never need placing.
  const highestFirst = dice - range.from <= range.to;
  const [start, end] = highestFirst ? [dice - range.to, dice - range.from] : [range.from, range.to];
  const done = new Chances<Value>();
  let lost = 0;
  if (start === end) return { values: [reading.none], chances: [1], lost };

  // By the dice not yet placed: those of the first handful, plus `stride` times those of the second.
  const stride = first + 1;
  let open = new Map([[first + stride * second, new Chances<Value>([[reading.none, 1]])]]);
  for (const { face, handful, chance, later } of facesInOrder(handfuls, highestFirst)) {
    const next = new Map<number, Chances<Value>>();
    for (const [key, sofar] of open) {
      const left = [key % stride, Math.floor(key / stride)];
      const placed = dice - left[0]! - left[1]!;
      const showing = binomial(left[handful]!, chance, later);
      const enough = end - placed;
      if (showing.length > enough) showing[enough] = showing.subarray(enough).reduce((sum, p) => sum + p);
      yield 20 + showing.length;
      for (const [count, p] of showing.subarray(0, enough + 1).entries()) {
        if (p === 0) continue;
        const after = key - count * (handful === 0 ? 1 : stride);
        if (count < enough && !next.has(after)) next.set(after, new Chances());
        const into = count < enough ? next.get(after)! : done;
        const kept = Math.max(0, placed + count - Math.max(placed, start));
        for (const [value, before] of sofar) {
          if (before * p < FAINTEST) lost += before * p;
          else into.add(kept === 0 ? value : reading.with(value, face, kept, highestFirst), before * p);
        }
        yield 5 + sofar.size * (typeof reading.none === "number" ? COST.map : 5 * COST.map + (end - start) / 2);
      }
      checkSize([...next.values()].reduce((sum, { size }) => sum + size, 0));
      yield next.size;
    }
    open = next;
  }
  return done.odds(lost);
}
