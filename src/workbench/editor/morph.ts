// Brings what is on the page into line with a fresh drawing of it, so that focus, caret and scroll stay put.

const HANDLERS = ["onclick", "oninput", "onchange", "ontoggle"] as const;

/** Names an element among its siblings, so that it is kept when others come and go. */
export function keyed<Made extends HTMLElement>(key: string, made: Made): Made {
  made.dataset.key = key;
  return made;
}

const isControl = (node: Node): node is HTMLInputElement => /^(INPUT|SELECT|TEXTAREA)$/.test(node.nodeName);

function byKey(nodes: readonly Node[]): Map<string, Node> {
  const seen = new Map<string, number>();
  return new Map(
    nodes.map((node) => {
      const key = `${isControl(node) ? "control" : node.nodeName} ${node instanceof HTMLElement ? (node.dataset.key ?? "") : ""}`;
      seen.set(key, (seen.get(key) ?? 0) + 1);
      return [`${key} ${seen.get(key)}`, node];
    }),
  );
}

/** `isHeld` picks the controls whose values are newer than the drawing. */
export function morph(shown: Element, drawn: readonly Node[], isHeld: (control: Element) => boolean): void {
  const [old, fresh] = [byKey([...shown.childNodes]), byKey(drawn)];
  const isUnlike = (kept: Node, node: Node) => isControl(kept) && isControl(node) && kept.type !== node.type;
  for (const [key, kept] of old) {
    const node = fresh.get(key);
    // On its way to "normal", a scenario's own word is "no" for a moment, which would make it a checkbox.
    if (node && (!isUnlike(kept, node) || isHeld(kept as Element))) continue;
    shown.removeChild(kept);
    old.delete(key);
  }
  let next = shown.firstChild;
  for (const [key, node] of fresh) {
    const kept = old.get(key);
    if (kept && !isUnlike(kept, node)) update(kept, node, isHeld);
    if (kept && kept === next) next = next.nextSibling;
    else shown.insertBefore(kept ?? node, next);
  }
}

function update(kept: Node, node: Node, isHeld: (control: Element) => boolean): void {
  if (!(kept instanceof HTMLElement && node instanceof HTMLElement)) {
    if (kept.nodeValue !== node.nodeValue) kept.nodeValue = node.nodeValue;
    return;
  }
  // Read first: a select forgets its value when its options move.
  const { value, checked } = node as HTMLInputElement;
  for (const name of kept.getAttributeNames()) if (!node.hasAttribute(name)) kept.removeAttribute(name);
  for (const { name, value: given } of node.attributes)
    if (kept.getAttribute(name) !== given) kept.setAttribute(name, given);
  for (const handler of HANDLERS) Object.assign(kept, { [handler]: node[handler] });
  morph(kept, [...node.childNodes], isHeld);
  if (!isControl(kept) || isHeld(kept)) return;
  if (kept.value !== value) kept.value = value;
  if (kept.type === "checkbox") kept.checked = checked;
}
