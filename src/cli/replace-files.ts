// Puts a set of files in a folder, all or none.
import { createHash } from "node:crypto";
import {
  accessSync,
  constants,
  statSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";

export type Files = Map<string, string | Uint8Array>;

/** Lists what the last run wrote, so that the next can clear what it doesn't write again, and nothing else. */
const RECORD = ".longodds-files";

function line(name: string, content: string | Uint8Array): string {
  return `${createHash("sha256").update(content).digest("hex")}  ${name}`;
}

/** Files from the last run that this one doesn't write, unless someone has changed them since. */
function staleFiles(folder: string, files: Files): string[] {
  const path = join(folder, RECORD);
  const recorded = existsSync(path) ? readFileSync(path, "utf8").split("\n") : [];
  return readdirSync(folder, { withFileTypes: true })
    .filter(
      (entry) =>
        entry.isFile() && !files.has(entry.name) && recorded.some((known) => known.endsWith(`  ${entry.name}`)),
    )
    .map(({ name }) => name)
    .filter((name) => recorded.includes(line(name, readFileSync(join(folder, name)))));
}

/** Finds out before a long run, and without making anything, that its report would have nowhere to go. */
export function checkWritable(folder: string): void {
  let nearest = resolve(folder);
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory()) throw new Error(`The report can't go in ${folder}, as ${nearest} is a file.`);
  accessSync(nearest, constants.W_OK);
}

/** It never yields, so Ctrl-C is heard only before it starts or after it ends. */
export function replaceFiles(folder: string, files: Files): void {
  mkdirSync(folder, { recursive: true });
  const all: Files = new Map(files).set(
    RECORD,
    [...files].map(([name, content]) => `${line(name, content)}\n`).join(""),
  );
  const leaving = [...all.keys(), ...staleFiles(folder, all)].filter((name) => existsSync(join(folder, name)));
  const blocked = leaving.find((name) => lstatSync(join(folder, name)).isDirectory());
  if (blocked) throw new Error(`${join(folder, blocked)} is a folder, and the report has a file of that name.`);

  const staging = mkdtempSync(join(folder, ".longodds-"));
  const moves: [from: string, to: string][] = [];
  const move = (from: string, to: string) => {
    renameSync(from, to);
    moves.push([from, to]);
  };
  try {
    for (const [name, content] of all) writeFileSync(join(staging, `new-${name}`), content);
    for (const name of leaving) move(join(folder, name), join(staging, `old-${name}`));
    for (const name of all.keys()) move(join(staging, `new-${name}`), join(folder, name));
  } catch (error) {
    // If putting them back fails too, the staging folder stays, with the old files in it.
    for (const [from, to] of moves.toReversed()) renameSync(to, from);
    rmSync(staging, { recursive: true });
    throw error;
  }
  rmSync(staging, { recursive: true });
}
