import { type Dice, fraction } from "../../chance/dice.ts";

/** Inches from the middle of the table, so that each side sees exactly the other's numbers, negated. */
export interface Spot {
  x: number;
  y: number;
}

export interface Piece extends Spot {
  tall: boolean;
}

export type View = "clear" | "cover" | "hidden";

/** Forgives rounding when a figure moves to exactly some range. */
export const HAIR = 1e-6;

/** The most inches that a scenario can give for anything on the table. */
export const LONGEST = 10_000;

export function inches(length: number): string {
  return `${Number(length < 0.1 ? length.toPrecision(1) : length.toFixed(1))}"`;
}

export function apart(a: Spot, b: Spot): number {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return Math.sqrt(dx * dx + dy * dy);
}

/** The table's terrain: round pieces that figures can walk through, like woods and ruins. */
export class Ground {
  readonly pieces: Piece[];
  private readonly radiusSquared: number;
  private readonly size: number;

  constructor(size: number, { low, tall, width }: { low: number; tall: number; width: number }) {
    this.size = size;
    this.radiusSquared = (width / 2) ** 2;
    this.pieces = Array.from({ length: low + tall }, (_, i) => ({ x: 0.5, y: 0.5, tall: i < tall }));
  }

  scatter(dice: Dice): void {
    for (const piece of this.pieces) {
      piece.x = (fraction(dice) - 0.5) * this.size;
      piece.y = (fraction(dice) - 0.5) * this.size;
    }
  }

  shelters(spot: Spot): boolean {
    for (const piece of this.pieces) if (this.holds(piece, spot)) return true;
    return false;
  }

  /** What a shooter sees of a target. The piece that he stands in is never in his way. */
  view(shooter: Spot, target: Spot): View {
    const dx = target.x - shooter.x;
    const dy = target.y - shooter.y;
    const lengthSquared = dx * dx + dy * dy;
    let view: View = "clear";
    for (const piece of this.pieces) {
      const px = piece.x - shooter.x;
      const py = piece.y - shooter.y;
      const across = px * dy - py * dx;
      if (across * across >= this.radiusSquared * lengthSquared || this.holds(piece, shooter)) continue;
      const along = px * dx + py * dy;
      if (this.holds(piece, target)) view = "cover";
      else if (along > 0 && along < lengthSquared) {
        if (piece.tall) return "hidden";
        view = "cover";
      }
    }
    return view;
  }

  private holds(piece: Piece, spot: Spot): boolean {
    const dx = piece.x - spot.x;
    const dy = piece.y - spot.y;
    return dx * dx + dy * dy < this.radiusSquared;
  }
}
