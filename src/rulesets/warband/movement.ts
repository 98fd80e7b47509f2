import type { SkirmishRules } from "./combat-rules.ts";
import type { Figure } from "./figure.ts";
import { apart, type Ground, HAIR, type Spot, within } from "./ground.ts";
import { crossing, routeTo } from "./routes.ts";

/** How far one action takes a figure, over terrain that may slow it or block its way. */
export class Movement {
  private readonly rules: SkirmishRules;
  private readonly ground: Ground;
  private readonly isOpen: boolean;

  constructor(rules: SkirmishRules, ground: Ground) {
    this.rules = rules;
    this.ground = ground;
    this.isOpen = rules.terrain_move_cost === 1 && !rules.tall_terrain_blocks;
  }

  /** Moves towards a goal, and stops `short` of it, or on meeting one of `enemies`. Gives the inches that it went. */
  walk(figure: Figure, goal: Spot, short: number, enemies?: readonly Spot[]): number {
    return this.isOpen && !enemies
      ? figure.moveTowards(goal, this.rules.move, short)
      : this.pickWay(figure, goal, short, enemies ?? []);
  }

  private pickWay(figure: Figure, goal: Spot, short: number, enemies: readonly Spot[]): number {
    let left = this.rules.move;
    let gone = 0;
    for (const corner of routeTo(figure, goal, this.ground)) {
      const length = apart(figure, corner);
      if (within(figure, goal, short)) break;
      if (length < HAIR) continue;
      const meetings = enemies.map((enemy) => meets(figure, corner, enemy, this.rules.melee_reach));
      const { inches, cost } = this.stride(
        figure,
        corner,
        Math.min(length, meets(figure, corner, goal, short), ...meetings),
        left,
      );
      gone += figure.moveTowards(corner, inches, 0);
      left -= cost;
      if (inches < length - HAIR) break;
    }
    return gone;
  }

  /** How far along a line it gets, `most` inches at most, with `move` left to spend, and what that takes of it. */
  private stride(from: Spot, to: Spot, most: number, move: number): { inches: number; cost: number } {
    const { pieces, radius } = this.ground;
    const spans = pieces.map((piece) => crossing(from, to, piece, radius)).filter((span) => span !== undefined);
    let [inches, cost] = [0, 0];
    const goOn = (until: number, perInch: number) => {
      const further = Math.max(0, Math.min(until - inches, most - inches, (move - cost) / perInch));
      inches += further;
      cost += further * perInch;
    };
    for (const [enters, leaves] of spans.toSorted(([a], [b]) => a - b)) {
      goOn(enters, 1);
      goOn(leaves, this.rules.terrain_move_cost);
    }
    goOn(most, 1);
    return { inches, cost };
  }
}

/** The inches along a line at which it first comes within `reach` of a spot that is still ahead. */
function meets(from: Spot, to: Spot, spot: Spot, reach: number): number {
  const enters = crossing(from, to, spot, reach)?.[0] ?? Infinity;
  return enters >= 0 ? enters : Infinity;
}
