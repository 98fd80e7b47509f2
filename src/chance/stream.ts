import type { Dice } from "./dice.ts";

export const WORDS = 2 ** 32;
/** Up to here half a word times the sides fits in 31 bits. */
export const SMALL_DIE = 2 ** 15;
export const GOLDEN = 0x9e3779b9 | 0;
// Multipliers found by the hash-prospector project (public domain).
const FIRST = 0x21f0aaad;
const SECOND = 0x735a2d97;

/** A one-to-one scramble of a 32-bit word, with `twist` choosing among 2^32 of them. */
export function scramble(word: number, twist: number): number {
  let x = Math.imul(word ^ (word >>> 16), FIRST);
  x = Math.imul((x ^ (x >>> 15)) + twist, SECOND);
  return x ^ (x >>> 15);
}

/** `Stream.word` as code, on local variables. It leaves the counter's next value in `next`. */
export function wordSource(word: string, next: string, counter: string, twist: string): string {
  return `${next} = (${counter} + ${GOLDEN}) | 0;
    ${word} = Math.imul(${next} ^ (${next} >>> 16), ${FIRST});
    ${word} = Math.imul((${word} ^ (${word} >>> 15)) + ${twist}, ${SECOND});
    ${word} ^= ${word} >>> 15;`;
}

/** The top 32 bits of word × sides, by halves. Faces rise with the word, so a lucky d6 in one case is a lucky d8 in another. */
const smallFace = (word: number, sides: number): number =>
  ((Math.imul(word >>> 16, sides) + (Math.imul(word & 0xffff, sides) >>> 16)) >>> 16) + 1;

/** The face that a counter gives. It is past the last for some counters of a large die. */
export function faceAt(counter: number, twist: number, sides: number): number {
  const word = scramble(counter, twist);
  return sides > SMALL_DIE ? Math.floor((word >>> 0) / Math.floor(WORDS / sides)) + 1 : smallFace(word, sides);
}

/** The remainder is slow to work out, and the first test nearly always saves it. */
function isBiased(word: number, sides: number): boolean {
  const low = Math.imul(word, sides) >>> 0;
  return low < sides && low < WORDS % sides;
}

/** The first counter, from this one on, that favours no face. For a small die this is Lemire's method. */
export function accepted(first: number, twist: number, sides: number): number {
  let counter = first;
  while (sides > SMALL_DIE ? faceAt(counter, twist, sides) > sides : isBiased(scramble(counter, twist), sides))
    counter = (counter + GOLDEN) | 0;
  return counter;
}

/** Where every stream starts from in the current trial. `serial` changes whenever a trial starts. */
export interface TrialStart {
  serial: number;
  counter: number;
  twist: number;
}

/** Is handed each fair result of a stream, and gives the result that stands. */
export interface Referee {
  roll(sides: number, face: number): number;
  chance(p: number, happened: boolean): boolean;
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
  /** Larger dice take the slow way. */
  private readonly mostSides: number = 0;
  private readonly referee: Referee | undefined;
  /**
   * V8 can't inline a call to many bound functions. It would otherwise inline this in place of the quick way, as it counts
   * calls only in unoptimised code, which is mostly where refereed trials are played.
   */
  private readonly slowly = this.rollSlowly.bind(this);

  constructor(start: TrialStart, counterSalt: number, twistSalt: number, referee?: Referee) {
    this.referee = referee;
    this.mostSides = referee ? 0 : SMALL_DIE;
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

  /**
   * This is `word` and `smallFace` written out, constants and all. V8 inlines only so much bytecode into a function, and
   * with the calls and names left in, a built-in game takes about 8% longer.
   */
  roll(sides: number): number {
    const { imul } = Math;
    const { start } = this;
    if (this.serial !== start.serial) {
      this.serial = start.serial;
      this.counter = start.counter ^ this.counterSalt;
      this.twist = start.twist ^ this.twistSalt;
    }
    let x = (this.counter = (this.counter - 0x61c88647) | 0);
    x = imul(x ^ (x >>> 16), 0x21f0aaad);
    x = imul((x ^ (x >>> 15)) + this.twist, 0x735a2d97);
    x ^= x >>> 15;
    return sides <= this.mostSides && imul(x, sides) >>> 0 >= sides
      ? ((imul(x >>> 16, sides) + (imul(x & 0xffff, sides) >>> 16)) >>> 16) + 1
      : this.slowly(sides);
  }

  /** Strictly between 0 and 1. Rolling a die of 2^32 sides for it would make V8 treat every later roll as a fraction. */
  uniform(): number {
    return ((this.word() >>> 0) + 0.5) / WORDS;
  }

  chance(p: number): boolean {
    const happened = this.word() >>> 0 < p * WORDS;
    return this.referee ? this.referee.chance(p, happened) : happened;
  }

  private rollSlowly(sides: number): number {
    this.counter = accepted(this.counter, this.twist, sides);
    const face = faceAt(this.counter, this.twist, sides);
    return this.referee ? this.referee.roll(sides, face) : face;
  }
}
