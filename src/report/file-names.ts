/** A name that is safe for a file on any system, and not among `taken`, to which it is added. */
export function freshName(wanted: string, taken: Set<string>): string {
  const safe =
    wanted
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N}_]+/gu, "-")
      .slice(0, 60)
      .replaceAll(/^-|-$/g, "") || "report";
  let name = safe;
  for (let n = 2; taken.has(name); n++) name = `${safe}-${n}`;
  taken.add(name);
  return name;
}
