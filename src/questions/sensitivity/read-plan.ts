// Chooses what sensitivity varies, and keeps account of what it can't.
import { listOut } from "../../words/lists.ts";
import { assumptionsOf } from "../../model/assumptions.ts";
import { unitOf } from "../../scenario/sweep.ts";
import { isEmpty, numberWord, type Typed, word, type Word } from "../../scenario/typed.ts";
import { itemsOf } from "../../scenario/words.ts";
import type { Asking } from "../asking.ts";
import {
  type Dial,
  dialsOf,
  type Origin,
  heldBy,
  isInPlay,
  isUnder,
  movesOf,
  type Single,
  singleOf,
} from "./read-dials.ts";

/** A parameter that is varied. */
export interface Varied {
  path: string;
  basis: Origin;
  /** What the scenario has it at, where that is one value. */
  from?: Single;
  unit?: string;
}

export interface NotTried {
  path: string;
  basis: Origin;
  /** The one value that was refused. Without it, the whole parameter is meant. */
  to?: Single;
  unit?: string;
  why: string;
}

export interface Planned {
  varied: Varied;
  key: Word;
  values: Typed[];
  /** The user gave the values, so one that the model refuses is an error. */
  isWritten: boolean;
  /** Places among the scenario's cases. */
  inPlay: number[];
}

function variedOf({ path, basis, param, setting }: Pick<Dial, "path" | "basis" | "param"> & Partial<Dial>): Varied {
  const [from, unit] = [singleOf(param, setting), unitOf(param)];
  return { path, basis, ...(from !== undefined && { from }), ...(unit && { unit }) };
}

const typedOf = (value: Single): Word => (typeof value === "number" ? numberWord(value) : word(String(value)));

export class Plan {
  readonly planned = new Map<string, Planned>();
  readonly notTried: NotTried[] = [];
  /** Whether any number was moved by the share. */
  usesShare = false;
  private readonly asking: Asking;
  private readonly by: number;
  private readonly dials: Dial[];
  /** Those that the user's own values stand for. */
  private readonly written = new Set<Dial>();

  constructor(asking: Asking, by: number) {
    this.asking = asking;
    this.by = by;
    this.dials = dialsOf(asking.model.params, asking.starts[0]!.played.settings);
  }

  /** A path that the user named, with or without its values. */
  addNamed(key: Word, given: Typed | undefined): void {
    const { starts, problems } = this.asking;
    const before = problems.count;
    const found = starts[0]!.draft.lookUp(key);
    if (!found || problems.count > before) return;
    const { path } = found;
    const meant = this.dials.filter((dial) => [dial.path, dial.broad].some((name) => isUnder(name, path)));
    const held = meant.map((dial) => heldBy(dial.keyed, starts));
    const isWritten = given !== undefined && !isEmpty(given);
    const clash = (isWritten || held.every(Boolean)) && (held.find(Boolean) ?? heldBy(path, starts));
    if (clash) return problems.add(key, `${path} is ${clash}, so it can't be varied too. Keep one of the two.`);
    if (this.planned.has(path) || meant.some((dial) => this.planned.has(dial.path) || this.written.has(dial)))
      return problems.add(key, `vary names ${path} twice, or a part of it. Keep one of the two.`);

    if (isWritten) {
      const values = itemsOf(given);
      if (values.length === 0) return problems.add(given, `${path} needs values to try, as in [low, high].`);
      // `opponents.skill` may stand for several values.
      const isMixed = new Set(meant.map(({ setting }) => setting)).size > 1;
      const varied = variedOf({ ...found, basis: meant[0]?.basis ?? "own", ...(isMixed && { setting: undefined }) });
      for (const dial of meant) this.written.add(dial);
      this.planned.set(path, { varied, key, values, isWritten, inPlay: [...starts.keys()] });
      return;
    }
    const [planned, listed] = [this.planned.size, this.notTried.length];
    for (const dial of meant) if (dial.param.kind !== "table") this.add(dial, [...starts.keys()]);
    if (this.planned.size > planned) return;
    const whys = listOut([...new Set(this.notTried.slice(listed).map(({ why }) => why))], "or") || "not a number";
    problems.add(key, `${path} is ${whys}, so it needs values to try: vary: { ${path}: [one, another] }`);
  }

  addEverything(): void {
    for (const dial of this.dials) if (!dial.inTable) this.addIfInPlay(dial, dial.param.kind === "row");
  }

  addAssumptions(): void {
    const { model, starts } = this.asking;
    const cases = starts.map(({ played }) => played);
    const assumptions = assumptionsOf(model, cases);
    const isOurs = ({ basis, declared }: Dial) =>
      basis !== "printed" && assumptions.some(({ path }) => isUnder(declared, path));
    // Nothing in a script is printed anywhere, so any of its parameters may be a guess.
    const isGuess = (dial: Dial) => (dial.basis === "own" ? !!model.own?.plays : isOurs(dial));
    const guesses = this.dials.filter((dial) => !dial.inTable && isGuess(dial));
    for (const dial of guesses) this.addIfInPlay(dial);

    const borrowed = new Set(model.own?.borrowed().map(({ path }) => path));
    for (const { path, basis } of assumptions) {
      const isCovered = ({ declared, param }: Dial) =>
        isUnder(declared, path) || (param.kind === "table" && isUnder(path, declared));
      if (Object.hasOwn(model.rulings ?? {}, path)) this.notTried.push({ path, basis, why: "a fixed ruling" });
      else if (borrowed.has(path)) this.notTried.push({ path, basis, why: "inside play()" });
      else if (guesses.some(isCovered)) continue;
      else this.notTried.push({ path, basis, why: heldBy(path, starts) ?? "in a table" });
    }
  }

  private addIfInPlay(dial: Dial, namesRow = false): void {
    if (this.planned.has(dial.path) || this.written.has(dial)) return;
    const inPlay = this.asking.starts.flatMap(({ played }, i) => (isInPlay(dial, played) ? i : []));
    if (inPlay.length > 0) this.add(dial, inPlay, namesRow);
  }

  /** Another gun or crime is another question, so a parameter that `namesRow` is left unless it is asked for. */
  private add(dial: Dial, inPlay: number[], namesRow = false): void {
    const { path, basis } = dial;
    const { starts } = this.asking;
    const moves =
      heldBy(dial.keyed, starts) ?? (namesRow ? "a table's row" : movesOf(dial, this.by, starts[0]!.played.settings));
    if (typeof moves === "string") {
      if (!this.notTried.some((one) => one.path === path)) this.notTried.push({ path, basis, why: moves });
      return;
    }
    this.usesShare ||= typeof moves[0] === "number";
    const values = moves.map(typedOf);
    this.planned.set(path, { varied: variedOf(dial), key: word(path), values, isWritten: false, inPlay });
  }
}
