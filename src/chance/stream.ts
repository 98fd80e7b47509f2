import type { Dice } from "./dice.ts";

const WORDS = 2 ** 32;
/** Up to here a word times the sides is exact in a double. */
const SMALL_DIE = 2 ** 21;
const GOLDEN = 0x9e3779b9 | 0;
// Multipliers found by the hash-prospector project (public domain).
const FIRST = 0x21f0aaad;
const SECOND = 0x735a2d97;

/** A one-to-one scramble of a 32-bit word, with `twist` choosing among 2^32 of them. */
export function scramble(word: number, twist: number): number {
  let x = Math.imul(word ^ (word >>> 16), FIRST);
  x = Math.imul((x ^ (x >>> 15)) + twist, SECOND);
  return x ^ (x >>> 15);
}

/**
 * The dice of one actor or purpose: a scrambled counter. Each trial sets the twist as well as
 * the counter, so two streams whose counters happen to overlap still roll differently.
 */
export class Stream implements Dice {
  private counter = 0;
  private twist = 0;
  private counterSalt = 0;
  private twistSalt = 0;

  constructor(counterSalt: number, twistSalt: number) {
    this.counterSalt = counterSalt;
    this.twistSalt = twistSalt;
  }

  restart(counter: number, twist: number): void {
    this.counter = counter ^ this.counterSalt;
    this.twist = twist ^ this.twistSalt;
  }

  word(): number {
    this.counter = (this.counter + GOLDEN) | 0;
    return scramble(this.counter, this.twist) >>> 0;
  }

  // Faces rise with the word, so a lucky d6 in one case is a lucky d8 in another.
  roll(sides: number): number {
    if (sides > SMALL_DIE) return this.rollHuge(sides);
    let word = this.word();
    // Lemire's method: the few words that would favour some faces are drawn again.
    if (Math.imul(word, sides) >>> 0 < sides) word = this.fairWord(word, sides);
    return (((word * sides) / WORDS) | 0) + 1;
  }

  chance(p: number): boolean {
    return this.word() < p * WORDS;
  }

  private fairWord(first: number, sides: number): number {
    let word = first;
    while (Math.imul(word, sides) >>> 0 < WORDS % sides) word = this.word();
    return word;
  }

  private rollHuge(sides: number): number {
    const wordsPerFace = Math.floor(WORDS / sides);
    for (;;) {
      const face = Math.floor(this.word() / wordsPerFace);
      if (face < sides) return face + 1;
    }
  }
}
