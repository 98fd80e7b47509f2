import type { Typed } from "../typed.ts";
import type { Asking } from "./asking.ts";

/** As a program writes it. */
export type AuditData = unknown;

export interface AuditQuestion {
  /** The outcomes that it is about. */
  outcomes: string[];
}

export const AUDIT_SCHEMA = {};

export function readAudit(typed: Typed, { problems }: Asking): AuditQuestion | undefined {
  return problems.add(typed, "This version can't answer audit.");
}
