import { SCENARIO_FILE } from "../scenario/file-limits.ts";

/** A scenario, with the tables and other files that it reads. */
export interface Sources {
  text: string;
  /** By the name that the scenario has for each. A workbook is its bytes in base 64. */
  files: Readonly<Record<string, string>>;
}

/** What is answered, and what a link holds. */
export interface SavedWork extends Sources {
  /** While there is one, it is answered in place of the scenario. */
  formula: string;
}

/** Whatever was stored or sent, if it is work at all. */
export function asWork(data: unknown): SavedWork | undefined {
  const { text, files = {}, formula = "" } = (data ?? {}) as Partial<Record<keyof SavedWork, unknown>>;
  if (typeof text !== "string" || typeof formula !== "string" || typeof files !== "object" || files === null)
    return undefined;
  const entries = Object.entries(files);
  return entries.every(([, held]) => typeof held === "string")
    ? { text, formula, files: Object.fromEntries(entries) }
    : undefined;
}

export const baseName = (path: string): string => path.split(/[/\\]/).at(-1)!;

const asPattern = (text: string): string => text.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&");

const withoutComments = (text: string): string =>
  text.replaceAll(/("[^"\n]*"|'[^'\n]*')|(?<!\S)#.*/g, (_, quoted: string = "") => quoted);

/** The files that the scenario names outside its comments, and those that they name. It needn't be sound YAML. */
export function filesInUse({ text, files }: Sources): Sources["files"] {
  const used = new Set<string>();
  const readers = [text];
  for (const reader of readers) {
    const code = withoutComments(reader);
    for (const [name, held] of Object.entries(files)) {
      const mention = new RegExp(String.raw`(?<![\p{L}\d_.\-])${asPattern(baseName(name))}(?![\p{L}\d_])`, "u");
      if (used.has(name) || !mention.test(code)) continue;
      used.add(name);
      if (SCENARIO_FILE.test(name)) readers.push(held);
    }
  }
  return Object.fromEntries(Object.entries(files).filter(([name]) => used.has(name)));
}

export function isSame(a: Sources, b: Sources): boolean {
  if (a.text !== b.text) return false;
  const [ours, theirs] = [filesInUse(a), filesInUse(b)];
  return Object.keys({ ...ours, ...theirs }).every((name) => ours[name] === theirs[name]);
}

function pathIn(text: string, name: string): string | undefined {
  const pattern = String.raw`(?<=[:,{["']|- ) {0,80}((?:[^:,{}[\]"'\n]{0,200}[/\\])?${asPattern(name)})(?![^\s,}\]"'])`;
  const paths = new Set(Array.from(withoutComments(text).matchAll(new RegExp(pattern, "gi")), ([, path]) => path!));
  return paths.has(name) ? name : paths.size === 1 ? [...paths][0] : undefined;
}

/** What a scenario calls a file of this name. A browser isn't told a file's folder, so it has to be the only one. */
export function pathFor({ text, files }: Sources, name: string): string | undefined {
  const throughOthers = Object.entries(filesInUse({ text, files })).flatMap(([reader, held]) => {
    const path = SCENARIO_FILE.test(reader) ? pathIn(held, name) : undefined;
    return path === undefined ? [] : reader.slice(0, -baseName(reader).length) + path;
  });
  return pathIn(text, name) ?? throughOthers[0];
}

export function titleOf({ text }: Pick<Sources, "text">): string {
  const valueOf = (key: string) => new RegExp(`^${key}: *["']?(.*?)["']? *$`, "im").exec(text.slice(0, 2000))?.[1];
  return valueOf("title") || valueOf("model") || "Untitled";
}
