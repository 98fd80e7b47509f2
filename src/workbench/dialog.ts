import { element } from "../page/element.ts";

/** Opens a modal dialog, which Escape or its Close button removes. */
export function openDialog(title: string, ...content: (Node | string | false)[]): HTMLDialogElement {
  const close: HTMLButtonElement = element("button", { type: "button", onclick: () => dialog.close() }, "Close");
  const dialog = element(
    "dialog",
    { ariaLabel: title, onclose: () => dialog.remove() },
    element("header", {}, element("h2", {}, title), close),
    element("div", { className: "content" }, ...content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** For what has gone wrong, which mustn't fade before it is read. */
export function warn(title: string, ...sentences: string[]): void {
  openDialog(title, ...sentences.map((sentence) => element("p", {}, sentence)));
}

/** Where the browser won't let a page copy, the text is shown to copy by hand. */
export async function copy(text: string, what: string, tell: (message: string) => void): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    tell(`Copied the ${what}.`);
  } catch {
    const area = element("textarea", { value: text, readOnly: true, rows: 8, ariaLabel: `The ${what}` });
    openDialog(`Copy the ${what}`, area);
    area.select();
  }
}
