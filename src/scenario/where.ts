import { SeededBox } from "../chance/seeded-box.ts";
import { compile } from "../language/formula.ts";
import { sameType, type Type } from "../language/types.ts";
import { constantsOf } from "../model/constants.ts";
import { Findings } from "../model/findings.ts";
import type { Fields, Settings } from "../model/params.ts";

const NO_DICE =
  "where chooses cases before any is played, so it can't roll dice. To count only some trials, use given.";

/**
 * `where`, as a test of a case's settings. The parameters that it names are handed in at each
 * use, since compiling it for each of a million combinations would take minutes.
 */
export class Where {
  readonly findings = new Findings();
  private readonly box = new SeededBox("");
  private readonly text: string;
  private readonly params: Fields;
  private names: string[] | undefined;
  private compiled: { types: Type[]; test: (...values: unknown[]) => unknown } | undefined;

  constructor(text: string, params: Fields) {
    this.text = text;
    this.params = params;
  }

  /** The parameters that it names. */
  reads(settings: Settings): string[] {
    if (this.names) return this.names;
    const { constants } = compile(
      this.text,
      "where",
      { inputs: [], constants: constantsOf(this.params, settings) },
      "flag",
    );
    return (this.names = [...constants]);
  }

  /** Nothing if the formula has an error. */
  allows(settings: Settings): boolean | undefined {
    const { text, findings, box } = this;
    const constants = constantsOf(this.params, settings);
    const names = this.reads(settings);
    const named = names.map((name) => constants.get(name)!);
    const types = named.map(({ type }) => type);
    if (!this.compiled?.types.every((type, i) => sameType(type, types[i]!))) {
      const inputs = names.map((name, i) => ({ name, type: types[i]! }));
      const formula = compile(text, "where", { inputs, constants }, "flag");
      if (!findings.accept("where", text, formula, NO_DICE)) return undefined;
      this.compiled = { types, test: formula.bind(box, "where") };
    }
    box.startTrial(0);
    return findings.attempt("where", () => this.compiled!.test(...named.map(({ value }) => value)) as boolean);
  }
}
