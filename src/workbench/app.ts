// The workbench: holds the visitor's work, and hands each change to the desk, the shelf and the answer.
import { Answer } from "./answer.ts";
import { Crew } from "./crew.ts";
import { copy } from "./dialog.ts";
import { offerDownloads } from "./downloads.ts";
import { createDesk } from "./editor/desk.ts";
import { chooseExample, firstExample, isExample } from "./examples.ts";
import { BadLink, fragmentOf, workIn } from "./link.ts";
import { nameFor, pasteTable, textOf } from "./paste-table.ts";
import { keep, lastWork, putAside } from "./shelf.ts";
import { filesInUse, type Work } from "./work.ts";

/** Long enough that a word being typed isn't an error at every letter. */
const PAUSE_MS = 250;
const NOTICE_MS = 6000;

const byId = (id: string) => document.getElementById(id)!;
const formula = byId("formula") as HTMLInputElement;
const crew = new Crew();
let work = lastWork() ?? firstExample();
let [typing, noticing]: (ReturnType<typeof setTimeout> | undefined)[] = [];

const desk = createDesk(byId("form"), byId("text"), {
  onChange: (text) => change({ text, formula: "" }),
  onPasteTable: (name) => addTable(name),
});
const answer = new Answer(byId("answer"), crew, desk, (problem) => {
  showTab("text");
  desk.goTo(problem);
});

function tell(message: string): void {
  byId("notice").textContent = message;
  clearTimeout(noticing);
  noticing = setTimeout(() => byId("notice").replaceChildren(), NOTICE_MS);
}

function showTab(name: string): void {
  document.body.dataset.tab = name;
  for (const tab of byId("tabs").querySelectorAll("button")) tab.ariaPressed = String(tab.value === name);
}

function change(part: Partial<Work>, pause = PAUSE_MS): void {
  work = { ...work, ...part };
  if (formula.value !== work.formula) formula.value = work.formula;
  if (!keep(work)) tell("This browser won't keep your work. Download it, or copy its link, before you leave.");
  // The link is no longer this work, and a reload would bring it back.
  if (location.hash !== "") history.replaceState(null, "", location.href.split("#")[0]);
  answer.expect(work);
  clearTimeout(typing);
  typing = setTimeout(() => answer.ask(work), pause);
}

function open(other: Work): void {
  if (other.text !== work.text && !isExample(work)) {
    putAside(work);
    tell('What you had is under "Examples", as your earlier work.');
  }
  desk.setText(other.text);
  // Undo can bring the last text back, which still needs its tables.
  change({ ...other, files: { ...filesInUse(work), ...other.files } }, 0);
  byId("answer").scrollTo(0, 0);
}

function addTable(name?: string, text?: string): void {
  pasteTable({
    tables: desk.tables(),
    name,
    text: text ?? work.files[`${name}.csv`],
    use(called, rows) {
      change({ files: { ...work.files, [`${called}.csv`]: rows }, formula: "" });
      desk.useTable(called, `${called}.csv`);
    },
  });
}

async function takeFile(file: File): Promise<void> {
  const isScenario = /\.(ya?ml|json)$/i.test(file.name);
  if (!isScenario && !/\.(csv|tsv|txt)$/i.test(file.name))
    return tell(
      `${file.name} isn't a scenario or a table. Save a spreadsheet as CSV, or copy its cells and use "Paste a table".`,
    );
  const text = await textOf(file);
  if (text === undefined) tell(`${file.name} is over 1 MB, which is the most.`);
  else if (isScenario) open({ text, files: work.files, formula: "" });
  else if (work.text.includes(file.name)) change({ files: { ...work.files, [file.name]: text }, formula: "" }, 0);
  else addTable(nameFor(file), text);
}

function withFiles(use: (files: Record<string, string>) => void): void {
  if (!answer.isCurrent) return use({});
  crew.ask({ kind: "files", assets: REPORT_ASSETS }, (reply) => {
    if (reply.kind === "files") use(reply.files);
    else if (reply.kind === "refused") tell(reply.problems[0]!.message);
  });
}

function unlessBad(error: unknown): void {
  if (!(error instanceof BadLink)) throw error;
  tell(error.message);
}

const ACTIONS: Record<string, () => void> = {
  examples: () => chooseExample(open),
  table: () => addTable(),
  link: () =>
    void fragmentOf(work).then((fragment) => copy(location.href.split("#")[0] + fragment, "link", tell), unlessBad),
  markdown: () =>
    withFiles(({ "report.md": text }) =>
      text ? void copy(text, "result", tell) : tell("There is no result to copy yet."),
    ),
  download: () => withFiles((files) => offerDownloads(work, files)),
};

async function followLink(): Promise<void> {
  const linked = location.hash.length > 1 && (await workIn(location.hash).catch(unlessBad));
  open(linked || work);
}

for (const [id, act] of Object.entries(ACTIONS)) byId(id).addEventListener("click", act);
for (const tab of byId("tabs").querySelectorAll("button")) tab.addEventListener("click", () => showTab(tab.value));
formula.addEventListener("input", () => {
  change({ formula: formula.value });
  showTab("answer");
});
// In the capture phase, so that a file dropped on the text isn't pasted into it.
for (const kind of ["dragover", "drop"] as const) {
  const take = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (kind === "drop")
      void [...event.dataTransfer.files].reduce((last, file) => last.then(() => takeFile(file)), Promise.resolve());
  };
  addEventListener(kind, take, true);
}
addEventListener("hashchange", () => void followLink());
showTab("answer");
void followLink();
