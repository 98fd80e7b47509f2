import { tellTrial } from "../../src/engines/replay.ts";
import { compile } from "../../src/language/formula.ts";
import { readyCase } from "../../src/model/ready-case.ts";
import { builtIns } from "../../src/rulesets/index.ts";
import { fromData } from "../../src/scenario/from-data.ts";
import { fromYaml } from "../../src/scenario/from-yaml.ts";
import { InputError, Problems } from "../../src/scenario/problems.ts";
import { readScenario } from "../../src/scenario/read.ts";
import { inlineExecutor } from "../../src/study/executor.ts";
import { runStudy } from "../../src/study/study.ts";
import { scriptedBox } from "./dice.js";

export function compiled(text, wanted = "outcome") {
  return compile(text, "test", { inputs: [], constants: NO_CONSTANTS }, wanted);
}

const NO_CONSTANTS = { names: () => [], get: () => undefined };

/** A checked scenario, from YAML or an object. */
export function read(scenario, models = builtIns) {
  const problems = new Problems();
  const root =
    typeof scenario === "string"
      ? fromYaml({ name: "test.yaml", text: scenario, isFile: true }, problems)
      : fromData(scenario, problems);
  return readScenario(root, models, {}, problems);
}

/** By the scenario's own method, which is `auto` unless it says otherwise. */
export async function answer(scenario, models = builtIns) {
  return runStudy(read(scenario, models), inlineExecutor(models));
}

/** Sampled, unless the scenario asks for exact odds. */
export async function play(scenario, models = builtIns) {
  const checked = read(scenario, models);
  return runStudy(
    { ...checked, method: checked.method === "auto" ? "sample" : checked.method },
    inlineExecutor(models),
  );
}

/** The problems for which a scenario is refused. */
export function problemsOf(scenario) {
  try {
    read(scenario);
  } catch (error) {
    if (error instanceof InputError) return error.problems;
    throw error;
  }
  throw new Error("The scenario wasn't refused.");
}

/** One case's trial on the dice of `box`, giving its outcomes. */
export function trialOf(model, settings, box) {
  const playable = readyCase(model, settings, { derive: [] }, box).start();
  return () => {
    const out = {};
    playable.play(box.dice("model"), out);
    return out;
  };
}

export function prepared(model, set) {
  const scenario = read({ model, set });
  return (box) => trialOf(scenario.model, scenario.cases[0].settings, box);
}

/** Plays one trial with the listed rolls, all of which must be used. */
export function scripted(model, set, script) {
  const box = scriptedBox(script);
  const out = prepared(model, set)(box)();
  if (Object.keys(box.unused()).length > 0) throw new Error(`Rolls left over: ${JSON.stringify(box.unused())}`);
  return out;
}

/** The outcomes of a script's first trial, as a replay gives them. `more` is the rest of its scenario. */
export function outcomesOf(script, more = {}) {
  const { model, cases, additions, seed } = read({ ...more, script });
  const story = tellTrial({ model, settings: cases.at(-1).settings, additions, seed }, 0);
  if (story.failure || story.unfinished) throw new Error(story.failure?.message ?? `Unfinished: ${story.unfinished}`);
  return story.outcomes;
}
