import type { Results } from "../../study/results.ts";
import { viewsOf } from "../series.ts";
import type { View } from "../view.ts";
import { auditSection } from "./audit.ts";
import { crossingsSection } from "./crossings.ts";
import { expectSection } from "./expect.ts";
import { goalSection } from "./goal.ts";
import { leftOut } from "./naming.ts";
import { precisionSection } from "./precision.ts";
import { solveSection } from "./solve.ts";
import { matchupsSection } from "./matchups.ts";
import type { Section } from "./section.ts";
import { sensitivitySection } from "./sensitivity.ts";

/** These give verdicts on the scenario's own cases. */
const VERDICTS = [expectSection, solveSection, goalSection, crossingsSection];
const OTHERS = [sensitivitySection, matchupsSection, auditSection, precisionSection];

function leftOutOf({ cases }: Results): string[] {
  const worst = cases.reduce((most, one) => (one.unfinished > most.unfinished ? one : most));
  return leftOut(worst, cases.length > 1 ? "case" : undefined);
}

/** What a report is made of: the answers to its questions, and then its own cases. */
export function partsOf(results: Results, charted?: readonly string[]): { sections: Section[]; views: View[] } {
  const sections = VERDICTS.flatMap((section) => section(results) ?? []);
  sections.at(-1)?.sentences.push(...leftOutOf(results));
  sections.push(...OTHERS.flatMap((section) => section(results) ?? []));
  const isAlone = sections.length > 0 && sections.every(({ standsAlone }) => standsAlone) && !results.charts;
  // Otherwise the scenario's own cases tell it.
  if (isAlone && results.caveat) sections.at(-1)!.sentences.push(results.caveat);
  return { sections, views: isAlone ? [] : viewsOf(results, charted) };
}
