/** What a formula's value is, known before any trial. Flags are held as 1 and 0. */
export type Type =
  | { kind: "number" | "flag" }
  /** `values` is everything that the text can be. */
  | { kind: "text"; values: readonly string[] }
  | { kind: "list"; item: Type }
  /** Fields go by their folded names, in the value too. */
  | { kind: "record"; fields: ReadonlyMap<string, Type> }
  /** Named, but not for formulas to read. `why` completes "X …". */
  | { kind: "barred"; why: string }
  /** The items of an empty list, or what an error left: it fits anywhere. */
  | { kind: "any" };

export type Value = number | string | readonly Value[] | { readonly [field: string]: Value };

export const NUMBER: Type = { kind: "number" };
export const FLAG: Type = { kind: "flag" };
export const ANY: Type = { kind: "any" };

export const textOf = (values: readonly string[]): Type => ({ kind: "text", values });
export const listOf = (item: Type): Type => ({ kind: "list", item });
export const recordOf = (fields: Iterable<readonly [string, Type]>): Type => ({
  kind: "record",
  fields: new Map(fields),
});

export function isNumeric({ kind }: Type): boolean {
  return kind === "number" || kind === "flag" || kind === "any";
}

/** The type that holds values of both, if there is one. */
export function join(a: Type, b: Type): Type | undefined {
  if (a === b || b.kind === "any") return a;
  if (a.kind === "any") return b;
  if (isNumeric(a) && isNumeric(b)) return a.kind === b.kind ? a : NUMBER;
  if (a.kind === "text" && b.kind === "text") return textOf([...new Set([...a.values, ...b.values])]);
  if (a.kind === "list" && b.kind === "list") {
    const item = join(a.item, b.item);
    return item && listOf(item);
  }
  if (a.kind === "record" && b.kind === "record") {
    const shared = [...a.fields].flatMap(([name, type]) => {
      const other = b.fields.get(name);
      const both = other && (other.kind === "barred" ? other : type.kind === "barred" ? type : join(type, other));
      return both ? [[name, both] as const] : [];
    });
    return recordOf(shared);
  }
  return undefined;
}

export function joinAll(types: readonly Type[]): Type | undefined {
  // In one pass, as joining text by pairs would copy a long list's values over and over.
  if (types.length > 0 && types.every((type) => type.kind === "text")) {
    return textOf([...new Set(types.flatMap((type) => type.values))]);
  }
  return types.reduce<Type | undefined>((all, type) => all && join(all, type), ANY);
}

export function inWords({ kind }: Type): string {
  const words = { flag: "a yes or no", text: "text", any: "nothing", barred: "a formula" };
  return kind in words ? words[kind as keyof typeof words] : `a ${kind}`;
}

export function sameType(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind === "text" && b.kind === "text") {
    return a.values.length === b.values.length && a.values.every((value, i) => value === b.values[i]);
  }
  if (a.kind === "list" && b.kind === "list") return sameType(a.item, b.item);
  if (a.kind === "record" && b.kind === "record") {
    const alike = ([name, type]: [string, Type]) => b.fields.has(name) && sameType(type, b.fields.get(name)!);
    return a.fields.size === b.fields.size && [...a.fields].every(alike);
  }
  return a.kind === b.kind;
}
