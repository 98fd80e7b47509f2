import { isolateHistory, redo, undo } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Transaction } from "@codemirror/state";
import { match } from "../../language/names.ts";
import { element } from "../../page/element.ts";
import type { Problem } from "../../scenario/problems.ts";
import type { Outline } from "../engine/outline.ts";
import { addHouseRule, addSweep, comparesAlongSweep, nextHouseRule, useTable } from "./changes.ts";
import { settingName, sweepName } from "./comparisons.ts";
import { type Actions, button, type Change, everyField } from "./controls.ts";
import { type Filter, formOf, leadingIn } from "./form.ts";
import { morph } from "./morph.ts";
import { houseRulesFor, sweepsFor } from "./suggestions.ts";
import { createText, difference, spanOf } from "./text.ts";
import { parsed, Refusal, TOO_LONG, UNREADABLE } from "./tree.ts";

/** The form and the scenario's text, which keep each other up to date. */
export interface Desk {
  /** Replaces the text, as one step that can be undone. It doesn't call `onChange`. */
  setText(text: string): void;
  /** Each is for the text given, and is dropped if that has changed since. */
  setOutline(text: string, outline: Outline): void;
  setProblems(text: string, errors: readonly Problem[], warnings: readonly Problem[]): void;
  /** Puts the cursor at a problem's place. */
  goTo(problem: Problem): void;
  /** Has the scenario read a table from a file: one that it has already, or a new one of its own. If it can't, it says why. */
  useTable(name: string, file: string): string | undefined;
  /** The paths of the scenario's tables. */
  tables(): string[];
}

export interface DeskOptions {
  /** The user changed the text, by typing or through the form. */
  onChange(text: string): void;
  /** The user asked to paste a table in, in place of the one at this path, which has `rows`. */
  onPasteTable(path: string, rows: string | undefined): void;
}

/** A house rule or sweep that was just added. Only the engine can tell whether the model takes it. */
interface Attempt {
  /** To be tried in its place, in turn. */
  others: Change[];
  /** The name of the control that is to get the focus. */
  focus: string;
  failure: string;
  told: string;
}

const ASIDE = ' The line "against" is now a comment, so that the variants are compared with each other.';

function checked(made: string): string {
  if (!parsed(made)) throw new Refusal("The form can't change this as it is laid out. Change it in the text.");
  return made;
}

