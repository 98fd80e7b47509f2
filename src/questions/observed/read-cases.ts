// Finds the case that each logged game was played under, and makes those that the scenario doesn't have.
import { groupBy } from "../../collections/groups.ts";
import { advice, match } from "../../words/names.ts";
import { readCell } from "../../model/cells.ts";
import { sameSettings } from "../../model/identity.ts";
import type { Sheet } from "../../scenario/files/sheet.ts";
import type { Case } from "../../scenario/scenario.ts";
import { type SweepValue, sweepValue } from "../../scenario/sweep.ts";
import { type Entry, type Typed, word } from "../../scenario/typed.ts";
import type { Asking, Start } from "../asking.ts";
import type { Column } from "./read-columns.ts";

/** Games that were played under one case. */
export interface Setup {
  played: Case;
  /** What the log says of them, by path or `variant`. */
  settings: Record<string, SweepValue>;
  /** Places among the log's games. */
  games: number[];
}

/** One thing that the whole log is set against. There are several where it doesn't say which variant or swept value. */
export interface Candidate {
  variant?: string;
  sweep?: Record<string, SweepValue>;
  setups: Setup[];
}

class Matching {
  private readonly sheet: Sheet;
  private readonly columns: readonly Column[];
  private readonly asking: Asking;
  private readonly blame: Typed;
  private readonly known: Case[];

  constructor(sheet: Sheet, columns: readonly Column[], asking: Asking, blame: Typed) {
    this.sheet = sheet;
    this.columns = columns;
    this.asking = asking;
    this.blame = blame;
    this.known = asking.starts.map(({ played }) => played);
  }

  /** `among` differ only in what the log's columns say. Nothing if the row has an error. */
  setupOf(row: number, among: readonly Start[]): Omit<Setup, "games"> | undefined {
    const { asking, known } = this;
    const before = asking.problems.count;
    const from = this.startFor(row, among);
    const entries = from ? this.entriesIn(row, from) : [];
    const draft = from?.draft.copy(false).apply(entries, { kind: "set" });
    if (!from || !draft || asking.problems.count > before) return undefined;
    let played = [from.played, ...known].find(({ settings }) =>
      sameSettings(asking.model.params, settings, draft.settings),
    );
    if (!played) {
      asking.reserve(
        1,
        this.blame,
        "Each set of parameters in the log is a case. Rename a column that isn't meant as one.",
      );
      known.push((played = asking.make(from, from.played.variant, entries).played));
    }
    const settings = this.columns.map(({ is, name, place }) => {
      if (is === "variant") return [name, from.played.variant];
      const [key, cell] = [word(name), this.sheet.cell(row, place)];
      const { param, setting } = draft.lookUp(key)!;
      return [name, sweepValue({ key, path: name, param, length: 1, at: () => cell }, cell, setting)];
    });
    return { played, settings: Object.fromEntries(settings) as Setup["settings"] };
  }

  private startFor(row: number, among: readonly Start[]): Start | undefined {
    const column = this.columns.find(({ is }) => is === "variant");
    if (!column) return among[0];
    const cell = this.sheet.cell(row, column.place);
    const names = [...new Set(among.map(({ played }) => played.variant))];
    const name = match(cell.text, names);
    const fault = cell.text === "" ? "This game has no variant." : `There is no variant "${cell.text}".`;
    return (
      among.find(({ played }) => played.variant === name) ??
      this.asking.problems.add(cell, `${fault} ${advice(cell.text, names)}`)
    );
  }

  /** A blank leaves the scenario's own setting. */
  private entriesIn(row: number, { played }: Start): Entry[] {
    return this.columns.flatMap(({ is, name, place }) => {
      if (is !== "parameter") return [];
      const value = this.sheet.cell(row, place);
      if (!readCell(value.text, { inFile: true }).blank) return { key: word(name, value.place), value };
      if (Object.hasOwn(played.sweep, name))
        this.asking.problems.add(value, `This game needs a ${name}, as the scenario sweeps it.`);
      return [];
    });
  }
}

/** `rows` are the games' places among the sheet's rows, and `columns` are those of parameters and the variant. */
export function candidatesFor(
  sheet: Sheet,
  rows: readonly number[],
  columns: readonly Column[],
  asking: Asking,
  blame: Typed,
): Candidate[] {
  const matching = new Matching(sheet, columns, asking, blame);
  const alike = [
    ...groupBy([...rows.keys()], (game) =>
      JSON.stringify(columns.map(({ place }) => sheet.rows[rows[game]!]!.cells[place])),
    ).values(),
  ];
  const hasVariant = columns.some(({ is }) => is === "variant");
  const unsaid = ({ played: { variant, sweep } }: Start) => ({
    ...(!hasVariant && { variant }),
    sweep: Object.fromEntries(Object.entries(sweep).filter(([path]) => !columns.some(({ name }) => name === path))),
  });

  const candidates = [...groupBy(asking.starts, (start) => JSON.stringify(unsaid(start))).values()].map((among) => {
    const found = alike.flatMap((games) => {
      const setup = matching.setupOf(rows[games[0]!]!, among);
      return setup ? { ...setup, games } : [];
    });
    // "3" and "3.0" are one case.
    const setups = [...groupBy(found, ({ played }) => played).values()].map((same) => ({
      ...same[0]!,
      games: same.flatMap(({ games }) => games),
    }));
    return { ...unsaid(among[0]!), setups };
  });
  // The log's parameters may be all that the variants differ in.
  const [{ setups: first }] = candidates as [(typeof candidates)[number]];
  const isSame = ({ setups }: Candidate) =>
    setups.length === first.length &&
    setups.every(({ played }, i) => sameSettings(asking.model.params, played.settings, first[i]!.played.settings));
  return candidates.every(isSame) ? [{ setups: first }] : candidates;
}
