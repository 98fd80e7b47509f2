// The form's rows of parameters.
import { useRef, useState } from "preact/hooks";
import { fold } from "../../words/names.ts";
import { counted, listOut } from "../../words/lists.ts";
import { changeAndTell, compare, sweep } from "../editor/attempts.ts";
import { addItem, overlaps, removeItem, writeField } from "../editor/changes.ts";
import { everyField } from "../editor/find-fields.ts";
import { listOf, type Value } from "../editor/quoting.ts";
import { editor, type Mark } from "../editor/scenario-editor.ts";
import { houseRulesFor } from "../editor/suggestions.ts";
import type { Field } from "../engine/fields.ts";
import type { Outline } from "../engine/outline.ts";
import { canEditFile, editTable } from "../views/paste-table.tsx";
import { Adder, Button, Control, Fold, hasError, Marks, marksAt, type Write } from "./controls.tsx";

const BASES = {
  reading: ["our reading", "The game's text allows this among other readings"],
  assumed: ["assumed", "The game's text is silent, so this is our assumption"],
} as const;
const FEW = 8;
const MOST_ROWS = 200;
const MOST_OPENED = 12;
const MOST_VARIED = 50;

const isNamed = (field: Field, sought: string) => fold(`${field.path} ${field.about}`).includes(sought);
const isFound = (field: Field, sought: string): boolean =>
  isNamed(field, sought) || (field.parts ?? []).some((part) => isFound(part, sought));
const isMarked = (fields: readonly Field[]) => everyField(fields).some((field) => marksAt(field).length > 0);

/** How the scenario varies a path, if it does. */
function variedBy(path: string): "swept" | "solved for" | undefined {
  const { sweeps = [], solved } = editor.outline.value ?? {};
  if (sweeps.slice(0, MOST_VARIED).some((one) => overlaps(one.path, path))) return "swept";
  return solved && overlaps(solved, path) ? "solved for" : undefined;
}

function Heading({ field: { path, basis, isChanged, parts } }: { field: Field }) {
  const mark = basis !== undefined && basis !== "printed" && BASES[basis];
  const varied = !parts && variedBy(path);
  return (
    <>
      <span class="name">{path}</span>
      {mark && (
        <span class="mark basis" title={mark[1]}>
          {mark[0]}
        </span>
      )}
      {isChanged && <span class="mark">changed</span>}
      {varied && <span class="mark">{varied}</span>}
    </>
  );
}

function Buttons({ field }: { field: Field }) {
  const { path } = field;
  const paste = field.sheet === undefined && !canEditFile(field.file) ? "Paste a table" : "Edit or paste rows";
  return (
    <div class="buttons">
      {houseRulesFor(field).length > 0 && (
        <>
          <Button label={`Compare ${path} with a house rule`} onClick={() => compare(field)}>
            Compare
          </Button>
          <Button label={`Sweep ${path}`} onClick={() => sweep(field)}>
            Sweep
          </Button>
        </>
      )}
      {field.rows && (
        <Button label={`${paste} for ${path}`} onClick={() => editTable(field)}>
          {paste}
        </Button>
      )}
      {field.isChanged && !field.ownPath && (
        <Button label={`Reset ${path}`} onClick={() => changeAndTell((text) => writeField(text, field, ""))}>
          Reset
        </Button>
      )}
    </div>
  );
}

function About({ field: { kind, about, sees = [], options } }: { field: Field }) {
  const listed = options && kind === "hook" && ` It gives ${listOut(options, "or")}.`;
  return (
    <div class="about">
      {(sees.length > 0 || listed) && about && !about.endsWith(".") ? `${about}.` : about || undefined}
      {listed}
      {sees.length > 0 && " It can use "}
      {sees.map((seen, i) => [<code title={seen.about}>{seen.name}</code>, i + 1 < sees.length ? ", " : "."])}
    </div>
  );
}

/** A bad value may be found out elsewhere, such as where a script uses it. So errors that a row's change brings are its own too. */
function useEdits(field: Field): [Write, Mark[]] {
  const last = useRef<{ text: string; known: Set<string> }>(undefined);
  function write(text: string, given: Value): string {
    const known =
      last.current?.text === text ? last.current.known : new Set(editor.marks.peek().map(({ message }) => message));
    last.current = { text: writeField(text, field, given), known };
    return last.current.text;
  }
  const known = last.current?.text === editor.scenario.value.text ? last.current.known : undefined;
  const caused = editor.marks.value.filter(
    ({ severity, message }) => severity === "error" && known?.has(message) === false,
  );
  return [write, [...new Set([...marksAt(field), ...caused])]];
}

function ValueRow({ field }: { field: Field }) {
  const { path, value, unit, items, options, max = Infinity } = field;
  const [write, marks] = useEdits(field);
  // A sweep takes the place of whatever is set.
  const varied = variedBy(path);
  return (
    <div class={field.isChanged ? "row changed" : "row"}>
      <div class="head">
        <Heading field={field} />
      </div>
      <div class="entry">
        {varied ? (
          <div class="value unit">{varied === "swept" ? "Set by its sweep" : "Set by the question"}</div>
        ) : (
          <div class="value">
            <Control label={path} value={value} field={field} write={write} isInvalid={hasError(marks)} />
            {unit && unit !== "%" && <span class="unit">{unit}</span>}
          </div>
        )}
        <Buttons field={field} />
      </div>
      {!varied && items && options && items.length < max && (
        <Adder
          label={`Add to ${path}`}
          options={options}
          write={(text, item) => write(text, listOf([...items, item]))}
        />
      )}
      <Marks marks={marks} />
      <About field={field} />
    </div>
  );
}

