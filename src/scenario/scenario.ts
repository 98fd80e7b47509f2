import type { Finding } from "../model/findings.ts";
import type { Assumption, Model } from "../model/model.ts";
import type { Settings } from "../model/params.ts";
import type { ReadyPlayer } from "../model/players.ts";
import type { Additions, NamedOutcome } from "../model/ready-case.ts";
import type { Comparisons } from "./against.ts";
import type { ChartRequest } from "./charts.ts";
import type { Wording } from "./labels.ts";
import type { Method } from "./options.ts";
import type { Homebrew } from "./own-model.ts";
import type { Problem } from "./problems.ts";
import type { Questions } from "../questions/registry.ts";
import type { SweepValue } from "./sweep.ts";

export interface Case {
  variant: string;
  sweep: Record<string, SweepValue>;
  settings: Settings;
  outcomes: readonly NamedOutcome[];
  /** What it chose that has no effect modelled. */
  unmodelled: readonly string[];
  /** `false` for the parameters and rulings, by path, that can't affect it. */
  inPlay: Record<string, boolean>;
  players: readonly ReadyPlayer[];
  /** It calls choose(), and it leaves some such choice to an engine. */
  chooses: boolean;
  leavesChoices: boolean;
  /** Places a message about this case in the scenario's text. */
  problem(about: Partial<Omit<Finding, "level">> & { message: string }): Problem;
}

/** A question about a model, checked in full and ready to play. */
export interface Scenario {
  title: string;
  model: Model;
  homebrew?: Homebrew | undefined;
  /** How the command line would name a case again, but for its variant and sweep. */
  replayWords?: ((one: Case) => readonly string[]) | undefined;
  seed: string;
  method: Method;
  /** For each case, if it is sampled. */
  trials: number;
  /** Nobody asked for that many. */
  hasDefaultTrials?: boolean;
  additions: Additions;
  axes: readonly { path: string; unit?: string | undefined }[];
  /** By variant, then by sweep. */
  cases: readonly Case[];
  comparisons: Comparisons;
  questions: Questions;
  /** Every outcome that any case has. */
  outcomes: readonly NamedOutcome[];
  /** As the scenario gave it, if it did. */
  report: readonly string[] | undefined;
  /** A question plays it for its own use, and reads only the outcomes in `report`. */
  isAside?: true;
  charts: readonly ChartRequest[] | undefined;
  wording: Wording;
  assumptions: readonly Assumption[];
  warnings: readonly Problem[];
  /** For the report to pass on. */
  notes: readonly string[];
  /** Once `auto` has come to mean search: why the game couldn't be solved. */
  whySearched?: string;
  /**
   * For an AnyDice program, whose cases are known only once it has run. This runs it, yielding the share that is done,
   * and gives the scenario to play in place of this one.
   */
  pending?: (() => Generator<number, Scenario>) | undefined;
}

/** "cheat, hands 5", or nothing for a scenario's only case. */
export function caseName({ variant, sweep }: Pick<Case, "variant" | "sweep">, severalVariants: boolean): string {
  const point = Object.entries(sweep).map(([path, value]) => `${path} ${value}`);
  return [...(severalVariants ? [variant] : []), ...point].join(", ");
}
