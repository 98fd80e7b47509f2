import type { Dice } from "./dice.ts";

const WORDS = 2 ** 32;
/** Up to here half a word times the sides fits in 31 bits. */
export const SMALL_DIE = 2 ** 15;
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

/** `scramble` as code, which changes the variable `word`. */
export function scrambleSource(word: string, twist: string): string {
  return `${word} = Math.imul(${word} ^ (${word} >>> 16), ${FIRST});
    ${word} = Math.imul((${word} ^ (${word} >>> 15)) + ${twist}, ${SECOND});
    ${word} ^= ${word} >>> 15;`;
}

/** `Stream.word` as code, on local variables. Where `mask` is 0 the counter stays as it was. */
export function wordSource(word: string, counter: string, twist: string, mask: string | undefined): string {
  return `let ${word} = (${counter} + ${GOLDEN}) | 0;
    ${counter} = ${mask === undefined ? word : `(${counter} + (${GOLDEN} & ${mask})) | 0`};
    ${scrambleSource(word, twist)}`;
}

/** Where every stream starts from in the current trial. `serial` changes whenever a trial starts. */
export interface TrialStart {
  serial: number;
  counter: number;
  twist: number;
}

/**
 * The dice of one actor or purpose: a scrambled counter. Each trial sets the twist as well as
 * the counter, so two streams whose counters happen to overlap still roll differently.
 */
export class Stream implements Dice {
  private serial = -1;
  private counter = 0;
  private twist = 0;
  private readonly start: TrialStart;
  readonly counterSalt: number = 0;
  readonly twistSalt: number = 0;

  constructor(start: TrialStart, counterSalt: number, twistSalt: number) {
    this.start = start;
    this.counterSalt = counterSalt;
    this.twistSalt = twistSalt;
  }

  /** 32 random bits, signed: an unsigned word would have to be boxed to be returned. */
  word(): number {
    const { start } = this;
    // Restarting at first use costs nothing for the many streams that a trial never rolls.
    if (this.serial !== start.serial) {
      this.serial = start.serial;
      this.counter = start.counter ^ this.counterSalt;
      this.twist = start.twist ^ this.twistSalt;
    }
    this.counter = (this.counter + GOLDEN) | 0;
    return scramble(this.counter, this.twist);
  }

  // Faces rise with the word, so a lucky d6 in one case is a lucky d8 in another.
  roll(sides: number): number {
    if (sides > SMALL_DIE) return this.rollLarge(sides);
    let word = this.word();
    // Lemire's method: the few words that would favour some faces are drawn again.
    if (Math.imul(word, sides) >>> 0 < sides) word = this.fairWord(word, sides);
    // The top 32 bits of word × sides, by halves.
    return ((Math.imul(word >>> 16, sides) + (Math.imul(word & 0xffff, sides) >>> 16)) >>> 16) + 1;
  }

  chance(p: number): boolean {
    return this.word() >>> 0 < p * WORDS;
  }

  private fairWord(first: number, sides: number): number {
    let word = first;
    while (Math.imul(word, sides) >>> 0 < WORDS % sides) word = this.word();
    return word;
  }

  private rollLarge(sides: number): number {
    const wordsPerFace = Math.floor(WORDS / sides);
    for (;;) {
      const face = Math.floor((this.word() >>> 0) / wordsPerFace);
      if (face < sides) return face + 1;
    }
  }
}
