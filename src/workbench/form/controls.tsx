// The pieces that the form is made of.
import type { ComponentChildren, TargetedEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { match } from "../../words/names.ts";
import { changeAndTell } from "../editor/attempts.ts";
import { textOf, type Value } from "../editor/quoting.ts";
import { editor, type Mark } from "../editor/scenario-editor.ts";
import { parsed, Refusal } from "../editor/tree.ts";
import type { Field } from "../engine/fields.ts";
import type { Written } from "../engine/written.ts";
import { tell } from "../notice.ts";

/** Gives the scenario's text with a new value in it. Nothing typed is "". */
export type Write<Given = Value> = (text: string, value: Given) => string;

interface ControlProps<Shown> {
  label: string;
  value: Shown;
  write: Write<Shown>;
  isInvalid?: boolean;
}

const MOST_OPTIONS = 500;
const UNCORRECTED = { spellcheck: false, autocomplete: "off", autocapitalize: "off" } as const;

/** The second click of a double click does nothing: it would add a second house rule, or hit what has moved there. */
export function Button({
  label,
  onClick,
  children,
}: {
  label: string;
  onClick: () => void;
  children: ComponentChildren;
}) {
  return (
    <button
      type="button"
      class="small"
      aria-label={label}
      title={label}
      onMouseDown={(event) => event.detail > 1 && event.preventDefault()}
      onClick={(event) => event.detail > 1 || onClick()}
    >
      {children}
    </button>
  );
}

/** What the user gave is shown until the outline has caught up with it, and for as long as `isHeld`. */
function useGiven<Shown>(value: Shown, isHeld = false): [Shown, (given: Shown) => void] {
  const [given, setGiven] = useState<{ value?: Shown }>({});
  if (!isHeld && editor.isFresh.value) delete given.value;
  return [given.value ?? value, (next) => setGiven({ value: next })];
}

/** One line, which wraps, unless `isCode`. While what is typed can't be used, the scenario has what it had before the typing began. */
export function TextBox(
  props: ControlProps<string> & { placeholder?: string | undefined; class?: string; isCode?: boolean },
) {
  const { label, value, write, isInvalid, isCode = false, ...rest } = props;
  const { current: self } = useRef({ before: value });
  const isTypedIn = editor.typedIn.value === self;
  const [shown, setTyped] = useGiven(value, isTypedIn);
  const refusal = isTypedIn ? editor.unfinished.value : undefined;
  useEffect(() => () => editor.endTyping(self), []);

  function onInput({ currentTarget: { value: typed } }: TargetedEvent<HTMLTextAreaElement>): void {
    if (editor.typedIn.value !== self) self.before = shown.trim();
    const give = (given: string) => editor.change((text) => write(text, given), { typedIn: self });
    setTyped(typed);
    editor.unfinished.value = give(typed.trim());
    if (editor.unfinished.value !== undefined) give(self.before);
  }

  function onBlur(): void {
    if (editor.typedIn.value !== self) return;
    if (editor.unfinished.value !== undefined) {
      tell(`${editor.unfinished.value} It is back to ${self.before === "" ? "empty" : `"${self.before}"`}.`);
      setTyped(self.before);
    }
    editor.endTyping(self);
  }

  return (
    <span class="text-box">
      <textarea
        {...UNCORRECTED}
        {...rest}
        rows={1}
        aria-label={label}
        aria-invalid={isInvalid || refusal !== undefined}
        value={shown}
        onInput={onInput}
        onBlur={onBlur}
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && !isCode && event.preventDefault()}
      />
      {refusal && <span class="error">{refusal}</span>}
    </span>
  );
}

export interface Option {
  value: string;
  text: string;
}

function Options({ all }: { all: readonly (string | Option)[] }) {
  const options = all.slice(0, MOST_OPTIONS).map((one) => (typeof one === "string" ? { value: one, text: one } : one));
  return (
    <>
      {options.map(({ value, text }) => (
        <option value={value}>{text}</option>
      ))}
      {all.length > MOST_OPTIONS && (
        <option disabled>…and {all.length - MOST_OPTIONS} more. Name one in the text.</option>
      )}
    </>
  );
}

export function Select({
  label,
  value,
  write,
  isInvalid,
  options,
}: ControlProps<string> & { options: readonly (string | Option)[] }) {
  const [shown, setChosen] = useGiven(value);
  const values = options.slice(0, MOST_OPTIONS).map((one) => (typeof one === "string" ? one : one.value));
  const chosen = match(shown, values);
  function onChange({ currentTarget: { value: given } }: TargetedEvent<HTMLSelectElement>): void {
    setChosen(given);
    changeAndTell((text) => write(text, given));
  }
  return (
    <select aria-label={label} aria-invalid={isInvalid} value={chosen ?? shown} onChange={onChange}>
      <Options all={chosen === undefined ? [shown, ...options] : options} />
    </select>
  );
}

