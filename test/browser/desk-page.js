// The desk alone on a page, answered a moment late, as a worker would answer it.
import { builtIns } from "../../src/rulesets/index.ts";
import { fromYaml } from "../../src/scenario/from-yaml.ts";
import { Problems } from "../../src/scenario/problems.ts";
import { readScenario } from "../../src/scenario/read.ts";
import { createDesk } from "../../src/workbench/editor/desk.ts";
import { outlineOf } from "../../src/workbench/engine/outline.ts";

function errorsIn(text) {
  const problems = new Problems();
  try {
    readScenario(fromYaml({ name: "scenario", text, isFile: true }, problems), builtIns, {}, problems);
    return [];
  } catch (error) {
    return error.problems;
  }
}

function onChange(text) {
  window.text = text;
  setTimeout(() => {
    desk.setOutline(text, outlineOf(text, {}, builtIns));
    desk.setProblems(text, errorsIn(text), []);
  }, 10);
}

const [form, text] = document.querySelectorAll("body > div");
const desk = createDesk(form, text, { onChange, onPasteTable: (path) => desk.useTable(path, "pasted.csv") });
window.load = (given) => {
  desk.setText(given);
  onChange(given);
};
