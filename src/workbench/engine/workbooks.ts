// Workbooks are kept as they were saved, and turned into text for the scenario's reader.
import { WORKBOOK_FILE } from "../../scenario/file-limits.ts";
import { sheetsIn, workbookText } from "../../scenario/files/workbook.ts";
import { InputError } from "../../scenario/problems.ts";
import { fromBase64 } from "../base64.ts";
import { filesInUse, type SavedWork } from "../work.ts";

/** By name. Every keystroke reads the scenario again, and unzipping is slow. */
const lastRead = new Map<string, { base64: string; text: string }>();

async function textOf(name: string, base64: string): Promise<string> {
  const last = lastRead.get(name);
  if (last?.base64 === base64) return last.text;
  const text = await workbookText(fromBase64(base64));
  if (typeof text !== "string") throw new InputError(`${name}: ${text.refusal}`);
  lastRead.set(name, { base64, text });
  return text;
}

/** The work with only the files that it uses, each as text. Throws an InputError. */
export async function withFilesAsText(work: SavedWork): Promise<SavedWork> {
  const files = Object.entries(filesInUse(work)).map(async ([name, held]) => [
    name,
    WORKBOOK_FILE.test(name) ? await textOf(name, held) : held,
  ]);
  return { ...work, files: Object.fromEntries(await Promise.all(files)) as SavedWork["files"] };
}

/** Each sheet as CSV. */
export const sheetsOf = async (name: string, base64: string) => sheetsIn(await textOf(name, base64));
