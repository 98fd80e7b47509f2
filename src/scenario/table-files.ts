// Tables in files, as spreadsheets save them.
import { fold } from "../language/names.ts";
import type { Problems } from "./problems.ts";
import { readSheet } from "./sheet.ts";
import { bare, type Source, type Typed } from "./typed.ts";

/** Reads a file that a scenario names, or says why it can't. */
export type Opener = (name: string) => Source | { refusal: string };

export class TableFiles {
  private readonly open: Opener | undefined;
  private readonly problems: Problems;
  private readonly read = new Map<string, Typed | undefined>();

  constructor(open: Opener | undefined, problems: Problems) {
    this.open = open;
    this.problems = problems;
  }

  /** The rows of the file that `typed` names, or else `typed` itself. Nothing if the file is refused. */
  resolve(typed: Typed): Typed | undefined {
    const [only, other] = typed.kind === "mapping" ? typed.entries : [];
    const name = only && !other && fold(only.key.text) === "file" ? only.value : typed;
    if (name.kind !== "word" || (name === typed && !/\.[ct]sv$/i.test(bare(name)))) return typed;
    const path = bare(name);
    if (!this.read.has(path)) {
      const source = this.open?.(path) ?? {
        refusal: "This scenario has no folder to read a table from. Write the rows here.",
      };
      const rows =
        "refusal" in source ? this.problems.add(name, source.refusal) : readSheet(source, name, this.problems);
      this.read.set(path, rows);
    }
    return this.read.get(path);
  }
}
