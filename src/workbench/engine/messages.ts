// What passes between the page and its workers.
import type { Pick } from "../../page/show.ts";
import type { Page } from "../../report/page.ts";
import type { Problem } from "../../scenario/problems.ts";
import type { Replay } from "../../study/replay.ts";
import type { Work } from "../work.ts";
import type { Outline } from "./outline.ts";

/** An answer on the page. The page holds it, as the worker that gave it may be replaced. */
export interface Shown {
  work: Work;
  /** As JSON, which costs the page's thread nothing to take in. */
  results: string;
  isFinal: boolean;
}

export type Request =
  | { kind: "run"; id: number; work: Work }
  | { kind: "replay"; id: number; work: Work; pick: Pick }
  | { kind: "files"; id: number; shown: Shown; assets: typeof REPORT_ASSETS }
  | { kind: "stop"; id: number }
  /** To the worker that owns the run, a port to each of the others; and to each of those, its own. */
  | { kind: "players" | "play"; id: number; ports: MessagePort[] };

export type Reply = { id: number } & (
  | { kind: "heard" | "wants players" }
  | { kind: "outline"; outline: Outline }
  | { kind: "checked"; warnings: readonly Problem[] }
  | { kind: "progress"; share: number; secondsLeft: number }
  | { kind: "page"; page: Page; results: string; isFinal: boolean }
  | { kind: "refused"; problems: readonly Problem[] }
  | { kind: "replay"; replay: Replay }
  /** By name. `report.md` is also what is copied for a forum. */
  | { kind: "files"; files: Record<string, string> }
);
