import type { SensitivityQuestion } from "../../scenario/questions/sensitivity.ts";
import type { Inquiry } from "../inquiry.ts";

export type SensitivityResult = unknown;

export async function answerSensitivity(question: SensitivityQuestion, _: Inquiry): Promise<SensitivityResult> {
  return question;
}
