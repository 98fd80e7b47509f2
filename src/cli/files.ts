// Reads a scenario and its tables from disk.
import { createReadStream, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { nearest } from "../language/names.ts";
import { textIn } from "../scenario/bytes.ts";
import { MAX_BYTES, TABLE_FILE } from "../scenario/file-limits.ts";
import { TOO_LARGE } from "../scenario/from-yaml.ts";
import { InputError } from "../scenario/problems.ts";
import type { Opener } from "../scenario/table-files.ts";

export async function readScenarioFile(path: string): Promise<string> {
  // One byte past the limit is enough to know, and a pipe may never end.
  const bytes = await buffer(createReadStream(path, { end: MAX_BYTES }));
  if (bytes.length > MAX_BYTES) throw new InputError(`${path}: ${TOO_LARGE}`);
  return textIn(bytes);
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** A scenario may come from a stranger, so it reads only tables, in or below `folder`. */
export function tableOpener(folder: string): Opener {
  return (typed) => {
    const name = typed.replaceAll("\\", "/");
    const path = resolve(folder, name);
    const outside = {
      refusal: `A scenario can read only files in or below its own folder, and ${typed} isn't. Move it there.`,
    };
    if (!isWithin(resolve(folder), path)) return outside;
    if (!TABLE_FILE.test(name)) return { refusal: `A table file ends in .csv, .tsv or .txt. Save ${typed} as CSV.` };
    try {
      const real = realpathSync(path);
      const stats = statSync(real);
      if (!isWithin(realpathSync(folder), real)) return outside;
      if (!stats.isFile() || !TABLE_FILE.test(real)) return { refusal: `${typed} isn't a table file.` };
      if (stats.size > MAX_BYTES) return { refusal: `${typed}: A table file can be 1 MB at most.` };
      return { name: join(folder, name), text: textIn(readFileSync(real)), isFile: true };
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code !== "ENOENT") return { refusal: `${typed} can't be read: ${message}` };
      const guess =
        dirname(name) === "." &&
        nearest(
          name,
          readdirSync(folder).filter((file) => TABLE_FILE.test(file)),
        );
      return {
        refusal: `There is no file ${typed} in the scenario's folder.${guess ? ` Did you mean "${guess}"?` : ""}`,
      };
    }
  };
}
