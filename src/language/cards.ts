// The functions that work on a deck.
import { type BuiltIn, number } from "./built-in.ts";
import type { Code, Emitter } from "./emitter.ts";
import type { Expression } from "./syntax.ts";
import { ANY, inWords, joinAll, listOf, optionsOf, partOf, type Type } from "./types.ts";

function deckOf(out: Emitter, part: Expression, forList: string): Code & { card: Type } {
  const code = out.code(part);
  const deck = out.narrow(part.span, code, "deck");
  if (deck) return { ...deck, card: deck.type.card };
  const fix = code.type.kind === "list" ? forList : "Declare one under decks.";
  if (code.type.kind !== "any")
    out.fault(part.span, `A deck is needed here, and this is ${inWords(code.type)}. ${fix}`);
  return { js: code.js, type: ANY, card: ANY };
}

export const CARD_FUNCTIONS: Record<string, BuiltIn> = {
  draw: {
    takes: ["deck", "n?"],
    code(out, { span }, part, count?: Expression) {
      const { js, card } = deckOf(out, part, "For any item of a list, use pick().");
      const inputs = `${out.site(span)}, box, ${out.dice(span)}`;
      if (!count) return out.told(span, { js: `${js}.draw(${inputs})`, type: card, fresh: true });
      return out.told(span, {
        js: `${js}.drawSeveral(${inputs}, ${out.whole(count)})`,
        type: listOf(card),
        fresh: true,
      });
    },
  },
  left: { takes: ["deck"], code: (out, _, part) => number(`${deckOf(out, part, "For a list, use len().").js}.left`) },
  put: {
    takes: ["deck", "cards"],
    code(out, { span }, part, given) {
      const deck = deckOf(out, part, "To add to a list, write list += [item].");
      const cards = out.item(given);
      const card = joinAll(optionsOf(cards.type).map((one) => (one.kind === "list" ? one.item : one)));
      if (partOf(card, "list")) return out.fault(given.span, "A card is a number, text or a record, and not a list.");
      for (const home of deck.homes ?? []) home.widen({ kind: "deck", card });
      out.acts.push(span);
      return { ...deck, js: `${deck.js}.put(${out.site(span)}, box, ${cards.js})` };
    },
  },
  shuffle: {
    takes: ["deck"],
    code(out, { span }, part) {
      const deck = deckOf(out, part, "For a list, write list = shuffled(list).");
      out.acts.push(span);
      return { ...deck, js: `${deck.js}.shuffle()` };
    },
  },
};
