// The files of an answer, as the command line would write them.
import Papa from "papaparse";
import type { AllStates } from "../../questions/play/answer-states.ts";
import { policyCsv } from "../../questions/play/report-policy.ts";
import { toCsv } from "../../report/csv.ts";
import { toHtml } from "../../report/html.ts";
import { toMarkdown } from "../../report/markdown.ts";
import type { Results } from "../../study/results.ts";
import { runYielding } from "../../study/yielding.ts";
import type { SavedWork } from "../work.ts";
import { withFilesAsText } from "./workbooks.ts";

/** An answer on the page. The page holds it, as the worker that gave it may be replaced. */
export interface Answer {
  work: SavedWork;
  /** As JSON, which costs the page's thread nothing to take in. */
  results: string;
  isFinal: boolean;
  /** The rows of policy.csv, where choices were left open. */
  states?: AllStates | undefined;
}

const EARLY =
  "These are early figures, from a run that didn't finish. The whole run gives others, and a verdict may change.";

/** Each row says so, as rows get copied out of their file. */
function markedEarly(csv: string): string {
  const { data, meta } = Papa.parse<string[]>(csv, { delimiter: ",", skipEmptyLines: true });
  const rows = data.map((row, i) => [...row, i === 0 ? "warning" : "early figures, from a run that didn't finish"]);
  return (csv.startsWith("\ufeff") ? "\ufeff" : "") + Papa.unparse(rows, { newline: meta.linebreak }) + meta.linebreak;
}

/** It may run to many megabytes, so it is made only when it is asked for. */
export function policyFile(results: string, states: AllStates): Promise<string> {
  return runYielding(policyCsv(JSON.parse(results) as Results, states), undefined);
}

/** By name. `report.md` is also what is copied for a forum. */
export async function resultFiles({ work, results: json, isFinal }: Answer, assets: typeof REPORT_ASSETS) {
  const results = JSON.parse(json) as Results;
  if (!isFinal) results.warnings = [EARLY, ...results.warnings];
  const origin = work.formula === "" ? await withFilesAsText(work) : {};
  const sheets = Object.entries(toCsv(results)).map(([name, csv]) => [name, isFinal ? csv : markedEarly(csv)]);
  return {
    "report.html": toHtml(results, assets, origin),
    "report.md": toMarkdown(results),
    ...(Object.fromEntries(sheets) as Record<string, string>),
    "results.json": `${JSON.stringify(results, undefined, 2)}\n`,
  };
}
