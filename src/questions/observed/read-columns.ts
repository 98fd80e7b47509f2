// What each column of a log of games is, and the values in those that are outcomes.
import { advice, match, nearest } from "../../words/names.ts";
import { columnNames, readColumn } from "../../model/cells.ts";
import type { NamedOutcome } from "../../model/ready-case.ts";
import { VARIANT } from "../../scenario/charts.ts";
import { Draft } from "../../scenario/draft.ts";
import type { Sheet } from "../../scenario/files/sheet.ts";
import { readOutcome } from "../../scenario/outcomes.ts";
import { Problems } from "../../scenario/problems.ts";
import { word } from "../../scenario/typed.ts";
import { listOut } from "../../words/lists.ts";
import type { Asking } from "../asking.ts";
import { declaredAs } from "../targets.ts";

export interface Column {
  place: number;
  is: "outcome" | "parameter" | "variant" | "unused";
  /** An outcome or a path in its proper spelling, or else the heading. */
  name: string;
}

/** A flag is 1 or 0. A blank cell is undefined. */
export type Logged = number | string | undefined;

const SINGLE_VALUES = new Set(["number", "flag", "choice", "row", "hook", "text"]);

/** An outcome's name comes before a parameter's. */
export function columnsOf({ headings }: Sheet, { model, outcomes, starts, problems }: Asking): Column[] {
  const quiet = new Problems();
  const draft = new Draft(model.params, quiet, starts[0]!.draft.settings);
  const series = new Set(outcomes.filter(({ along }) => along).map(({ name }) => name));
  const hasVariants = starts.some(({ played }) => played.variant !== starts[0]!.played.variant);
  const aliases = columnNames(headings.map(({ text }) => text));

  function meaningOf(name: string): Omit<Column, "place"> | undefined {
    const outcome = readOutcome(word(name), outcomes, quiet);
    if (outcome !== undefined && !series.has(outcome)) return { is: "outcome", name: outcome };
    if (hasVariants && match(name, [VARIANT])) return { is: "variant", name: VARIANT };
    const found = draft.lookUp(word(name));
    return found && SINGLE_VALUES.has(found.param.kind) ? { is: "parameter", name: found.path } : undefined;
  }

  const columns = headings.map(({ text }, place): Column => {
    const meaning = [text, ...aliases[place]!.map((alias) => alias.replaceAll(/^_+|_+$/g, ""))]
      .map(meaningOf)
      .find(Boolean);
    return { place, ...(meaning ?? { is: "unused", name: text }) };
  });
  for (const { place, is, name } of columns) {
    const twin = columns.find((other) => other.place < place && other.is === is && other.name === name);
    if (twin && is !== "unused")
      problems.add(headings[place], `This column and "${headings[twin.place]!.text}" are both ${name}. Rename one.`);
  }
  return columns;
}

/** The cure for a log with no column to compare. */
export function noOutcomeIn({ file, headings }: Sheet, outcomes: readonly NamedOutcome[]): string {
  const names = outcomes.map(({ name, along }) => (along ? `${name}[1]` : name));
  const near = headings.map(({ text }) => text).find((text) => nearest(text, names) !== undefined);
  const fix =
    near === undefined ? `Head a column ${listOut(names, "or")}.` : `It has "${near}". ${advice(near, names)}`;
  return `No column of ${file} is named as an outcome, so there is nothing to compare. ${fix}`;
}

/** For each of `rows`, which are places among the sheet's. */
export function valuesIn(sheet: Sheet, rows: readonly number[], { place, name }: Column, asking: Asking): Logged[] {
  const { problems } = asking;
  const { kind, values = [] } = declaredAs({ outcome: name }, asking.outcomes);
  const heading = sheet.headings[place]!;
  const cells = readColumn(
    rows.map((row) => sheet.rows[row]!.cells[place] ?? ""),
    { inFile: true },
  );
  const refused = new Set<string>();
  const logged = cells.map((cell, i): Logged => {
    const { number: row, faults } = sheet.rows[rows[i]!]!;
    const refuse = (why: string) => {
      if (refused.has(cell.text)) return undefined;
      refused.add(cell.text);
      return problems.add(
        sheet.cell(rows[i]!, place),
        `In row ${row}, column "${heading.text}", "${cell.text}" ${why}`,
      );
    };
    const value = kind === "category" ? match(cell.text, values) : undefined;
    if (value !== undefined || cell.blank) return value;
    if (kind === "category") return refuse(`isn't a value of ${name}. ${advice(cell.text, values)}`);
    if (kind === "flag") {
      if (/^(yes|y|true|1)$/i.test(cell.text)) return 1;
      return /^(no|n|false|0)$/i.test(cell.text) ? 0 : refuse("isn't yes or no. Leave it blank if it wasn't recorded.");
    }
    const fault = faults?.get(place) ?? cell.fault;
    if (!fault && cell.number !== undefined) return cell.number;
    // A table's cell may be cured with a formula or a roll, and a log's can't.
    const suits = fault && !/formula|roll|between/.test(fault);
    return refuse(suits ? fault : "isn't a single number. Leave it blank if it wasn't recorded.");
  });
  if (kind === "flag" && refused.size === 0 && logged.includes(1) && logged.includes(undefined) && !logged.includes(0))
    problems.warnings.add(
      heading,
      `This column has only yeses and blanks, and a blank leaves its game out. If it means no, write no.`,
    );
  return logged;
}
