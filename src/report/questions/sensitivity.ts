import type { Results } from "../../study/results.ts";
import type { Section } from "./section.ts";

export function sensitivitySection(_: Results): Section | undefined {
  return undefined;
}
