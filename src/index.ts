// The public API. Whatever is listed here is promised to keep working.
export type { Dice, DiceBox } from "./chance/dice.ts";
export { Deck } from "./chance/deck.ts";
export {
  describeModel,
  listModels,
  odds,
  replay,
  replayFile,
  type ReplayOptions,
  run,
  runFile,
  type RunOptions,
  type ScenarioData,
} from "./cli/library.ts";
export { writeReport } from "./cli/write-report.ts";
export { type Assumption, defineModel, type Model, outcome } from "./model/model.ts";
export { see } from "./model/params.ts";
export { param } from "./model/toolkit.ts";
export { type Chart, toCharts } from "./report/charts/charts.ts";
export { toCsv } from "./report/csv.ts";
export type { ModelInfo, ParamInfo } from "./report/manual.ts";
export { toMarkdown } from "./report/markdown.ts";
export { replayText } from "./report/story.ts";
export { toText } from "./report/terminal.ts";
export { InputError, type Problem } from "./scenario/problems.ts";
export type { Verdict } from "./statistics/difference.ts";
export type { CategorySummary, FlagSummary, NumberSummary, OutcomeSummary } from "./statistics/summary.ts";
export type { Replay, ToldCase } from "./study/replay.ts";
export type { CaseResult, Difference, OutcomeInfo, Results } from "./study/results.ts";
export type { Progress } from "./study/schedule.ts";
export type { Budget, Build, Item } from "./model/budget.ts";
export type { AuditData } from "./scenario/questions/audit.ts";
export type { MatchupsData } from "./scenario/questions/matchups.ts";
export type { SensitivityData } from "./scenario/questions/sensitivity.ts";
export type { PrecisionResult } from "./study/looks.ts";
export type { AuditResult } from "./study/questions/audit.ts";
export type { Crossing } from "./study/questions/crossings.ts";
export type { ExpectResult } from "./study/questions/expect.ts";
export type { GoalResult } from "./study/questions/goal.ts";
export type { MatchupsResult } from "./study/questions/matchups.ts";
export type { SensitivityResult } from "./study/questions/sensitivity.ts";
export type { Solution, Solving } from "./study/questions/solve.ts";
