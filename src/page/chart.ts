// A chart's card: its title, switch and buttons, and when to draw it.
import type { Pick } from "../report/charts/tips.ts";
import type { Drawing, PageChart, Reading } from "../report/page-charts.ts";
import { fileOf, pictureOf } from "./draw.ts";
import { enqueue, type Waiting, withdraw } from "./easel.ts";
import { element } from "./element.ts";
import { type Part, setText } from "./parts.ts";
import { plotView } from "./plot.ts";

const READINGS: [Reading, string][] = [
  ["distribution", "Exactly"],
  ["at-least", "At least"],
  ["at-most", "At most"],
];
/** So many are drawn once before they are scrolled to, which also readies them for print. */
const MOST_EAGER = 8;
const HINT =
  "Click a bar or point, or reach it with the arrow keys and press Enter, to replay a trial that ended that way.";

function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function chartPart(place: number, onPick?: (pick: Pick) => void): Part<PageChart> {
  let chart: PageChart;
  let chosen: Reading | undefined;
  let drawn: { drawing: Drawing; room: number } | undefined;
  let isInSight = false;
  const wanted = () =>
    chart.drawings.find(({ reading }) => reading === (chosen ?? chart.reading)) ?? chart.drawings[0]!;

  const switches = READINGS.map(([reading, label]) => {
    const button = element("button", { type: "button" }, label);
    button.addEventListener("click", () => {
      chosen = reading;
      refresh();
    });
    return { reading, button };
  });
  const savers = (["svg", "png"] as const).map((kind) => {
    const label = kind.toUpperCase();
    const button = element(
      "button",
      { type: "button", ariaLabel: `Save as ${label}`, title: `Save as ${label}` },
      `↓ ${label}`,
    );
    button.addEventListener("click", () => {
      const drawing = wanted();
      const name = drawing.reading
        ? chart.name.replace(/(distribution|at-least|at-most)(?=(-\d+)?$)/, drawing.reading)
        : chart.name;
      void fileOf(drawing, kind).then((file) => file && download(file, `${name}.${kind}`));
    });
    return button;
  });
  const title = element("h3");
  const switcher = element(
    "div",
    { className: "switch", role: "group", ariaLabel: "Chance of each value" },
    ...switches.map(({ button }) => button),
  );
  const caption = element("p");
  const hint = element("p", { className: "pick-hint", hidden: true }, HINT);
  const plot = plotView(onPick);
  const root = element(
    "figure",
    { className: "chart" },
    element("div", { className: "chart-head" }, title, switcher, element("div", { className: "savers" }, ...savers)),
    plot.root,
    element("figcaption", { className: "aside" }, caption, hint),
  );

  const isStale = () => drawn?.drawing !== wanted() || drawn.room !== plot.root.clientWidth;
  const waiting: Waiting = {
    isInSight: () => isInSight,
    async draw() {
      const [drawing, room] = [wanted(), plot.root.clientWidth];
      if (room === 0) return;
      drawn = { drawing, room };
      try {
        plot.show(await pictureOf(drawing, room), drawing, chart.title);
        setText(caption, drawing.caption);
        hint.hidden = !onPick || !drawing.tips.some(({ pick }) => pick);
      } catch (error) {
        // The last picture, and its tooltips, would pass for this one's.
        plot.clear();
        hint.hidden = true;
        setText(caption, `This chart couldn't be drawn (${(error as Error).message}). Its figures are in the tables.`);
      }
      root.ariaBusy = String(drawing !== wanted());
    },
  };

  function refresh(): void {
    const drawing = wanted();
    for (const { reading, button } of switches) {
      button.ariaPressed = String(reading === drawing.reading);
      button.hidden = !chart.drawings.some((one) => one.reading === reading);
    }
    root.ariaBusy = String(drawing !== drawn?.drawing);
    if (drawn ? isInSight && isStale() : isInSight || place < MOST_EAGER) enqueue(waiting);
  }

  const sight = new IntersectionObserver(
    (entries) => {
      isInSight = entries.at(-1)!.isIntersecting;
      refresh();
    },
    { rootMargin: "300px" },
  );
  const size = new ResizeObserver(refresh);
  sight.observe(root);
  size.observe(root);
  return {
    root,
    show(next) {
      chart = next;
      setText(title, chart.title);
      root.ariaLabel = chart.title;
      switcher.hidden = chart.drawings.length < 2;
      refresh();
    },
    close() {
      sight.disconnect();
      size.disconnect();
      withdraw(waiting);
    },
  };
}
