// play(): one trial of another model, as a record of its outcomes.
import type { Code, Emitter } from "./emitter.ts";
import { type Expression, type Node, written } from "./syntax.ts";
import { partOf } from "./types.ts";

/** A value that is written out in full, as plain data. */
function writtenValue(part: Expression): unknown {
  if (part.kind === "text" || part.kind === "flag") return part.value;
  if (part.kind !== "list" && part.kind !== "record") return written(part);
  const values = (part.kind === "list" ? part.items : part.fields.map(({ value }) => value)).map(writtenValue);
  if (values.includes(undefined)) return undefined;
  return part.kind === "list" ? values : new Map(part.fields.map(({ name }, i) => [name, values[i]]));
}

export function playCall(out: Emitter, { inputs, named, span }: Node<"call">): Code {
  const [id, extra] = inputs;
  const { games } = out.host.constants;
  if (!games) return out.fault(span, "play() is for a script, and the hooks that a scenario declares.");
  if (id?.kind !== "text" || extra) {
    const example = 'play("boot-hill/court", lawyer_fee: 200)';
    return out.fault(
      (extra ?? id)?.span ?? span,
      `play() takes a model in quotes, then parameters by name: ${example}`,
    );
  }
  const codes = named.map(({ value }) => out.item(value));
  const game = games.find(
    id.value,
    named.map(({ label, value }, i) => ({
      path: label.value,
      value: writtenValue(value),
      words: partOf(codes[i]!.type, "text")?.values ?? [],
    })),
  );
  for (const { level, input, message } of game.remarks) {
    const given = input === undefined ? undefined : named[input]!;
    const at = given ? { start: given.label.span.start, end: given.value.span.end } : id.span;
    out.remark(level === "error" ? out.faults : out.hints, at, message);
  }
  const play = out.roller(span, (box, name) => game.player(box, name));
  return {
    js: `${play}(${out.site(span)}, [${codes.map(({ js }) => js).join(", ")}])`,
    type: game.outcomes,
    fresh: true,
  };
}
