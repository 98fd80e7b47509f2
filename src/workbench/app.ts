// The workbench: holds the visitor's work, and hands each change to the desk, the shelf and the answer.
import { match } from "../language/names.ts";
import { Answer } from "./answer.ts";
import { Crew } from "./crew.ts";
import { copy, warn } from "./dialog.ts";
import { offerDownloads } from "./downloads.ts";
import { createDesk } from "./editor/desk.ts";
import { chooseExample, firstExample, isExample } from "./examples.ts";
import { BadLink, fragmentOf, workIn } from "./link.ts";
import { isTableFile, nameFor, notATable, openTaker, pasteTable, textOf } from "./paste-table.ts";
import { keep, lastWork, putAside } from "./shelf.ts";
import { filesInUse, isSame, pathIn, type Work } from "./work.ts";

/** Long enough that a word being typed isn't an error at every letter. */
const PAUSE_MS = 250;
const NOTICE_MS = 6000;

const NOT_THE_LINK = "What is on the page is not what the link held.";

const byId = (id: string) => document.getElementById(id)!;
const formula = byId("formula") as HTMLInputElement;
const crew = new Crew();
let work = lastWork() ?? firstExample();
let [typing, noticing]: (ReturnType<typeof setTimeout> | undefined)[] = [];

const desk = createDesk(byId("form"), byId("text"), {
  onChange: (text) => change({ text, formula: "" }),
  onPasteTable: addTable,
});
const answer = new Answer(byId("answer"), crew, desk, (problem) => {
  if (problem.file !== "scenario") return mendFile(problem.file!);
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
  const before = work;
  work = { ...work, ...part };
  if (formula.value !== work.formula) formula.value = work.formula;
  if (!keep(work, before, (other) => !isExample(other)))
    tell("This browser won't keep your work. Download it, or copy its link, before you leave.");
  // The link is no longer this work, and a reload would bring it back.
  if (location.hash !== "") history.replaceState(null, "", location.href.split("#")[0]);
  answer.expect(work);
  clearTimeout(typing);
  typing = setTimeout(() => answer.ask(work), pause);
}

function open(other: Work): void {
  if (!isSame(other, work) && !isExample(work)) {
    if (putAside(work)) tell('What you had is under "Examples", as your earlier work.');
    else warn("Your earlier work isn't kept", "This browser won't keep it. To get it back, press Ctrl+Z in the text.");
  }
  desk.setText(other.text);
  // Undo can bring the last text back, which still needs its tables.
  change({ ...other, files: { ...filesInUse(work), ...other.files } }, 0);
  byId("answer").scrollTo(0, 0);
}

function setFile(path: string, text: string): void {
  change({ files: { ...work.files, [path]: text }, formula: "" }, 0);
}

function mendFile(name: string): void {
  pasteTable({ name, text: work.files[name], use: (_, rows) => (setFile(name, rows), undefined) });
}

function addTable(name?: string, text?: string): void {
  pasteTable({
    tables: desk.tables(),
    name,
    text,
    use(called, rows) {
      const isNew = !match(called, desk.tables()) && !work.text.includes(called);
      const refusal = desk.useTable(called, `${called}.csv`);
      if (refusal !== undefined) return refusal;
      setFile(`${called}.csv`, rows);
      if (isNew) tell(`Added the table ${called}. It changes nothing until a formula or the script uses it.`);
      return undefined;
    },
  });
}

const isScenario = ({ name }: File) => /\.(ya?ml|json)$/i.test(name);

async function takeFile(file: File): Promise<void> {
  if (!isScenario(file) && !isTableFile(file)) return warn("That isn't a scenario or a table", notATable(file));
  const text = await textOf(file);
  if (text === undefined) return warn("That file is too large", `${file.name} is over 1 MB, which is the most.`);
  if (isScenario(file)) return open({ text, files: work.files, formula: "" });
  const path = pathIn(work.text, file.name);
  if (path === undefined) addTable(nameFor(file), text);
  else setFile(path, text);
}

/** A scenario goes first, as it says what its tables are for. */
function takeFiles(files: readonly File[]): Promise<void> {
  const take = (files.length === 1 && !isScenario(files[0]!) && openTaker()) || takeFile;
  return files
    .toSorted((a, b) => Number(isScenario(b)) - Number(isScenario(a)))
    .reduce((last, file) => last.then(() => take(file)), Promise.resolve());
}

function withFiles(use: (files: Record<string, string>) => void): void {
  const shown = answer.current;
  if (!shown) return use({});
  crew.ask({ kind: "files", shown, assets: REPORT_ASSETS }, (reply) => {
    if (reply.kind === "files") use(reply.files);
    else if (reply.kind === "refused") warn("The files couldn't be made", reply.problems[0]!.message);
  });
}

function unlessBad(title: string, ...more: string[]): (error: unknown) => void {
  return (error) => {
    if (!(error instanceof BadLink)) throw error;
    warn(title, error.message, ...more);
  };
}

const ACTIONS: Record<string, () => void> = {
  examples: () => chooseExample(open, (files) => void takeFiles(files)),
  table: () => addTable(),
  link: () =>
    void fragmentOf(work).then(
      (fragment) => copy(location.href.split("#")[0] + fragment, "link", tell),
      unlessBad("No link was made"),
    ),
  markdown: () =>
    withFiles(({ "report.md": text }) =>
      text ? void copy(text, "result", tell) : tell("There is no result to copy yet."),
    ),
  download: () => withFiles((files) => offerDownloads(work, files)),
};

async function followLink(): Promise<void> {
  const linked =
    location.hash.length > 1 &&
    (await workIn(location.hash).catch(unlessBad("The link can't be opened", NOT_THE_LINK)));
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
    if (kind === "drop") void takeFiles([...event.dataTransfer.files]);
  };
  addEventListener(kind, take, true);
}
addEventListener("hashchange", () => void followLink());
showTab("answer");
void followLink();