export function createDesk(formHolder: HTMLElement, textHolder: HTMLElement, options: DeskOptions): Desk {
  let text = "";
  /** The last one that could be read. */
  let outline: Outline | undefined;
  let [isFresh, isQuiet, isFromForm] = [false, false, false];
  let errors: Diagnostic[] = [];
  let knownErrors = new Set<string>();
  let attempt: Attempt | undefined;
  let wanted: string | undefined;
  /** The control that is being typed in. What it holds is never replaced. */
  let typing: EventTarget | null = null;
  let lastTyped: EventTarget | null = null;
  const filter: Filter = { typed: "", leading: new Set() };

  const banner = element("div", { className: "banner", role: "status" });
  const fields = element("fieldset", { ariaLabel: "Scenario form" });
  const notice = element("div", { className: "notice", role: "status" });
  const form = element("div", { className: "desk-form", tabIndex: -1 }, banner, fields, notice);
  const editor = element("div", { className: "desk-text" });
  formHolder.append(form);
  textHolder.append(editor);

  const view = createText(
    editor,
    () => outline,
    ({ docChanged, state }) => {
      if (!docChanged) return;
      [text, isFresh, isFromForm] = [state.doc.toString(), false, false];
      attempt = wanted = undefined;
      notice.replaceChildren();
      if (isQuiet) return;
      typing = lastTyped = null;
      options.onChange(text);
    },
  );

  function quietly(work: () => void): void {
    isQuiet = true;
    work();
    isQuiet = false;
  }

  function tell(message: string, canUndo = false): void {
    const take = (work: () => void) => () => {
      form.focus({ preventScroll: true });
      work();
    };
    notice.replaceChildren(element("span", {}, message));
    if (canUndo)
      notice.append(
        button(
          "Undo",
          "Undo this change",
          take(() => undo(view)),
        ),
      );
    notice.append(
      button(
        "×",
        "Dismiss",
        take(() => notice.replaceChildren()),
      ),
    );
  }

  function unlessRefused(work: () => string, refuse: (why: string) => void = tell): string | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refuse(error.message);
      return undefined;
    }
  }

  /** Whether the text changed. A burst of typing in one control is one step to undo. */
  function apply(change: Change, told?: string): boolean {
    const changed = unlessRefused(() => checked(change(text)));
    if (changed === undefined) return false;
    notice.replaceChildren();
    if (changed === text) return false;
    const isBurst = typing !== null && typing === lastTyped;
    const apart = isBurst ? [] : [isolateHistory.of(typing ? "before" : "full")];
    const annotations = [Transaction.userEvent.of("input.type"), ...apart];
    quietly(() => view.dispatch({ changes: difference(text, changed), annotations }));
    [lastTyped, isFromForm] = [typing, true];
    if (told) tell(told, true);
    options.onChange(text);
    return true;
  }

  function begin({ others: [first, ...others], ...rest }: Attempt): void {
    typing = null;
    if (first && apply(first, rest.told)) [attempt, wanted] = [{ others, ...rest }, rest.focus];
  }

  function retry(failed: Attempt, why: string): void {
    quietly(() => undo(view));
    if (failed.others.length > 0) return begin(failed);
    isFromForm = true;
    tell(`${failed.failure} ${why}`);
    options.onChange(text);
  }

  const actions: Actions = {
    folds: new Map(),
    redraw,
    pasteTable: ({ path, sheet }) => options.onPasteTable(path, sheet),
    change(change, told) {
      if (!apply(change, told)) redraw();
    },
    errorAt: (span) => span && errors.find(({ from, to }) => from < span[1] && to > span[0])?.message,
    compare(field) {
      const { path } = field;
      const name = unlessRefused(() => nextHouseRule(text));
      if (name === undefined) return;
      begin({
        others: houseRulesFor(field).map((value) => (before) => addHouseRule(before, path, value)),
        focus: settingName(path, name),
        failure: `No house rule for ${path} fits this scenario as it stands.`,
        told: `Added "${name}".${comparesAlongSweep(text) ? ASIDE : ""}`,
      });
    },
    sweep(field) {
      const { path } = field;
      const swept = outline?.sweeps.find((sweep) => match(sweep.path, [path]));
      if (swept) return focusOn(sweepName(swept.path));
      begin({
        others: sweepsFor(field).map((values) => (before) => addSweep(before, path, values)),
        focus: sweepName(path),
        failure: `No sweep of ${path} fits this scenario as it stands.`,
        told: `Added a sweep of ${path}.`,
      });
    },
  };

  function redraw(): void {
    if (!outline) return;
    const hadFocus = fields.contains(document.activeElement);
    const isHeld = (control: Element) => !isFresh || (control === typing && control === document.activeElement);
    morph(fields, formOf(outline, filter, actions), isHeld);
    // A button that removes itself would send the keyboard back to the top of the page.
    if (hadFocus && !fields.contains(document.activeElement)) form.focus({ preventScroll: true });
  }

  function focusOn(name: string): void {
    const controls = [...fields.querySelectorAll<HTMLElement>("input, select, textarea")];
    const found = controls.find(({ ariaLabel }) => ariaLabel === name || ariaLabel === `${name}: from`);
    found?.focus();
    if (found instanceof HTMLInputElement || found instanceof HTMLTextAreaElement) found.select();
  }

  const isTyped = (target: EventTarget | null) => (target as Element).matches("textarea, input:not([type=checkbox])");
  form.addEventListener("input", ({ target }) => (typing = isTyped(target) ? target : null), { capture: true });
  form.addEventListener("click", ({ target }) => isTyped(target) || (typing = null), { capture: true });
  form.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (!isUndo || (event.target as Element).matches("[type=search]")) return;
    event.preventDefault();
    (event.shiftKey ? redo : undo)(view);
  });

  const isCurrent = (given: string) => given === text || given.replaceAll(/\r\n?/g, "\n") === text;
  const tables = () => everyField(outline?.fields ?? []).flatMap(({ kind, path }) => (kind === "table" ? path : []));

  return {
    tables,
    setText(given) {
      if (isCurrent(given)) return;
      const changes = { from: 0, to: text.length, insert: given };
      const annotations = text === "" ? Transaction.addToHistory.of(false) : isolateHistory.of("full");
      quietly(() => view.dispatch({ changes, annotations, selection: { anchor: 0 }, scrollIntoView: true }));
      view.dispatch(setDiagnostics(view.state, []));
      [typing, lastTyped, errors, filter.typed] = [null, null, [], ""];
      // Its form mustn't edit another scenario, nor stand in for one that can't be read.
      [outline, fields.disabled] = [undefined, true];
      actions.folds.clear();
    },
    setOutline(given, fresh) {
      if (!isCurrent(given)) return;
      const { isReadable, isTooLong } = fresh;
      const refusal = isTooLong ? TOO_LONG : isReadable ? "" : UNREADABLE;
      if (banner.textContent !== refusal) banner.textContent = refusal;
      fields.disabled = !isReadable;
      if (isReadable && (!isFromForm || fresh.model !== outline?.model)) filter.leading = leadingIn(fresh);
      if (isReadable || isTooLong || !outline) outline = fresh;
      isFresh = true;
      redraw();
      if (wanted) focusOn(wanted);
      wanted = undefined;
    },
    setProblems(given, found, warnings) {
      if (!isCurrent(given)) return;
      const caused = attempt && found.find(({ message }) => !knownErrors.has(message));
      if (attempt && caused) return retry(attempt, caused.message);
      knownErrors = new Set(found.map(({ message }) => message));
      const marks = (problems: readonly Problem[], severity: Diagnostic["severity"]) =>
        problems.flatMap((problem) => {
          const span = spanOf(problem, view.state.doc);
          return span ? [{ ...span, severity, message: problem.message }] : [];
        });
      const hadErrors = errors.length > 0;
      errors = marks(found, "error");
      view.dispatch(setDiagnostics(view.state, [...errors, ...marks(warnings, "warning")]));
      if (isFresh && (hadErrors || errors.length > 0)) redraw();
    },
    goTo(problem) {
      const span = spanOf(problem, view.state.doc);
      if (span) view.dispatch({ selection: { anchor: span.from }, scrollIntoView: true });
      view.focus();
    },
    useTable(name, file) {
      typing = null;
      const known = match(name, tables());
      let refusal: string | undefined;
      const work = () => checked(useTable(text, known ?? name, file, known !== undefined));
      const changed = unlessRefused(work, (why) => (refusal = why));
      if (changed !== undefined) apply(() => changed);
      return refusal;
    },
  };
}
