import type { Problems } from "./problems.ts";
import { TreeLimits } from "./tree-limits.ts";
import { numberWord, type Typed, word } from "./typed.ts";

/** A program's object, as if it had been typed. */
export function fromData(data: unknown, problems: Problems): Typed {
  const limits = new TreeLimits(problems);

  function convert(value: unknown, depth: number): Typed {
    limits.count(depth);
    if (typeof value === "number") return numberWord(value);
    if (typeof value === "string") return Object.assign(word(value), { quoted: true });
    if (typeof value === "boolean" || typeof value === "bigint") return word(String(value));
    if (value === null || value === undefined) return word("");
    if (Array.isArray(value)) return { kind: "list", items: value.map((item) => convert(item, depth + 1)) };
    if (typeof value !== "object")
      problems.stop(undefined, `A scenario is plain data, and can't hold a ${typeof value}.`);
    const pairs: [unknown, unknown][] = value instanceof Map ? [...value] : Object.entries(value);
    const given = pairs.filter(([, held]) => held !== undefined);
    const entries = given.map(([key, held]) => ({ key: word(String(key)), value: convert(held, depth + 1) }));
    return { kind: "mapping", entries: limits.withoutRepeats(entries) };
  }

  return convert(data, 0);
}
