// Keeps work in the browser: each tab's own, the latest of any tab, and what opening something else has pushed aside.
import { asWork, filesInUse, isSame, type Work } from "./work.ts";

const [LATEST, EARLIER] = ["longodds work 1", "longodds earlier work 1"];
const MOST_KEPT = 20;
const THIS_TAB = Math.random();

export interface Kept extends Work {
  /** When it was kept, as `Date.now()` gives it. */
  at?: number | undefined;
  /** The tab that it is the latest work of. */
  tab?: number | undefined;
}

function asKept(data: unknown): Kept | undefined {
  const work = asWork(data);
  return work && { ...work, at: (data as Kept).at, tab: (data as Kept).tab };
}

function read(store: () => Storage, key: string): unknown {
  try {
    return JSON.parse(store().getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** False where the browser is full, or is set to keep nothing. */
function write(store: () => Storage, key: string, data: unknown): boolean {
  try {
    store().setItem(key, JSON.stringify(data));
    return true;
  } catch {
    return false;
  }
}

export function lastWork(): Work | undefined {
  return asWork(read(() => sessionStorage, LATEST)) ?? asWork(read(() => localStorage, LATEST));
}

/** `before` is what this tab had until now. */
export function keep(work: Work, before: Work, isWorthKeeping: (work: Work) => boolean): boolean {
  const latest = asKept(read(() => localStorage, LATEST));
  // Another tab's work, which would be lost once that tab is closed.
  if (latest && latest.tab !== THIS_TAB && !isSame(latest, before) && isWorthKeeping(latest)) putAside(latest);
  const isKeptHere = write(() => sessionStorage, LATEST, work);
  return write(() => localStorage, LATEST, { ...work, at: Date.now(), tab: THIS_TAB }) && isKeptHere;
}

export function earlierWork(): Kept[] {
  const all = read(() => localStorage, EARLIER);
  return Array.isArray(all) ? all.flatMap((one) => asKept(one) ?? []) : [];
}

/** A tab has one place, so that going to and fro between two doesn't push the rest out. */
export function putAside(work: Kept): boolean {
  const { text, at = Date.now(), tab } = work;
  const others = earlierWork().filter((other) => !isSame(other, work) && (tab === undefined || other.tab !== tab));
  const kept: Kept = { text, files: filesInUse(work), formula: "", at, tab };
  return write(() => localStorage, EARLIER, [kept, ...others].slice(0, MOST_KEPT));
}
