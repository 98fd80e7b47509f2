// Dice in a tight trial: each place's stream is two local variables, and gives the very rolls that Stream does.
import { countFault, type Pool, Tray } from "../../chance/pool.ts";
import { scrambleSource, SMALL_DIE, wordSource } from "../../chance/stream.ts";
import { isPlain, writtenPool } from "../dice-terms.ts";
import { type DiceTerm, type Expression, written } from "../syntax.ts";
import { BAIL, type Lines, NOT_TIGHT, ranged, type Term } from "./lines.ts";

const MOST_UNROLLED = 4;

export class Rolls {
  /**
   * While both arms of an `if` are being worked out: all ones if this arm counts, and otherwise 0. A roll in an arm
   * that doesn't count leaves its stream where it was.
   */
  mask: string | undefined;
  /** How many dice have been written. */
  count = 0;
  /** Whether a tray rolls, on the box's own streams, and counts steps there. */
  usesBox = false;
  private readonly lines: Lines;
  private readonly streams = new Map<string, { counter: string; twist: string; start: string }>();

  constructor(lines: Lines) {
    this.lines = lines;
  }

  /** The code that starts each stream for the trial `trial`, as `SeededBox.startTrial` would. */
  start(): string[] {
    const { lines } = this;
    const words = (["counter", "twist"] as const).map((word) => {
      const [key, mix] = [lines.whole32((box) => box.key[word]), lines.whole32((box) => box.key[`${word}Mix`])];
      return `let ${word} = trial ^ ${key}; ${scrambleSource(word, mix)}`;
    });
    return [
      this.usesBox ? "box.startTrial(trial);" : "",
      ...words,
      ...[...this.streams.values()].map(({ start }) => start),
    ];
  }

  /** Whether the term is one that can be rolled in an arm that doesn't count. */
  static isBrief(term: DiceTerm): boolean {
    const [count, sides] = [written(term.count), written(term.die)];
    return count !== undefined && count <= MOST_UNROLLED && sides !== undefined && sides <= SMALL_DIE && isPlain(term);
  }

  term(term: DiceTerm, name: string, value: (part: Expression) => Term): Term {
    const { lines } = this;
    const [count, pool] = [written(term.count), writtenPool(term)];
    lines.steps += count ?? 0;
    if (Rolls.isBrief(term)) {
      const faces = Array.from({ length: count! }, () => this.die(name, value(term.die)).js);
      return lines.term(faces.join(" + ") || "0", [count!, count! * written(term.die)!]);
    }
    if (isPlain(term) && term.die.kind !== "list")
      return this.sum(name, lines.whole(value(term.count)), value(term.die));
    if (!pool || count === undefined) throw NOT_TIGHT;
    return this.bestOfTwo(name, { ...pool, count }) ?? this.inTray(name, { ...pool, count });
  }

  die(name: string, sides: Term): Term {
    const { lines } = this;
    const [least, most] = lines.whole(sides).range ?? [0, Infinity];
    if (least < 1 || most > SMALL_DIE) lines.bailIf(`${sides.js} < 1 || ${sides.js} > ${SMALL_DIE}`);
    const word = this.word(name);
    // Such a die takes the word's top bits, and rejects none.
    if (least === most && most > 1 && most <= SMALL_DIE && Number.isInteger(Math.log2(most)))
      return lines.term(`(${word} >>> ${32 - Math.log2(most)}) + 1`, [1, most]);
    lines.bailIf(`Math.imul(${word}, ${sides.js}) >>> 0 < ${sides.js}`);
    const face = `((Math.imul(${word} >>> 16, ${sides.js}) + (Math.imul(${word} & 65535, ${sides.js}) >>> 16)) >>> 16) + 1`;
    return lines.term(face, [1, Math.min(most, SMALL_DIE)]);
  }

  chance(name: string, p: Term): Term {
    this.lines.bailIf(`${p.js} < 0 || ${p.js} > 1`);
    return this.lines.term(`+(${this.word(name)} >>> 0 < ${p.js} * 4294967296) | 0`, [0, 1]);
  }

  private word(name: string): string {
    const { lines, streams } = this;
    if (!streams.has(name)) {
      const [counter, twist] = [lines.name("c"), lines.name("w")];
      const salt = (which: "counterSalt" | "twistSalt") => lines.whole32((box) => box.stream(name)[which]);
      const start = `let ${counter} = counter ^ ${salt("counterSalt")}; const ${twist} = twist ^ ${salt("twistSalt")};`;
      streams.set(name, { counter, twist, start });
    }
    const { counter, twist } = streams.get(name)!;
    const word = lines.name();
    this.count++;
    lines.add(wordSource(word, counter, twist, this.mask));
    return word;
  }

  private sum(name: string, count: Term, sides: Term): Term {
    const { lines } = this;
    const [total, i] = [lines.name(), lines.name()];
    lines.bailIf(`${lines.bound(() => countFault)}(${count.js}) || ${lines.whole(sides).js} < 1`);
    lines.add(
      `if ((fuel -= ${count.js}) < 0) ${BAIL} let ${total} = 0; for (let ${i} = 0; ${i} < ${count.js}; ${i}++) {`,
    );
    lines.add(`${total} += ${this.die(name, sides).js}; }`);
    return { js: total, range: ranged([0, 10_000 * SMALL_DIE]) };
  }

  /** Advantage and disadvantage, which are common enough to spare the tray. */
  private bestOfTwo(name: string, { count, die, keep, reroll, rerollOnce, explode, counting }: Pool): Term | undefined {
    const isSimple = reroll.length + rerollOnce.length === 0 && !explode && !counting && keep.length === 1;
    if (!isSimple || count !== 2 || keep[0]!.amount !== 1 || typeof die !== "number" || die > SMALL_DIE)
      return undefined;
    const faces = [0, 1].map(() => this.die(name, { js: String(die), range: [die, die] }).js);
    return this.lines.term(`Math.${["kh", "dl"].includes(keep[0]!.rule) ? "max" : "min"}(${faces.join(", ")})`, [
      1,
      die,
    ]);
  }

  private inTray(name: string, pool: Pool): Term {
    const { lines } = this;
    const tray = lines.bound((box) => new Tray(box.dice(name), box, ""));
    this.usesBox = true;
    return lines.finite(`${tray}.total(${lines.bound(() => pool)})`);
  }
}
