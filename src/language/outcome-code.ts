import type { Code, Emitter } from "./emitter.ts";
import { MAX_VALUES, type Span } from "./syntax.ts";
import { inWords, NUMBER, partOf, textOf } from "./types.ts";

/** The code as an outcome: a flag, a finite number, or text in the one spelling that its category keeps. */
export function asOutcome(out: Emitter, span: Span, code: Code): Code {
  const { type } = code;
  if (type.kind === "any") return { js: code.js, type: NUMBER };
  if (partOf(type, "number") && partOf(type, "text"))
    return out.fault(span, "An outcome is always a number or always text, and this may be either. Make them alike.");
  const number = out.narrow(span, code, "number");
  if (number) return { js: out.call("finite", out.site(span), number.js), type: number.type };
  const text = out.narrow(span, code, "text");
  if (!text) {
    const fix = type.kind === "list" ? "Try sum(), count(), max() or one item, such as [1]." : "Choose one field.";
    return out.fault(span, `An outcome is a number, a yes or no, or text, and this is ${inWords(type)}. ${fix}`);
  }
  const { values, open } = text.type;
  if (values.length > MAX_VALUES)
    return out.fault(span, "A category can have 1,000 values at most, and this has more.");
  const first = new Map(values.toReversed().map((value) => [value.toLowerCase(), value]));
  const spellings = new Map(values.map((value) => [value, first.get(value.toLowerCase())!]));
  const js = out.call("spelt", out.site(span), out.constant(spellings), text.js);
  return { js, type: textOf([...new Set(spellings.values())], open) };
}
