import { printable } from "./view.ts";

/** A user's text on one line, and short enough for a browser to lay out at once. */
export function clipped(text: string, most: number): string {
  return text.length > most ? `${printable(text.slice(0, most))}…` : printable(text);
}
