import type { Typed } from "../typed.ts";
import type { Asking } from "./asking.ts";

/** As a program writes it. */
export type MatchupsData = unknown;

export interface MatchupsQuestion {
  /** The outcomes that it is about. */
  outcomes: string[];
}

export const MATCHUPS_SCHEMA = {};

export function readMatchups(typed: Typed, { problems }: Asking): MatchupsQuestion | undefined {
  return problems.add(typed, "This version can't answer matchups.");
}
