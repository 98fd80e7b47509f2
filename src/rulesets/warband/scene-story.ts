// What a replay says of the table as a whole, with its map.
import type { SayWithMap, TableMap } from "../../model/telling.ts";
import { counted, listOut } from "../../words/lists.ts";
import type { SkirmishRules } from "./combat-rules.ts";
import type { Tabletop } from "./player.ts";
import { inches } from "./ground.ts";
import { MIDDLE } from "./objective.ts";
import type { Ending, Side } from "./side.ts";
import type { Winner } from "./sides.ts";

function rollCall({ name, fighting }: Side): string {
  const fielded = fighting.map(
    (figure) => `${figure.name} (${listOut(figure.arms.map((arm) => arm.name)) || "unarmed"})`,
  );
  return `Band ${name} fields ${listOut(fielded) || "nobody"}.`;
}

const rounded = (length: number) => Math.round(length * 100) / 100 + 0;

export class SceneStory {
  private readonly table: Tabletop & Record<"a" | "b", Side>;
  private readonly rules: SkirmishRules;
  private readonly say: SayWithMap & ((sentence: string) => void);

  constructor(table: SceneStory["table"], rules: SkirmishRules, say: (sentence: string) => void) {
    this.table = table;
    this.rules = rules;
    this.say = say;
  }

  setUp(): void {
    const { a, b, ground, objective } = this.table;
    const { distance, objective_for } = this.rules;
    this.say(rollCall(a));
    this.say(rollCall(b));
    const who = objective_for === "both" ? "Either band" : `Band ${objective_for}`;
    if (objective)
      this.say(`${who} can win by ${objective.isPoint ? "holding the point in the middle" : "reaching the far edge"}.`);
    this.say(
      `They start ${inches(distance)} apart, among ${counted(ground.pieces.length, "piece")} of terrain.`,
      this.map(),
    );
  }

  turnEnds(turn: number): void {
    const { a, b } = this.table;
    this.say(
      `After turn ${turn}, band a has ${counted(a.standing, "figure")} left, and band b ${b.standing}.`,
      this.map(),
    );
  }

  sceneEnds(winner: Winner, ending: Ending): void {
    const result = winner === "draw" ? "It is a draw." : `Band ${winner} wins.`;
    const why = {
      objective: `Band ${winner} has ${this.table.objective?.isPoint ? "held the point" : "broken through"}.`,
      "table-cleared": winner === "draw" ? "Neither band has a figure left." : `Only band ${winner} has figures left.`,
      time: "Time is up.",
    };
    this.say(`${why[ending]} ${result}`);
  }

  /** Those that fled aren't on it. */
  private map(): TableMap {
    const { a, b, ground, objective } = this.table;
    const { table_size, objective_reach } = this.rules;
    const areas: TableMap["areas"] = ground.pieces.map(({ x, y }, i) => ({
      kind: i < ground.tall ? "tall" : "low",
      x: rounded(x),
      y: rounded(y),
      radius: ground.radius,
    }));
    if (objective?.isPoint) areas.push({ kind: "objective", ...MIDDLE, radius: objective_reach });
    const runners = [a, b].filter(({ name }) => objective && !objective.isPoint && objective.canScore(name));
    return {
      size: table_size,
      areas,
      goals: runners.map(({ name }) => ({ edge: name === "a" ? "bottom" : "top", depth: objective_reach })),
      figures: [...a.figures, ...b.figures]
        .filter(({ inBand, standing, wounds }) => inBand && (standing || wounds <= 0))
        .map(({ mark, name, side, x, y, wounds, standing }) => ({
          mark,
          name,
          side,
          x: rounded(x),
          y: rounded(y),
          wounds: Math.max(0, wounds),
          down: !standing,
        })),
    };
  }
}
