// Puts a set of files in a folder, all or none.
import { createHash } from "node:crypto";
import {
  accessSync,
  constants,
  statSync,
  existsSync,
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

/** Whether a file is just as the last run left it. */
function isOurs(folder: string, name: string, recorded: readonly string[]): boolean {
  return (
    recorded.some((known) => known.endsWith(`  ${name}`)) &&
    recorded.includes(line(name, readFileSync(join(folder, name))))
  );
}

function keptName(folder: string, name: string): string {
  let kept = `kept-${name}`;
  for (let n = 2; existsSync(join(folder, kept)); n++) kept = `kept-${n}-${name}`;
  return kept;
}

/** Finds out before a long run, and without making anything, that its report would have nowhere to go. */
export function checkWritable(folder: string): void {
  let nearest = resolve(folder);
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory()) throw new Error(`The report can't go in ${folder}, as ${nearest} is a file.`);
  accessSync(nearest, constants.W_OK);
}

/**
 * A file in the way that isn't ours, or was edited, is renamed and not replaced: this gives its new name.
 * It never yields, so Ctrl-C is heard only before it starts or after it ends.
 */
export function replaceFiles(folder: string, files: Files): string[] {
  mkdirSync(folder, { recursive: true });
  const all: Files = new Map(files).set(
    RECORD,
    [...files].map(([name, content]) => `${line(name, content)}\n`).join(""),
  );
  const present = readdirSync(folder, { withFileTypes: true });
  const blocked = present.find((entry) => entry.isDirectory() && all.has(entry.name));
  if (blocked) throw new Error(`${join(folder, blocked.name)} is a folder, and the report has a file of that name.`);
  const recorded = existsSync(join(folder, RECORD)) ? readFileSync(join(folder, RECORD), "utf8").split("\n") : [];
  const ours = present.filter(
    (entry) => entry.isFile() && (entry.name === RECORD || isOurs(folder, entry.name, recorded)),
  );
  const inTheWay = present.filter((entry) => all.has(entry.name) && !ours.includes(entry));
  const kept = inTheWay.map(({ name }) => [name, keptName(folder, name)] as const);

  const staging = mkdtempSync(join(folder, ".longodds-"));
  const moves: [from: string, to: string][] = [];
  const move = (from: string, to: string) => {
    renameSync(from, to);
    moves.push([from, to]);
  };
  try {
    for (const [name, content] of all) writeFileSync(join(staging, `new-${name}`), content);
    for (const [name, newName] of kept) move(join(folder, name), join(folder, newName));
    for (const { name } of ours) move(join(folder, name), join(staging, `old-${name}`));
    for (const name of all.keys()) move(join(staging, `new-${name}`), join(folder, name));
  } catch (error) {
    // If putting them back fails too, the staging folder stays, with the old files in it.
    for (const [from, to] of moves.toReversed()) renameSync(to, from);
    rmSync(staging, { recursive: true });
    throw error;
  }
  rmSync(staging, { recursive: true });
  return kept.map(([, newName]) => newName);
}
