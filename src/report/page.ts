// A report as plain data, which the browser's views show. It is made off the page's own thread.
import type { Results } from "../study/results.ts";
import { toText } from "./terminal.ts";

export interface Page {
  title: string;
  text: string;
}

export function pageOf(results: Results): Page {
  return { title: results.title, text: toText(results) };
}
