import { listOut } from "../../language/names.ts";
import type { Solution } from "../../study/questions/solve.ts";
import type { Results } from "../../study/results.ts";
import { exactly, figureOf, withBounds } from "../figures.ts";
import { table } from "../tables.ts";
import { type Dimension, View } from "../view.ts";
import { about, cellsOf, firstFew, nameOf, namesOf, pathsOf, sheetOf, unitFor } from "./naming.ts";
import type { Section } from "./section.ts";

/** "$400 to $700 or never": a run of neighbours is told by its ends. */
function valuesText(values: Solution["plausible"], axis: Dimension, word = "or"): string {
  const places = values.flatMap((value) => (value === null ? [] : axis.values.indexOf(value)));
  const starts = places.filter((place) => !places.includes(place - 1));
  const runs = starts.flatMap((start) => {
    const end = places.find((place) => place >= start && !places.includes(place + 1))!;
    const ends = [...new Set([start, end])].map((place) => axis.text(axis.values[place]!));
    return end - start > 1 ? ends.join(" to ") : ends;
  });
  return listOut([...runs, ...(values.includes(null) ? ["never"] : [])], word);
}

export function solveSection(results: Results): Section | undefined {
  const { solving, solve } = results;
  if (!solving || !solve) return undefined;
  const view = new View(results);
  const { vary, aim, target, amount, formula } = solving;
  const axis = view.dimensions.findLast(({ name }) => name === vary)!;
  const others = view.dimensions.filter((one) => one !== axis);
  const range = `from ${axis.text(axis.values[0]!)} to ${axis.text(axis.values.at(-1)!)}`;

  const figures = ({ measured }: Solution) =>
    measured.map((one) => {
      const figure = figureOf(one);
      return `${nameOf(view, one)} is ${figure ? withBounds(figure, unitFor(view, one)) : "never set"}`;
    });

  function answer(row: Solution): string {
    const there = `${listOut(figures(row))}${view.isExact ? "" : " on fresh trials"}`;
    if (row.value === null)
      return target
        ? `No trial set ${nameOf(view, target)}, for any ${vary} ${range}`
        : `${formula} holds for no ${vary} ${range}`;
    const found = axis.label(row.value);
    if (!target) return `${formula} first holds at ${found}, where ${there}`;
    if (aim !== "target")
      return `The best ${vary} is ${axis.text(row.value)}: it gives the ${aim === "minimize" ? "lowest" : "highest"} mean, and ${there}`;
    const wanted = exactly(amount!, unitFor(view, target));
    return row.missed
      ? `No ${vary} ${range} brings ${nameOf(view, target)} near ${wanted}. The nearest is ${axis.text(row.value)}, where ${there}`
      : `${found} comes closest to ${wanted}: ${there}`;
  }

  function doubts(row: Solution): string[] {
    const rivals = row.plausible.filter((value) => value !== row.value);
    const isEnd = axis.values.length > 1 && [axis.values[0], axis.values.at(-1)].includes(row.value!);
    const mayGoOn = isEnd && rivals.length === 0 && (aim === "minimize" || aim === "maximize");
    const ties = `${valuesText(rivals, axis, "and")} ${rivals.length > 1 ? "do" : "does"} just as well`;
    return [
      ...(rivals.length === 0 || (row.value === null && target)
        ? []
        : [view.isExact ? ties : `These trials can't rule out ${valuesText(rivals, axis)}`]),
      ...(mayGoOn ? ["That is the end of the range, so a better value may lie past it"] : []),
    ];
  }

  const head = [...namesOf(others), vary, view.isExact ? "as good" : "not ruled out", "there"];
  const cells = (row: Solution) => [
    ...cellsOf(row, others),
    row.value === null ? "never" : axis.text(row.value),
    valuesText(row.plausible, axis),
    figures(row).join(", "),
  ];
  const rows = solve.flatMap((row) =>
    (row.measured.length > 0 ? row.measured : [undefined]).map((one) => ({
      ...row,
      vary,
      answer: row.value ?? "never",
      plausible: row.plausible.map((value) => value ?? "never").join(" "),
      outcome: one && nameOf(view, one),
      mean: one?.mean,
      low: one?.low,
      high: one?.high,
    })),
  );
  const columns = ["vary", "answer", "plausible", "outcome", "mean", "low", "high"] as const;
  return {
    sentences: firstFew(solve.map((row) => about(row, others, [answer(row), ...doubts(row)].join(". ")))),
    tables: (room) => (solve.length > 1 ? [table(`Solving for ${vary}`, head, solve, cells, room, "solve.csv")] : []),
    sheets: () => ({ "solve.csv": sheetOf(pathsOf(results).slice(0, -1), columns, rows) }),
    charts: () => [],
  };
}