function TableRows({ field: { path, rows: [header = [], ...body] = [], keys = [] } }: { field: Field }) {
  return (
    <div class="rows" tabIndex={0} role="group" aria-label={`Rows of ${path}`}>
      <table>
        <thead>
          <tr>
            {header.map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {body.map((row) => (
            <tr>
              {row.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {keys.length > body.length && <div class="about">…and {counted(keys.length - body.length, "more row")}.</div>}
    </div>
  );
}

function ItemButtons({ field }: { field: Field }) {
  const { path, items = [], newItem, min = 1, max = Infinity } = field;
  const at = field.ownPath ?? ["set", ...path.split(".")];
  const write = (all: Value[], inPlace: (text: string) => string | undefined) => () =>
    changeAndTell((text) => inPlace(text) ?? writeField(text, field, listOf(all)));
  const added = items.at(-1) ?? newItem;
  return (
    <div class="buttons">
      {added !== undefined && items.length < max && (
        <Button label={`Add one to ${path}`} onClick={write([...items, added], (text) => addItem(text, at, added))}>
          Add one
        </Button>
      )}
      {items.length > min &&
        items.map((_, i) => (
          <Button
            label={`Remove ${path}.${i + 1}`}
            onClick={write(items.toSpliced(i, 1), (text) => removeItem(text, at, i))}
          >
            Remove {i + 1}
          </Button>
        ))}
    </div>
  );
}

/** A table, a list or a group. */
function Holder({ field, sought, isOpen }: { field: Field; sought: string; isOpen: boolean }) {
  const { parts = [], keys, items, rows } = field;
  const size = keys ? counted(keys.length, "row") : items && counted(items.length, "item");
  const summary = [<Heading field={field} />, size && <span class="unit">{size}</span>];
  return (
    <Fold wantsOpen={isOpen || isMarked([field])} summary={summary}>
      {() => (
        <>
          <About field={field} />
          {rows && <TableRows field={field} />}
          {rows && <Marks marks={marksAt(field)} />}
          {(rows ?? items) && <Buttons field={field} />}
          <Rows
            fields={isNamed(field, sought) ? parts : parts.filter((part) => isFound(part, sought))}
            sought={sought}
            isOpen={() => parts.length === 1}
          />
          {items && <ItemButtons field={field} />}
        </>
      )}
    </Fold>
  );
}

/** `sought` is what the search box holds, folded. What it opens is shut again without it. */
function Rows({
  fields,
  sought,
  isOpen,
}: {
  fields: readonly Field[];
  sought: string;
  isOpen: (field: Field) => boolean;
}) {
  return (
    <>
      {fields
        .slice(0, MOST_ROWS)
        .map((field, i) =>
          (field.parts ?? field.rows) ? (
            <Holder
              key={`${field.path} ${sought}`}
              field={field}
              sought={sought}
              isOpen={isOpen(field) || (sought !== "" && i < MOST_OPENED)}
            />
          ) : (
            <ValueRow key={field.path} field={field} />
          ),
        )}
      {fields.length > MOST_ROWS && (
        <div class="about">…and {fields.length - MOST_ROWS} more. Find one by its name.</div>
      )}
    </>
  );
}

/** What the scenario sets or varies, and the scene. */
function leadingIn({ fields, sweeps, variants, solved = "" }: Outline): Set<string> {
  const paths = [solved, ...[...sweeps, ...variants.flatMap(({ settings }) => settings)].map(({ path }) => path)];
  const named = new Set(paths.map((path) => fold(path.split(".")[0]!)));
  const leads = (field: Field): boolean => field.leads || field.isChanged || !!field.span || !!field.parts?.some(leads);
  return new Set(fields.filter((field) => leads(field) || named.has(fold(field.path))).map(({ path }) => path));
}

export function Parameters({ outline }: { outline: Outline }) {
  const [typed, setTyped] = useState("");
  // The rows don't move while the form is being used.
  const leading = useRef<Set<string> | undefined>(undefined);
  if (!leading.current || !editor.isFromForm) leading.current = leadingIn(outline);

  const [{ fields }, sought] = [outline, fold(typed)];
  const found = fields.filter((field) => isFound(field, sought));
  const isFirst = ({ path }: Field) => sought !== "" || fields.length <= FEW || leading.current!.has(path);
  const [first, rest] = [found.filter(isFirst), found.filter((field) => !isFirst(field))];
  return (
    <section>
      <h2>Parameters</h2>
      <div class="about">
        <b>Compare</b> tries a house rule beside the rule as it stands. <b>Sweep</b> tries a range of values.
      </div>
      {(fields.length > FEW || sought !== "") && (
        <input
          type="search"
          aria-label="Find a parameter"
          placeholder="Find a parameter"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      )}
      <Rows
        fields={first}
        sought={sought}
        isOpen={(field) => first.length <= 3 || field === first.find(({ parts }) => parts)}
      />
      {rest.length > 0 && (
        <Fold
          wantsOpen={first.length === 0 || isMarked(rest)}
          summary={<span class="more">The other rules ({rest.length})</span>}
        >
          {() => <Rows fields={rest} sought="" isOpen={() => false} />}
        </Fold>
      )}
      {found.length === 0 && <div class="about">No parameter has that in its name or its description.</div>}
    </section>
  );
}
