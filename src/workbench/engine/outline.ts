// What the form and the text's completion need to know of a scenario. It is plain data, made off the page's own thread.
import type { Model } from "../../model/model.ts";

export interface Outline {
  model?: string;
}

/** It never throws: of a scenario with errors it gives what can be had. `files` are table files, by name. */
export function outlineOf(_text: string, _files: Readonly<Record<string, string>>, _models: readonly Model[]): Outline {
  return {};
}
