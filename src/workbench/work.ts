/** All that a visitor has made: what is kept over a reload, and what a link holds. */
export interface Work {
  text: string;
  /** Table files, by name. */
  files: Record<string, string>;
  /** While there is one, it is answered in place of the scenario. */
  formula: string;
}

/** Whatever was stored or sent, if it is work at all. */
export function asWork(data: unknown): Work | undefined {
  const { text, files = {}, formula = "" } = (data ?? {}) as Partial<Record<keyof Work, unknown>>;
  if (typeof text !== "string" || typeof formula !== "string" || typeof files !== "object" || files === null)
    return undefined;
  const entries = Object.entries(files);
  return entries.every(([, held]) => typeof held === "string")
    ? { text, formula, files: Object.fromEntries(entries) }
    : undefined;
}

/** The table files that the scenario still names. */
export function filesInUse({ text, files }: Work): Work["files"] {
  return Object.fromEntries(Object.entries(files).filter(([name]) => text.includes(name)));
}

export const isSame = (a: Work, b: Work): boolean =>
  a.text === b.text && JSON.stringify(filesInUse(a)) === JSON.stringify(filesInUse(b));

/** What a scenario calls a file of this name. A browser isn't told a file's folder, so it has to be the only one. */
export function pathIn(text: string, name: string): string | undefined {
  const literal = name.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const pattern = String.raw`(?<=[:,{["']|- ) {0,80}((?:[^:,{}[\]"'\n]{0,200}[/\\])?${literal})(?![^\s,}\]"'])`;
  const paths = new Set(Array.from(text.matchAll(new RegExp(pattern, "gi")), ([, path]) => path!));
  return paths.has(name) ? name : paths.size === 1 ? [...paths][0] : undefined;
}

export function titleOf({ text }: Work): string {
  return /^title: *["']?(.*?)["']?\s*$/im.exec(text.slice(0, 2000))?.[1] || "Untitled";
}
