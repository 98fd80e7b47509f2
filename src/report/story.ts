// A replayed trial as text.
import { diffArrays } from "diff";
import { counted } from "../language/names.ts";
import { caseName } from "../scenario/scenario.ts";
import type { Replay, ToldCase } from "../study/replay.ts";
import { settingText } from "./figures.ts";
import { wrap } from "./terminal.ts";
import { printable } from "./view.ts";

const COLUMN = 48;
const DIFFERS = "≠";

/** What is said stands out, and the rolls and changes behind it are indented. */
function linesOf({ lines }: ToldCase): string[] {
  const anySaid = lines.some(({ kind }) => kind === "said");
  return lines.map(
    ({ kind, text }) => `${kind === "said" || (kind === "change" && !anySaid) ? "" : "    "}${printable(text)}`,
  );
}

function endingOf({ unfinished, problem, counted: isCounted }: ToldCase): string[] {
  if (problem) return [`It ends in an error: ${printable(problem.message)}`];
  if (unfinished !== undefined)
    return [`It never finished: after 1,000,000 steps it was still ${printable(unfinished)}.`];
  return isCounted ? [] : ["It doesn't meet given, so a run leaves it out."];
}

function outcomeLine({ outcomes }: ToldCase, name: string): string {
  return printable(`${name}: ${Object.hasOwn(outcomes, name) ? settingText(outcomes[name]!, undefined) : "not set"}`);
}

function sideBySide(left = "", right = "", mark = left === right ? " " : DIFFERS): string {
  const [ours, theirs] = [left, right].map((text) => wrap(text, /^ */.exec(text)![0], COLUMN).split("\n"));
  const rows = Array.from({ length: Math.max(ours!.length, theirs!.length) }, (_, i) =>
    `${(ours![i] ?? "").padEnd(COLUMN)} ${i === 0 ? mark : " "} ${theirs![i] ?? ""}`.trimEnd(),
  );
  return rows.join("\n");
}

/** Lines that the two share are level with each other, which shows the luck that they have in common. */
function compared(left: string[], right: string[]): string[] {
  const rows: string[] = [];
  let [ours, theirs]: [string[], string[]] = [[], []];
  let parted = false;
  const flush = () => {
    if (ours.length + theirs.length > 0 && !parted)
      rows.push(`${"─".repeat(COLUMN - 9)} they part here ${"─".repeat(COLUMN - 4)}`);
    parted ||= ours.length + theirs.length > 0;
    for (let i = 0; i < Math.max(ours.length, theirs.length); i++) rows.push(sideBySide(ours[i], theirs[i], DIFFERS));
    [ours, theirs] = [[], []];
  };
  for (const { added, removed, value } of diffArrays(left, right)) {
    if (removed) ours = value;
    else if (added) theirs = value;
    else {
      flush();
      rows.push(...value.map((line) => sideBySide(line, line)));
    }
  }
  flush();
  return parted ? rows : [...rows, "The two never part in this trial."];
}

export function replayText({ title, seed, trial, cases, notes }: Replay): string {
  const [first, second] = cases as [ToldCase, ToldCase?];
  const names = [...new Set(cases.flatMap(({ outcomes }) => Object.keys(outcomes)))];
  const where = caseName(first, !second && first.variant !== "base");
  const heading = printable(`Trial ${counted(trial, "", "").trim()}, with the seed "${seed}"${where && `: ${where}`}.`);
  const [ours, theirs] = cases.map((one) => [...linesOf(one), ...endingOf(one)]);
  const story = second
    ? [
        sideBySide(printable(first.variant), printable(second.variant), " "),
        "═".repeat(2 * COLUMN + 3),
        ...compared(ours!, theirs!),
      ]
    : ours!;
  const outcomes = names.map((name) =>
    second
      ? sideBySide(`  ${outcomeLine(first, name)}`, `  ${outcomeLine(second, name)}`)
      : `  ${outcomeLine(first, name)}`,
  );
  const sections = [
    [printable(title), heading],
    story,
    names.length > 0 ? ["Outcomes", ...outcomes] : [],
    notes.map(printable),
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}