/** A menu that adds what is chosen from it, for names that nobody should have to know by heart. */
export function Adder(props: {
  label: string;
  prompt?: string;
  options: readonly (string | Option)[];
  write: Write<string>;
  /** What to say once it is added. */
  told?: () => string;
}) {
  function onChange({ currentTarget: select }: TargetedEvent<HTMLSelectElement>): void {
    const { value } = select;
    select.value = "";
    changeAndTell((text) => props.write(text, value), props.told);
  }
  return (
    <select class="adder" aria-label={props.label} onChange={onChange}>
      <option value="">{props.prompt ?? "Add…"}</option>
      <Options all={props.options} />
    </select>
  );
}

export function Checkbox({ label, value, write }: ControlProps<string>) {
  const [shown, setChosen] = useGiven(value);
  function onChange({ currentTarget: { checked } }: TargetedEvent<HTMLInputElement>): void {
    setChosen(checked ? "yes" : "no");
    changeAndTell((text) => write(text, checked ? "yes" : "no"));
  }
  return (
    <label class="check">
      <input type="checkbox" aria-label={label} checked={shown === "yes"} onChange={onChange} />
      <span class="unit">{shown}</span>
    </label>
  );
}

/** A list's brackets may be left out, and so may the braces around names with values. */
export function bracketed(typed: string): Value {
  const yaml = /^[[{]/.test(typed) ? typed : /^[^,]*: /.test(typed) ? `{ ${typed} }` : `[${typed}]`;
  const isWhole = !yaml.includes("\n") && parsed(`[${yaml}]`) && parsed(yaml);
  if (!isWhole) throw new Refusal("Write a list as [one, two], or names with values as { hp: 20 }.");
  return { yaml };
}

function kindOf(value: Value, field: Field | undefined) {
  if (typeof value !== "string" || field?.items) return "list";
  if (value.endsWith("\n")) return "code";
  if (field?.kind === "flag") return field.options?.length === 2 ? "check" : "select";
  return field?.kind === "choice" || field?.kind === "row" ? "select" : "text";
}

/** The right control for a value. */
export function Control({ field, write, ...given }: ControlProps<Value> & { field?: Field | undefined }) {
  const kind = useRef(kindOf(given.value, field));
  // "no" is a flag, but it may be on its way to "normal".
  if (!editor.typedIn.value) kind.current = kindOf(given.value, field);
  const props = { ...given, value: textOf(given.value) };
  switch (kind.current) {
    case "list":
      return <TextBox {...props} write={(text, typed) => write(text, typed && bracketed(typed))} />;
    case "code":
      return (
        <TextBox
          {...props}
          isCode
          value={props.value.trimEnd()}
          write={(text, typed) => write(text, typed && `${typed}\n`)}
        />
      );
    case "check":
      return <Checkbox {...props} write={write} />;
    case "select":
      return <Select {...props} write={write} options={field?.options ?? []} />;
    default:
      return (
        <TextBox {...props} write={write} placeholder={field && !field.ownPath ? textOf(field.usual) : undefined} />
      );
  }
}

/** The errors and warnings about what is written at a place in the text, or about a file. */
export function marksAt({ span, file }: Pick<Written, "span"> & Pick<Field, "file">): Mark[] {
  return editor.marks.value.filter((mark) =>
    mark.span ? span && mark.span.from < span[1] && mark.span.to > span[0] : file !== undefined && mark.file === file,
  );
}

export const hasError = (marks: readonly Mark[]): boolean => marks.some(({ severity }) => severity === "error");

export function Marks({ marks }: { marks: readonly Mark[] }) {
  return marks.slice(0, 3).map(({ severity, message, span, line }) => (
    <div class={severity}>
      {!span && line !== undefined && `Line ${line}: `}
      {message}
    </div>
  ));
}

/** What is inside is drawn only while it is open. It opens by itself whenever `wantsOpen` comes to hold. */
export function Fold(props: { wantsOpen: boolean; summary: ComponentChildren; children: () => ComponentChildren }) {
  const [isOpen, setOpen] = useState(props.wantsOpen);
  useEffect(() => setOpen((was) => was || props.wantsOpen), [props.wantsOpen]);
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{props.summary}</summary>
      {isOpen && props.children()}
    </details>
  );
}
