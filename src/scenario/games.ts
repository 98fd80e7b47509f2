// What play() plays: a model, set up as a scenario's `set` would set it up.
import type { DiceBox } from "../chance/dice.ts";
import { SeededBox } from "../chance/seeded-box.ts";
import { Memo } from "../collections/memo.ts";
import { advice, fold, match } from "../words/names.ts";
import { fail, FormulaError, type Site, slot } from "../language/runtime.ts";
import type { Game, Games, Setup } from "../language/scope.ts";
import { ANY, join, recordOf, type Type, type Value } from "../language/types.ts";
import { assumptionsOf, type CaseInPlay, caveatsOf } from "../model/assumptions.ts";
import type { Assumption, Model } from "../model/model.ts";
import { readyCase, type ReadyCase, typeOf } from "../model/ready-case.ts";
import { Draft } from "./draft.ts";
import { fromData } from "./from-data.ts";
import { InputError, Problems } from "./problems.ts";
import { word } from "./typed.ts";

/** Setting a model up is real work, so an endless loop of plays has to end sooner than one of dice. */
const STEPS_A_PLAY = 500;
const STEPS_TO_PREPARE = 40_000;
/** A category may depend on text that is handed in, so each of a few words is tried. */
const MOST_WORDS_TRIED = 30;

/** The case, or for each setup what is wrong with it. One with no value is left at its default. */
function setUp(model: Model, setups: readonly Pick<Setup, "path" | "value">[], box: DiceBox) {
  const remarks: Game["remarks"] = [];
  let draft = new Draft(model.params, new Problems());
  const layer = { kind: "set" } as const;
  for (const [input, { path, value }] of setups.entries()) {
    const problems = new Problems();
    draft = new Draft(model.params, problems, draft.settings, draft.origins);
    try {
      if (value === undefined) draft.lookUp(word(path));
      else draft.apply([{ key: word(path), value: fromData(value, problems) }], layer);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    remarks.push(...problems.list().map(({ message }) => ({ level: "error" as const, input, message })));
  }
  const ready = readyCase(model, draft.settings, { derive: [] }, box);
  const found = ready.findings.map(({ level, path, message }) => {
    const input = setups.findIndex((setup) => fold(setup.path.split(".")[0]!) === fold(path.split(".")[0]!));
    return { level: level === "warning" ? level : ("error" as const), input: input < 0 ? undefined : input, message };
  });
  return { ready, settings: draft.settings, remarks, found };
}

function recordFor({ outcomes }: ReadyCase): Type {
  return recordOf(outcomes.map((one) => [fold(one.name), typeOf(one)]));
}

function playerOf(model: Model, paths: readonly string[], outer: DiceBox, roller: string) {
  let preparing = false;
  const box: DiceBox = {
    dice: (name) => outer.dice(`${roller} ${name}`),
    // Which trial prepares a case depends on how the run was shared out, so that mustn't count.
    spend: (steps, doing) => (preparing ? meter : outer).spend(steps, doing),
    say: outer.say,
    witness: outer.witness,
    loop: outer.loop,
    solver: outer.solver,
  };
  const meter = new SeededBox("");
  const dice = box.dice("model");
  const prepared = new Memo<ReturnType<ReadyCase["start"]>>();

  function prepare(site: Site, values: readonly Value[]) {
    outer.solver?.charge(STEPS_TO_PREPARE);
    preparing = true;
    meter.startTrial(0);
    try {
      const { ready, remarks, found } = setUp(
        model,
        paths.map((path, i) => ({ path, value: values[i] })),
        box,
      );
      const refusal = [...remarks, ...found].find(({ level }) => level === "error");
      return refusal ? fail(site, refusal.message) : ready.start();
    } finally {
      preparing = false;
    }
  }

  return (site: Site, values: readonly Value[]): Value => {
    outer.spend(STEPS_A_PLAY, site.doing);
    const { play, outcomes } = prepared.get(JSON.stringify(values), () => prepare(site, values));
    const out: Record<string, string | number | boolean | undefined> = {};
    try {
      play(dice, out);
    } catch (error) {
      if (error instanceof FormulaError) fail(site, `In ${model.id}, ${error.site.path} failed: ${error.message}`);
      throw error;
    }
    const record: Record<string, Value> = {};
    for (const { name } of outcomes) {
      const value = out[name];
      if (value !== undefined) record[slot(name)] = typeof value === "boolean" ? +value : value;
    }
    return record;
  };
}

export class ModelGames implements Games {
  private readonly models: readonly Model[];
  private readonly found = new Memo<Game>();
  private readonly played = new Map<Model, CaseInPlay[]>();

  constructor(models: readonly Model[]) {
    this.models = models;
  }

  named(id: string): Model | undefined {
    return this.models.find((model) => match(id, [model.id]));
  }

  find(id: string, setups: readonly Setup[]): Game {
    const key = JSON.stringify([id, setups], (_, value: unknown) =>
      value instanceof Map ? { fields: [...value] } : value,
    );
    return this.found.get(key, () => this.game(id, setups));
  }

  /** What the models that are played rest on. Values that a trial works out may bring any rule into play. */
  assumptions(): Assumption[] {
    return [...this.played].flatMap(([model, cases]) =>
      assumptionsOf(model, cases).map(({ path, basis, about }) => ({ path: `${model.id} ${path}`, basis, about })),
    );
  }

  caveats(): string[] {
    return [...this.played].flatMap(([model, cases]) => caveatsOf(model, assumptionsOf(model, cases)));
  }

  private game(id: string, setups: readonly Setup[]): Game {
    const model = this.named(id);
    if (!model) {
      const message = `There is no model "${id}". ${advice(
        id,
        this.models.map((known) => known.id),
      )}`;
      return { remarks: [{ level: "error", input: undefined, message }], outcomes: ANY, player: () => () => 0 };
    }
    const check = (some: readonly Setup[]) => setUp(model, some, new SeededBox(""));
    const { ready, settings, remarks, found } = check(setups);
    const isWritten = setups.every(({ value }) => value !== undefined);
    const others = setups.flatMap((setup, i) =>
      setup.value === undefined
        ? setup.words.slice(0, MOST_WORDS_TRIED).map((value) => check(setups.with(i, { ...setup, value })))
        : [],
    );
    this.played.set(model, [...(this.played.get(model) ?? []), { settings, inPlay: isWritten ? ready.inPlay : {} }]);
    return {
      remarks: remarks.length === 0 && isWritten ? found : remarks,
      outcomes: others.reduce((all, other) => join(all, recordFor(other.ready)), recordFor(ready)),
      player: (box, roller) =>
        playerOf(
          model,
          setups.map(({ path }) => path),
          box,
          roller,
        ),
    };
  }
}
