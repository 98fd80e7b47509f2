// Finds what `run` was asked for: a file, a shipped scenario or a model.
import { isUtf8 } from "node:buffer";
import { createReadStream, readdirSync, statSync } from "node:fs";
import { basename, parse } from "node:path";
import { buffer } from "node:stream/consumers";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { match, nearest } from "../language/names.ts";
import { builtIns } from "../rulesets/index.ts";
import { fromData } from "../scenario/from-data.ts";
import { fromYaml, MAX_BYTES, TOO_LARGE } from "../scenario/from-yaml.ts";
import type { Overrides } from "../scenario/options.ts";
import { InputError, type Problems } from "../scenario/problems.ts";
import { readScenario } from "../scenario/read.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { findShipped, shippedScenarios } from "./shipped.ts";

async function readTextFile(path: string): Promise<string> {
  // One byte past the limit is enough to know, and a pipe may never end.
  const bytes = await buffer(createReadStream(path, { end: MAX_BYTES }));
  if (bytes.length > MAX_BYTES) throw new InputError(`${path}: ${TOO_LARGE}`);
  return legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
}

function isFile(path: string): boolean {
  try {
    return !statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** `name` is what its report's folder is called. */
export async function loadScenario(
  wanted: string,
  overrides: Overrides,
  problems: Problems,
): Promise<{ name: string; scenario: Scenario }> {
  const own = [wanted, `${wanted}.yaml`].find(isFile);
  const path = own ?? findShipped(wanted)?.path;
  if (path !== undefined) {
    const source = { name: own ?? basename(path), text: await readTextFile(path), isFile: true };
    return {
      name: parse(path).name,
      scenario: readScenario(fromYaml(source, problems), builtIns, overrides, problems),
    };
  }
  const ids = builtIns.map(({ id }) => id);
  const model = match(wanted, ids);
  if (model)
    return { name: model, scenario: readScenario(fromData({ model }, problems), builtIns, overrides, problems) };

  const nearby = readdirSync(".").filter((file) => /\.(ya?ml|json)(\.txt)?$/i.test(file));
  const guess = nearest(wanted, [...nearby, ...shippedScenarios().map(({ name }) => name), ...ids]);
  const fix = /^[\d(]*d[\d%]/i.test(wanted) ? `For a formula, use: longodds odds "${wanted}"` : 'See "longodds list".';
  throw new InputError(
    `There is no file, shipped scenario or model called "${wanted}". ${guess ? `Did you mean "${guess}"?` : fix}`,
  );
}
