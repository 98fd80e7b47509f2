// A table from a spreadsheet: pasted, or read from a file.
import { element } from "../page/element.ts";
import { textIn } from "../scenario/bytes.ts";
import { openDialog } from "./dialog.ts";

const MOST_BYTES = 2 ** 20;
const EXAMPLE = "Roll\tResult\n1-3\tmiss\n4-5\thit\n6\tcritical";

/** Nothing for a file that is too large. */
export async function textOf(file: File): Promise<string | undefined> {
  return file.size > MOST_BYTES ? undefined : textIn(new Uint8Array(await file.arrayBuffer()));
}

export interface Pasting {
  /** The scenario's tables, which it may replace. */
  tables: readonly string[];
  name?: string | undefined;
  text?: string | undefined;
  use(name: string, text: string): void;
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
  const picker = element("input", { type: "file", accept: ".csv,.tsv,.txt" });
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    void (file && textOf(file))?.then((read) => {
      picker.setCustomValidity(read === undefined ? "A table can be 1 MB at most." : "");
      picker.reportValidity();
      rows.value = read ?? rows.value;
      called.value ||= nameFor(file);
    });
  });
  const known = tables.length > 0 ? ` To replace one of the scenario's, use its name: ${tables.join(", ")}.` : "";
  const form = element(
    "form",
    { method: "dialog", className: "stack", onsubmit: () => pasting.use(called.value, rows.value) },
    element(
      "p",
      {},
      "Copy the cells in your spreadsheet, header and all, and paste them here. The first column is the roll or the name.",
    ),
    element("label", {}, "Rows", rows),
    element("label", {}, "Or read a CSV file", picker),
    element("label", {}, "Name", called, element("small", {}, `What formulas call it.${known}`)),
    element("datalist", { id: "table-names" }, ...tables.map((value) => element("option", { value }))),
    element("div", {}, element("button", { className: "primary" }, "Use this table")),
  );
  openDialog("Paste a table", form);
  (text === "" ? rows : called).focus();
}

export function nameFor(file: File): string {
  return file.name
    .replace(/\.\w+$/, "")
    .replaceAll(/[^\p{L}\d]+/gu, "_")
    .toLowerCase();
}
