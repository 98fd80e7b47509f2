// The bundle of plain-odds.ts, with the bytecode that the build kept. Another Node finds none, and compiles the text.
import type * as Fs from "node:fs";
import { createRequire } from "node:module";
import { Script } from "node:vm";
import type * as PlainOdds from "./plain-odds.ts";

const file = new URL("../bundle/plain-odds.cjs", import.meta.url);
const require = createRequire(file);
// Importing it would load its streams and promises too.
const { existsSync, readFileSync, writeFileSync } = require("node:fs") as typeof Fs;

const cache = new URL(`plain-odds-${process.version}-${process.platform}-${process.arch}.cache`, file);
const script = new Script(`(function (module, require, bundleUrl) {${readFileSync(file, "utf8")}\n})`, {
  filename: file.href,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});
const bundle = { exports: {} };
script.runInThisContext()(bundle, require, file.href);

export const { plainOdds } = bundle.exports as typeof PlainOdds;

/** Covers the functions that have been called so far. */
export const keepBytecode = (): void => writeFileSync(cache, script.createCachedData());
