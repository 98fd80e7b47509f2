// x[i] and x.field, of lists, records and tables.
import { type Code, type Emitter, within } from "./emitter.ts";
import { advice, fold, match } from "./names.ts";
import { slot } from "./runtime.ts";
import type { Expression, Node, Span } from "./syntax.ts";
import { ANY, inWords, joinAll, listOf, overlap, partOf, recordOf, type Type, type TypeOf } from "./types.ts";

export function readable(out: Emitter, span: Span, code: Code): Code {
  const { js, type } = code;
  if (type.kind === "barred") return out.fault(span, `"${out.typed(span)}" ${type.why}`);
  // Models hand their flags in as true and false.
  return type.kind === "flag" ? { js: `(+${js})`, type } : code;
}

export function index(out: Emitter, lookup: Node<"index">, only: string | undefined): Code {
  const { of, index: part, span } = lookup;
  if (part.kind === "text") return field(out, { kind: "field", of, name: part.value, span }, only);
  return itemOf(out, lookup, out.code(of), out.code(part), only);
}

export function itemOf(out: Emitter, lookup: Node<"index">, holder: Code, key: Code, only?: string): Code {
  const { of, index: part, span } = lookup;
  if (holder.type.kind === "any" || key.type.kind === "any") return { js: `(${holder.js}, ${key.js})`, type: ANY };
  const table = out.narrow(of.span, holder, "table");
  if (table) return row(out, span, table, part, key, only);
  const { homes, copied } = holder;
  const byName = key.type.kind === "text" && partOf(holder.type, "record");
  const list = byName ? undefined : out.narrow(of.span, holder, "list");
  if (list) {
    const js = out.call("itemAt", out.site(span), list.js, out.whole(part, key));
    return { js, type: list.type.item, homes: within(homes, listOf), copied };
  }
  const [record, name] = [out.narrow(of.span, holder, "record"), out.narrow(part.span, key, "text")];
  if (!record) {
    const fix = holder.type.kind === "deck" ? " Take a card with draw()." : "";
    return out.fault(of.span, `Only a list or table has items to look up, and this is ${inWords(holder.type)}.${fix}`);
  }
  if (!name) return out.fault(part.span, 'This is looked up by a name: ["name"].');
  const { fields } = record.type;
  const names = name.type.open ? [...fields.keys()] : name.type.values.map(fold).filter((one) => fields.has(one));
  return readable(out, span, {
    js: out.call("fieldAt", out.site(span), record.js, name.js),
    type: joinAll(
      (names.length > 0 && names.length < 1000 ? names : [...fields.keys()]).map((one) => fields.get(one)!),
    ),
    homes: within(homes, (type) => recordOf([...fields.keys()].map((one) => [one, type]))),
    copied,
  });
}

export function field(out: Emitter, lookup: Node<"field">, only: string | undefined): Code {
  return fieldOf(out, lookup, out.code(lookup.of, fold(lookup.name)), only);
}

export function fieldOf(out: Emitter, { of, name, span }: Node<"field">, holder: Code, only?: string): Code {
  if (holder.type.kind === "any") return holder;
  const table = out.narrow(of.span, holder, "table");
  if (table) {
    const key: Node<"text"> = { kind: "text", value: name, span: { start: of.span.end, end: span.end } };
    return row(out, span, table, key, out.code(key), only);
  }
  const record = out.narrow(of.span, holder, "record");
  if (!record) {
    const typed = out.typed(of.span);
    const fix = holder.type.kind === "list" ? ` Choose an item first: ${typed}[1].${name}` : "";
    return out.fault(span, `"${typed}" is ${inWords(holder.type)}, so it has no "${name}".${fix}`);
  }
  const type = record.type.fields.get(fold(name));
  if (!type) {
    const fix = out.host.mayAdvise() ? advice(name, [...record.type.fields.keys()]) : "";
    return out.fault({ start: of.span.end, end: span.end }, `There is no "${name}" here. ${fix}`);
  }
  return readable(out, span, {
    js: `(${record.js}[${out.constant(slot(name))}] ?? ${out.call("noField", out.site(span))})`,
    type,
    homes: within(holder.homes, (part) => recordOf([[fold(name), part]])),
    copied: holder.copied,
  });
}

function row(
  out: Emitter,
  span: Span,
  table: Code & { type: TypeOf<"table"> },
  part: Expression,
  key: Code,
  only: string | undefined,
): Code {
  const { by, keys, rolled } = table.type;
  if (by === "roll" && !overlap(key.type, { kind: "number" }))
    return out.fault(part.span, `This table is looked up by a roll, as in [d20], and this is ${inWords(key.type)}.`);
  if (by === "name" && !partOf(key.type, "text"))
    return out.fault(
      part.span,
      `This table is looked up by a name, as in ["${keys[0]}"], and this is ${inWords(key.type)}.`,
    );
  if (part.kind === "text" && match(part.value, keys) === undefined)
    out.remark(out.doubts, part.span, `This table has no row "${part.value}". ${advice(part.value, keys)}`);

  const { fields } = table.type.row as TypeOf<"record">;
  const column = only !== undefined && fields.has(only) ? only : undefined;
  if (column === undefined ? rolled.length > 0 : rolled.includes(column)) out.acts.push(span);
  const type: Type = fields.size === 1 && column === undefined ? [...fields.values()][0]! : table.type.row;
  const inputs = [out.site(span), "box", key.js, ...(column === undefined ? [] : [out.constant(slot(column))])];
  return out.told(span, { js: `${table.js}.at(${inputs.join(", ")})`, type, fresh: true });
}
