import { type Dice, fraction } from "../../chance/dice.ts";

/** Inches from the middle of the table, so that each side sees exactly the other's numbers, negated. */
export interface Spot {
  x: number;
  y: number;
}

type View = "clear" | "cover" | "hidden";

/** Forgives rounding when a figure moves to exactly some range. */
export const HAIR = 1e-6;

/** The most inches that a scenario can give for anything on the table. */
export const LONGEST = 10_000;

export function inches(length: number): string {
  return `${Number(length.toFixed(1))}"`;
}

/** "moves 4.5"", or for a step too short to be worth measuring, "edges". */
export function moveInWords(length: number): string {
  return length < 0.5 ? "edges" : `moves ${inches(length)}`;
}

export function apart(a: Spot, b: Spot): number {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return Math.sqrt(dx * dx + dy * dy);
}

/** Whether two spots are at most `reach` inches apart. */
export function within(a: Spot, b: Spot, reach: number): boolean {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  // The square keeps its sign, as a house rule may ask about a reach below 0.
  return dx * dx + dy * dy <= (reach + HAIR) * Math.abs(reach + HAIR);
}

/** The table's terrain: round pieces, like woods and ruins. */
export class Ground {
  pieces: readonly Spot[];
  /** How many of them are tall. Those come first. */
  tall: number;
  /** Those that figures must go round. */
  blocking: readonly Spot[] = [];
  readonly radius: number;
  private readonly radiusSquared: number;
  private readonly size: number;
  private readonly inTheBox: { pieces: readonly Spot[]; tall: number };

  constructor(size: number, { low, tall, width }: { low: number; tall: number; width: number }) {
    this.size = size;
    this.tall = tall;
    this.radius = width / 2;
    this.radiusSquared = this.radius ** 2;
    this.pieces = Array.from({ length: low + tall }, () => ({ x: 0.5, y: 0.5 }));
    this.inTheBox = { pieces: this.pieces, tall };
  }

  scatter(dice: Dice): void {
    for (const piece of this.inTheBox.pieces) {
      piece.x = (fraction(dice) - 0.5) * this.size;
      piece.y = (fraction(dice) - 0.5) * this.size;
    }
  }

  /** Makes the tall pieces block the way, and leaves off any that landed on one of `keptClear`. */
  block(keptClear: readonly Spot[]): void {
    const { pieces, tall } = this.inTheBox;
    this.blocking = pieces.slice(0, tall).filter((piece) => !keptClear.some((spot) => this.holds(piece, spot)));
    this.pieces = [...this.blocking, ...pieces.slice(tall)];
    this.tall = this.blocking.length;
  }

  /** Whether a figure could stand here: on the table, and in nothing that blocks. */
  hasRoomAt(spot: Spot): boolean {
    const onTable = Math.max(Math.abs(spot.x), Math.abs(spot.y)) <= this.size / 2;
    return onTable && !this.blocking.some((piece) => this.holds(piece, spot));
  }

  shelters(spot: Spot): boolean {
    const { pieces } = this;
    for (let i = 0; i < pieces.length; i++) if (this.holds(pieces[i]!, spot)) return true;
    return false;
  }

  hides(shooter: Spot, target: Spot): boolean {
    return this.view(shooter, target, this.tall) === "hidden";
  }

  covers(shooter: Spot, target: Spot): boolean {
    return this.view(shooter, target, this.pieces.length) === "cover";
  }

  /** What a shooter sees of a target, past the first `count` pieces. The one that he stands in is never in his way. */
  private view(shooter: Spot, target: Spot, count: number): View {
    const { pieces } = this;
    const { x, y } = shooter;
    const dx = target.x - x;
    const dy = target.y - y;
    const lengthSquared = dx * dx + dy * dy;
    const widest = this.radiusSquared * lengthSquared;
    let view: View = "clear";
    for (let i = 0; i < count; i++) {
      const piece = pieces[i]!;
      const px = piece.x - x;
      const py = piece.y - y;
      const across = px * dy - py * dx;
      if (across * across >= widest || this.holds(piece, shooter)) continue;
      const along = px * dx + py * dy;
      if (this.holds(piece, target)) view = "cover";
      else if (along > 0 && along < lengthSquared) {
        if (i < this.tall) return "hidden";
        view = "cover";
      }
    }
    return view;
  }

  private holds(piece: Spot, spot: Spot): boolean {
    const dx = piece.x - spot.x;
    const dy = piece.y - spot.y;
    return dx * dx + dy * dy < this.radiusSquared;
  }
}
