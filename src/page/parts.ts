/** A piece of a page that lasts from one showing to the next, and so keeps its focus and scroll. */
export interface Part<Data> {
  root: HTMLElement;
  show(data: Data): void;
  close?(): void;
}

export const byPlace = (_: unknown, place: number): string => String(place);

/** Keeps a part in `parent` for each item, in order. Those that are in place already aren't touched. */
export function partsIn<Data>(
  parent: HTMLElement,
  keyOf: (data: Data, place: number) => string,
  make: (place: number) => Part<Data>,
): (items: readonly Data[]) => void {
  const parts = new Map<string, Part<Data>>();
  return (items) => {
    const wanted = new Map(items.map((item, place) => [keyOf(item, place), item]));
    for (const [key, part] of parts) {
      if (wanted.has(key)) continue;
      part.close?.();
      part.root.remove();
      parts.delete(key);
    }
    for (const [place, [key, item]] of [...wanted].entries()) {
      const part = parts.get(key) ?? make(place);
      parts.set(key, part);
      const there = parent.children[place] ?? null;
      if (there !== part.root) parent.insertBefore(part.root, there);
      part.show(item);
    }
  };
}

/** Text that is as it was stays selected. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Keeps an element of the kind `tag` in `parent` for each line. */
export function linesIn(parent: HTMLElement, tag: "p" | "li"): (lines: readonly string[]) => void {
  return partsIn<string>(parent, byPlace, () => {
    const root = document.createElement(tag);
    return { root, show: (line) => setText(root, line) };
  });
}
