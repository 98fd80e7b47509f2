// What this tab is showing. Each change to it is run, saved, and remembered for a reload.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { markSaved, save } from "./autosave.ts";
import { findDraft, migrateStoredWork, newDraftId, readDraft } from "./drafts.ts";
import { retryAttempt } from "./editor/attempts.ts";
import { editor, type OpenScenario } from "./editor/scenario-editor.ts";
import { exampleWith, isOwnWork, OWN_GAME } from "./examples.ts";
import { notice, tell } from "./notice.ts";
import { Run } from "./run.ts";
import { isSame, type Sources, type SavedWork } from "./work.ts";

export type Pane = "form" | "text" | "both";

/** Long enough that a word being typed isn't an error at every letter. */
const PAUSE_MS = 250;
const TAB_KEY = "longodds tab 1";

export const screen = signal<"start" | "odds" | "scenario">("start");
export const formula = signal("");
export const pane = signal<Pane>("form");
/** What has the whole of a narrow window. */
export const front = signal<"editor" | "answer">("answer");
export const isHelpOpen = signal(false);
export const saving = signal<"nothing" | "saving" | "saved" | "failed">("nothing");
/** For a draft that another tab has open, the copy that this tab's changes go to. */
const copies = signal<Readonly<Record<string, string | undefined>>>({});

export const currentDraft = computed(() => copies.value[editor.scenario.value.draft] ?? editor.scenario.value.draft);
export const hasScenario = computed(() => editor.scenario.value.text !== "" || screen.value === "scenario");

/** What the screen is about: the formula or the scenario, and never both. */
export const work = computed((): SavedWork | undefined => {
  if (screen.value === "scenario")
    return { text: editor.scenario.value.text, files: editor.scenario.value.files, formula: "" };
  return screen.value === "odds" && formula.value.trim() !== ""
    ? { text: "", files: {}, formula: formula.value }
    : undefined;
});

export const run = new Run({
  onOutline: (outline) => editor.setOutline(outline),
  onChecked(errors, warnings) {
    if (screen.value === "scenario" && !retryAttempt(errors)) editor.setProblems(errors, warnings);
  },
});

export function showOdds(typed: string): void {
  batch(() => ([formula.value, screen.value] = [typed, "odds"]));
}

export function showScenario(inPane?: Pane): void {
  batch(() => {
    [formula.value, screen.value] = ["", "scenario"];
    if (inPane) [pane.value, front.value] = [inPane, "editor"];
  });
}

/** What was written for each model that has been chosen in turn. A script is under "". */
const byModel = new Map<string, OpenScenario>();

function open(scenario: OpenScenario, inPane?: Pane): void {
  const before = editor.scenario.value;
  batch(() => {
    front.value = "answer";
    if (scenario.draft !== before.draft || !isSame(scenario, before)) editor.open(scenario);
    showScenario(inPane);
  });
  if (editor.scenario.value !== before && isOwnWork(before))
    tell('What you had is kept, under "Open".', { label: "Go back to it", run: () => editor.undo() });
}

/** A copy that this tab made of it before is another draft now, and mustn't be written over. */
function markRead(id: string, sources: Sources): void {
  markSaved(id, sources);
  copies.value = { ...copies.value, [id]: undefined };
}

export function closeScenario(): void {
  batch(() => {
    editor.open({ text: "", files: {}, draft: newDraftId() });
    if (screen.value === "scenario") screen.value = "start";
  });
}

/** Opens an example, a link or a file. It brings its own tables, and takes none from the last scenario. */
export async function openSources({ text, files }: Sources, inPane?: Pane): Promise<void> {
  const kept = await findDraft({ text, files }).catch(() => undefined);
  if (kept) markRead(kept, { text, files });
  byModel.clear();
  open({ text, files, draft: kept ?? newDraftId() }, inPane);
}

export async function openDraft(id: string): Promise<void> {
  const sources = await readDraft(id);
  if (!sources) return tell("That work has been deleted in another tab.");
  markRead(id, sources);
  byModel.clear();
  open({ ...sources, draft: id });
}

/** A link of version 0.1.0 may hold both a formula and a scenario. */
export async function openWork(given: SavedWork): Promise<void> {
  if (given.text !== "") await openSources(given);
  if (given.formula !== "") showOdds(given.formula);
}

/** What was written for one model means nothing to another, so each has a draft of its own. */
export function changeModel(from: string, to: string): void {
  byModel.set(from, editor.scenario.value);
  open(
    byModel.get(to) ?? { text: to === "" ? OWN_GAME : `model: ${to}\n`, files: {}, draft: newDraftId() },
    pane.value,
  );
}

async function keep(scenario: OpenScenario): Promise<void> {
  saving.value = "saving";
  try {
    const id = await save(scenario.draft, scenario);
    if (id !== undefined && id !== scenario.draft && copies.value[scenario.draft] !== id) {
      copies.value = { ...copies.value, [scenario.draft]: id };
      tell("Another tab has this open too, so your changes here are kept as a copy.");
    }
    if (scenario === editor.scenario.value) saving.value = "saved";
  } catch {
    saving.value = "failed";
  }
}

const tabState = () => ({
  draft: currentDraft.value,
  text: editor.scenario.value.text,
  screen: screen.value,
  formula: formula.value,
  pane: pane.value,
});

async function restoreTab(): Promise<void> {
  const released = await migrateStoredWork();
  const tab = JSON.parse(sessionStorage.getItem(TAB_KEY) ?? "null") as ReturnType<typeof tabState> | null;
  if (!tab) return released && openWork(released);
  // The draft may be a keystroke behind, as it is written a moment later.
  const saved = await readDraft(tab.draft).catch(() => undefined);
  if (saved) markSaved(tab.draft, saved);
  editor.open({ draft: tab.draft, text: tab.text, files: (saved ?? exampleWith(tab.text))?.files ?? {} });
  [screen.value, formula.value, pane.value] = [tab.screen, tab.formula, tab.pane];
}

export async function startSession(): Promise<void> {
  // A browser that is set to keep nothing throws here. The first save tells the visitor.
  await restoreTab().catch(() => {});

  let subject: string | undefined;
  effect(() => {
    const [asked, now] = [work.value, screen.value === "odds" ? "a formula" : editor.scenario.value.draft];
    untracked(() => {
      if (!asked || now !== subject) run.clear();
      if (asked) run.ask(asked, now === subject ? PAUSE_MS : 0);
    });
    subject = now;
  });
  effect(() => {
    const scenario = editor.scenario.value;
    if (isOwnWork(scenario)) void keep(scenario);
    else saving.value = "nothing";
  });
  // A notice is about what was in sight, and its Undo about the last change.
  for (const changing of [editor.scenario, screen, pane, front, isHelpOpen])
    changing.subscribe(() => (notice.value = undefined));
  effect(() => {
    const state = JSON.stringify(tabState());
    try {
      sessionStorage.setItem(TAB_KEY, state);
    } catch {
      // A reload then shows the first page, from where the draft can be opened.
    }
  });
}
