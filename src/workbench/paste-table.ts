// A table from a spreadsheet: pasted, or read from a file.
import { element } from "../page/element.ts";
import { textIn } from "../scenario/bytes.ts";
import { MAX_BYTES, TABLE_FILE } from "../scenario/file-limits.ts";
import { openDialog } from "./dialog.ts";

const TOO_LARGE = "A table can be 1 MB at most.";
const EXAMPLE = "Roll\tResult\n1-3\tmiss\n4-5\thit\n6\tcritical";

export const isTableFile = ({ name }: File): boolean => TABLE_FILE.test(name);

export const notATable = ({ name }: File): string =>
  `${name} can't be read here. Save a spreadsheet as CSV, or copy its cells and paste them.`;

/** Nothing for a file that is too large. */
export async function textOf(file: File): Promise<string | undefined> {
  return file.size > MAX_BYTES ? undefined : textIn(new Uint8Array(await file.arrayBuffer()));
}

export interface Pasting {
  /** The scenario's tables, which it may replace. Without them it is a file that is changed, and has no name to choose. */
  tables?: readonly string[];
  name?: string | undefined;
  text?: string | undefined;
  /** Gives the reason if it can't be used, and then the dialog stays, with its rows. */
  use(name: string, text: string): string | undefined;
}

const takers = new WeakMap<Element, (file: File) => Promise<void>>();

/** While the dialog is open, a file that is dropped goes into it. */
export function openTaker(): ((file: File) => Promise<void>) | undefined {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  return dialog && takers.get(dialog);
}

export function pasteTable({ tables, name = "", text = "", ...pasting }: Pasting): void {
  const rows = element("textarea", {
    value: text,
    rows: 12,
    required: true,
    placeholder: EXAMPLE,
    spellcheck: false,
    wrap: "off",
  });
  const title = "Letters, digits and _, starting with a letter";
  const called = element("input", {
    value: name,
    required: true,
    pattern: String.raw`\p{L}[\p{L}\d_.]*`,
    title,
    autocomplete: "off",
  });
  called.setAttribute("list", "table-names");
  const refusal = element("p", { className: "refusal", role: "alert" });

  async function take(file: File): Promise<void> {
    const read = isTableFile(file) ? await textOf(file) : undefined;
    refusal.textContent = read !== undefined ? "" : isTableFile(file) ? TOO_LARGE : notATable(file);
    if (read === undefined) return;
    rows.value = read;
    called.value ||= nameFor(file);
  }

  function onsubmit(event: Event): void {
    const why = new Blob([rows.value]).size > MAX_BYTES ? TOO_LARGE : pasting.use(called.value, rows.value);
    if (why === undefined) return;
    event.preventDefault();
    refusal.textContent = why;
  }

  const picker = element("input", { type: "file", accept: ".csv,.tsv,.txt" });
  picker.addEventListener("change", () => void (picker.files?.[0] && take(picker.files[0])));
  const known = tables?.length ? ` To replace one of the scenario's, use its name: ${tables.join(", ")}.` : "";
  const how =
    text === ""
      ? "Copy the cells in your spreadsheet, header and all, and paste them here."
      : "Change the rows here, or paste cells from a spreadsheet over them.";
  const form = element(
    "form",
    { method: "dialog", className: "stack", onsubmit },
    element("p", {}, `${how} The first column is the roll or the name.`),
    element("label", {}, "Rows", rows),
    element("label", {}, "Or read a CSV file", picker),
    tables && element("label", {}, "Name", called, element("small", {}, `What formulas call it.${known}`)),
    element("datalist", { id: "table-names" }, ...(tables ?? []).map((value) => element("option", { value }))),
    refusal,
    element("div", {}, element("button", { className: "primary" }, "Use this table")),
  );
  const dialog = openDialog(text === "" ? "Paste a table" : `The rows of ${name}`, form);
  takers.set(dialog, take);
  rows.setSelectionRange(0, 0);
  rows.focus();
}

export function nameFor(file: File): string {
  return file.name
    .replace(/\.\w+$/, "")
    .replaceAll(/[^\p{L}\d]+/gu, "_")
    .toLowerCase()
    .replaceAll(/^[\d_]+|_$/g, "");
}
