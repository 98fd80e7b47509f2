import type { Table } from "../report/tables.ts";
import { element } from "./element.ts";
import { linesIn, type Part, setText } from "./parts.ts";

/** Later tables start folded, and cost nothing until they are opened. */
const MOST_OPEN = 8;
const LONG = 36;
const FIGURE = /^(under |over |[<>])?[-+−]?\$?\d|^(none|every trial|)$/;
const WITH_INTERVAL = /^(\S+ )(\(\S+ to \S+\))(.*)$/;

function cellOf(text: string, isFigure: boolean): HTMLElement {
  if (/^█+$/.test(text)) {
    const bar = element("span", { className: "bar" });
    bar.style.width = `${text.length * 0.4}em`;
    return element("td", {}, bar);
  }
  const className = isFigure ? "figure" : text.length > LONG ? "long" : "";
  const [, figure, interval, rest] = (isFigure && WITH_INTERVAL.exec(text)) || [];
  return interval
    ? element("td", { className }, figure, element("small", {}, interval), rest)
    : element("td", { className }, text);
}

function gridOf({ title, head, rows }: Table): HTMLElement {
  const areFigures = head.map((_, i) => i > 0 && rows.every((row) => FIGURE.test(row[i] ?? "")));
  const heads = head.map((name, i) =>
    name === "" ? element("td") : element("th", { scope: "col", className: areFigures[i] ? "figure" : "" }, name),
  );
  const lines = rows.map((row) => element("tr", {}, ...row.map((text, i) => cellOf(text, areFigures[i]!))));
  return element(
    "table",
    { ariaLabel: title },
    element("thead", {}, element("tr", {}, ...heads)),
    element("tbody", {}, ...lines),
  );
}

export function tablePart(place: number): Part<Table> {
  const title = element("summary");
  const box = element("div", { className: "grid", role: "group", tabIndex: 0 });
  const notes = element("div", { className: "aside" });
  const root = element("details", { open: place < MOST_OPEN }, title, box, notes);
  const showNotes = linesIn(notes, "p");
  let table: Table;
  let shown = "";

  function fill(): void {
    if (!root.open || shown === JSON.stringify(table)) return;
    shown = JSON.stringify(table);
    box.replaceChildren(gridOf(table));
    showNotes(table.notes);
  }

  root.addEventListener("toggle", fill);
  return {
    root,
    show(next) {
      table = next;
      setText(title, table.title);
      box.ariaLabel = table.title;
      fill();
    },
  };
}
