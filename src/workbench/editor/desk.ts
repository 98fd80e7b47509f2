import { element } from "../../page/element.ts";
import type { Problem } from "../../scenario/problems.ts";
import type { Outline } from "../engine/outline.ts";

/** The form and the scenario's text, which keep each other up to date. */
export interface Desk {
  /** Replaces the text, as one step that can be undone. It doesn't call `onChange`. */
  setText(text: string): void;
  /** Each is for the text given, and is dropped if that has changed since. */
  setOutline(text: string, outline: Outline): void;
  setProblems(text: string, errors: readonly Problem[], warnings: readonly Problem[]): void;
  /** Puts the cursor at a problem's place. */
  goTo(problem: Problem): void;
  /** Has the scenario read a table from a file: one that it has already, or a new one of its own. It calls `onChange`. */
  useTable(name: string, file: string): void;
  /** The paths of the scenario's tables. */
  tables(): string[];
}

export interface DeskOptions {
  /** The user changed the text, by typing or through the form. */
  onChange(text: string): void;
  /** The user asked to paste a table in, in place of the one at this path. */
  onPasteTable(path: string): void;
}

export function createDesk(form: HTMLElement, text: HTMLElement, { onChange }: DeskOptions): Desk {
  const area = element("textarea", { oninput: () => onChange(area.value) });
  text.append(area);
  form.append("form");
  return {
    setText: (given) => void (area.value = given),
    setOutline() {},
    setProblems() {},
    goTo() {},
    useTable() {},
    tables: () => [],
  };
}
