import type { Say } from "../../chance/dice.ts";
import { counted } from "../../words/lists.ts";
import type { SkirmishRules } from "./combat-rules.ts";
import type { Figure, SideName } from "./figure.ts";
import { type Spot, within } from "./ground.ts";
import type { Side } from "./side.ts";

export const MIDDLE: Spot = { x: 0, y: 0 };

/** A point to hold, or an edge to reach. */
export class Objective {
  /** The turns that each band has held the point, or the figures that it has at the far edge. */
  readonly scores = { a: 0, b: 0 };
  readonly isPoint: boolean;
  private readonly rules: SkirmishRules;
  private readonly say: Say | undefined;

  constructor(rules: SkirmishRules, say: Say | undefined) {
    this.isPoint = rules.objective === "hold-point";
    this.rules = rules;
    this.say = say;
  }

  get name(): string {
    return this.isPoint ? "the point" : "the far edge";
  }

  reset(): void {
    this.scores.a = this.scores.b = 0;
  }

  canScore(side: SideName): boolean {
    return this.rules.objective_for === "both" || this.rules.objective_for === side;
  }

  /** A defender contests the point. The far edge is only for a band that can still win there. */
  matters(side: Side): boolean {
    return this.isPoint || (this.canScore(side.name) && side.standing >= this.rules.edge_figures);
  }

  /** The point, or the spot on the far edge that is straight ahead. */
  goalOf({ x, side }: Figure): Spot {
    return this.isPoint ? MIDDLE : { x, y: ((side === "a" ? 1 : -1) * this.rules.table_size) / 2 };
  }

  isReachedBy(figure: Figure): boolean {
    return within(figure, this.goalOf(figure), this.rules.objective_reach);
  }

  /** Scores the turn that has just ended, and gives the band that wins by it, if one does. */
  scoreTurn(a: Side, b: Side): SideName | undefined {
    const there = { a: this.figuresThere(a), b: this.figuresThere(b) };
    const ahead = there.a === there.b ? undefined : there.a > there.b ? "a" : "b";
    const scorer = ahead && this.canScore(ahead) ? ahead : undefined;
    if (there.a + there.b > 0)
      this.say?.(`Band a has ${counted(there.a, "figure")} at ${this.name}, and band b ${there.b}.`);
    if (!this.isPoint) {
      Object.assign(this.scores, there);
      return scorer && there[scorer] >= this.rules.edge_figures ? scorer : undefined;
    }
    if (!scorer) return undefined;
    this.scores[scorer]++;
    this.say?.(
      `Band ${scorer} has held it for ${this.scores[scorer]} of the ${counted(this.rules.hold_turns, "turn")} that it needs.`,
    );
    return this.scores[scorer] >= this.rules.hold_turns ? scorer : undefined;
  }

  /** The defender, if there is one, or else the band that has held the point longer. */
  winnerOnTime(): SideName | undefined {
    const { objective_for } = this.rules;
    const { a, b } = this.scores;
    if (objective_for !== "both") return objective_for === "a" ? "b" : "a";
    return !this.isPoint || a === b ? undefined : a > b ? "a" : "b";
  }

  private figuresThere(side: Side): number {
    if (!this.isPoint && !this.canScore(side.name)) return 0;
    return side.fighting.filter((figure) => this.isReachedBy(figure)).length;
  }
}
