import type { AuditQuestion } from "../../scenario/questions/audit.ts";
import type { Inquiry } from "../inquiry.ts";

export type AuditResult = unknown;

export async function answerAudit(question: AuditQuestion, _: Inquiry): Promise<AuditResult> {
  return question;
}
