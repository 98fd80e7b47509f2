import { groupBy } from "../language/groups.ts";
import { element } from "../page/element.ts";
import { openDialog } from "./dialog.ts";
import { earlierWork, type Kept } from "./shelf.ts";
import { titleOf, type Work } from "./work.ts";

const FIRST = "lawyer";
const HEADINGS: Record<string, string> = {
  cookbook: "Cookbook: mechanics for a game of your own",
  "boot-hill": "Boot Hill",
  "blood-river": "Blood River",
  "city-watch": "City watch",
  texarkana: "Texarkana",
  warband: "Warband",
};

const WHEN = { dateStyle: "medium", timeStyle: "short" } as const;

const OWN_GAME = `title: My own game
params:
  hp: 20
  weapon: { formula: d8 + 2 }
script: |
  hero = hp
  orc = 20
  while hero > 0 and orc > 0 {
    if d20 + 4 >= 13 { orc -= weapon }
    if orc > 0 and d20 + 4 >= 13 { hero -= d8 + 2 }
  }
  outcome win = hero > 0
`;

const workOf = (text: string): Work => ({ text, files: {}, formula: "" });

export const firstExample = (): Work => workOf(EXAMPLES.find(({ name }) => name === FIRST)!.text);

export const isExample = ({ text }: Work): boolean => text === OWN_GAME || EXAMPLES.some((one) => one.text === text);

export function chooseExample(open: (work: Work) => void, takeFiles: (files: File[]) => void): void {
  const group = (heading: string, all: readonly Kept[]) => {
    const button = ({ at, tab: _tab, ...work }: Kept) =>
      element(
        "li",
        {},
        element("button", { type: "button", onclick: () => (dialog.close(), open(work)) }, titleOf(work)),
        at !== undefined && element("small", {}, new Date(at).toLocaleString(undefined, WHEN)),
      );
    return all.length > 0 && element("section", {}, element("h3", {}, heading), element("ul", {}, ...all.map(button)));
  };
  const byRuleset = groupBy(EXAMPLES, ({ ruleset }) => ruleset);
  const shipped = [...new Set([...Object.keys(HEADINGS), ...byRuleset.keys()])].map((ruleset) =>
    group(HEADINGS[ruleset] ?? ruleset, byRuleset.get(ruleset)?.map(({ text }) => workOf(text)) ?? []),
  );
  const picker = element("input", { type: "file", multiple: true, hidden: true });
  picker.addEventListener("change", () => (dialog.close(), takeFiles([...picker.files!])));
  const pick = element("button", { type: "button", onclick: () => picker.click() }, "Open a scenario and its tables…");
  const dialog = openDialog(
    "Open a question",
    element(
      "div",
      { className: "examples" },
      group("Your earlier work", earlierWork()),
      group("Start afresh", [workOf(OWN_GAME)]),
      element("section", {}, element("h3", {}, "Your files"), pick, picker),
      ...shipped,
    ),
  );
}
