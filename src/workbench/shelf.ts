// Keeps work in the browser: each tab's own, the latest of any tab, and what opening something else has pushed aside.
import { asWork, type Work } from "./work.ts";

const [LATEST, EARLIER] = ["longodds work 1", "longodds earlier work 1"];
const MOST_KEPT = 20;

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

export function keep(work: Work): boolean {
  write(() => localStorage, LATEST, work);
  return write(() => sessionStorage, LATEST, work);
}

export function earlierWork(): Work[] {
  const all = read(() => localStorage, EARLIER);
  return Array.isArray(all) ? all.flatMap((one) => asWork(one) ?? []) : [];
}

export function putAside(work: Work): void {
  const others = earlierWork().filter(({ text }) => text !== work.text);
  write(() => localStorage, EARLIER, [{ ...work, formula: "" }, ...others].slice(0, MOST_KEPT));
}
