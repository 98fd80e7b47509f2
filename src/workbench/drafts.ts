// Every scenario that the visitor has worked on, kept in the browser until they delete it.
import { createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";
import { asWork, filesInUse, isSame, type Sources, type SavedWork } from "./work.ts";

export interface Draft {
  id: string;
  /** What the visitor has called it, in place of its title. */
  name?: string;
  text: string;
  fileNames: string[];
  /** When it was last changed, as `Date.now()` gives it. */
  at: number;
}

/** The 1 is the version of the format. Files are kept apart, so that typing doesn't write them again. */
const store = createStore("longodds", "drafts 1");
const draftKey = (id: string) => `draft ${id}`;
const filesKey = (id: string) => `files ${id}`;

export const newDraftId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** The latest first. */
export async function listDrafts(): Promise<Draft[]> {
  const names = (await keys<string>(store)).filter((key) => key.startsWith(draftKey("")));
  return (await getMany<Draft>(names, store)).filter((draft) => draft !== undefined).toSorted((a, b) => b.at - a.at);
}

export async function readDraft(id: string): Promise<Sources | undefined> {
  const [draft, files] = (await getMany([draftKey(id), filesKey(id)], store)) as [Draft?, Sources["files"]?];
  return draft && { text: draft.text, files: files ?? {} };
}

/** The id of a draft that is just this, so that opening a link twice doesn't keep it twice. */
export async function findDraft(sources: Sources): Promise<string | undefined> {
  const alike = (await listDrafts()).filter(({ text }) => text === sources.text);
  const held = await Promise.all(alike.map(({ id }) => readDraft(id)));
  return alike.find((_, i) => held[i] && isSame(held[i], sources))?.id;
}

export async function writeDraft(id: string, sources: Sources, { hasNewFiles = true, at = Date.now() } = {}) {
  const stored = await get<Draft>(draftKey(id), store);
  const draft: Draft = { ...stored, id, text: sources.text, fileNames: Object.keys(filesInUse(sources)), at };
  const files: [string, unknown][] = hasNewFiles || !stored ? [[filesKey(id), sources.files]] : [];
  await setMany([[draftKey(id), draft], ...files], store);
}

export async function renameDraft(id: string, name: string): Promise<void> {
  const stored = await get<Draft>(draftKey(id), store);
  if (stored) await setMany([[draftKey(id), { ...stored, name }]], store);
}

/** Gives the function that puts it back. */
export async function deleteDraft(id: string): Promise<() => Promise<void>> {
  const both = [draftKey(id), filesKey(id)];
  const held = await getMany<unknown>(both, store);
  await delMany(both, store);
  return () =>
    setMany(
      both.map((key, i) => [key, held[i]]),
      store,
    );
}

const RELEASED = { latest: "longodds work 1", earlier: "longodds earlier work 1" };

/** Moves what version 0.1.0 kept into drafts, and gives the work that it would have opened. */
export async function migrateStoredWork(): Promise<SavedWork | undefined> {
  const places = [
    [sessionStorage, RELEASED.latest],
    [localStorage, RELEASED.latest],
    [localStorage, RELEASED.earlier],
  ] as const;
  const stored = places.flatMap(([storage, key]) => JSON.parse(storage.getItem(key) ?? "[]") as { at?: number }[]);
  try {
    for (const data of stored) {
      const work = asWork(data);
      // oxlint-disable-next-line no-await-in-loop -- one may be a copy of the last
      if (work && !(await findDraft(work))) await writeDraft(newDraftId(), work, { at: data.at });
    }
    for (const [storage, key] of places) storage.removeItem(key);
  } catch {
    // It stays where it was, to be moved another time.
  }
  return asWork(stored[0]);
}
