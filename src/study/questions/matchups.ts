import type { MatchupsQuestion } from "../../scenario/questions/matchups.ts";
import type { Inquiry } from "../inquiry.ts";

export type MatchupsResult = unknown;

export async function answerMatchups(question: MatchupsQuestion, _: Inquiry): Promise<MatchupsResult> {
  return question;
}
