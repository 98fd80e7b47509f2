import type { Typed } from "../typed.ts";
import type { Asking } from "./asking.ts";

/** As a program writes it. */
export type SensitivityData = unknown;

export interface SensitivityQuestion {
  /** The outcomes that it is about. */
  outcomes: string[];
}

export const SENSITIVITY_SCHEMA = {};

export function readSensitivity(typed: Typed, { problems }: Asking): SensitivityQuestion | undefined {
  return problems.add(typed, "This version can't answer sensitivity.");
}
