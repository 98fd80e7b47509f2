import { parse as runGrammar } from "./grammar.ts";
import { Memo } from "./memo.ts";
import { type Expression, MAX_DEPTH, type Remark, type Span } from "./syntax.ts";

const KEYWORDS = new Set(["and", "or", "not", "if", "then", "else", "in", "mod", "for", "true", "false"]);

/** `d`, or a word that is wholly a dice term. */
function isDiceWord(word: string): boolean {
  return /^d((\d+|f)((k[hl]?|d[hl]?|ro?|cs)\d*)*)?$/i.test(word);
}

/** Whether a formula could refer to something by this name. */
export function isName(word: string): boolean {
  return /^[\p{L}_][\p{L}\p{M}\d_]*$/u.test(word) && !KEYWORDS.has(word.toLowerCase()) && !isDiceWord(word);
}

export type Parsed = { tree: Expression; fault?: undefined } | { tree?: undefined; fault: Remark };

class Misread extends Error {
  readonly span: Span;

  constructor(message: string, span: Span) {
    super(message);
    this.span = span;
  }
}

/** What the grammar needed where it stopped. */
const NEEDS = {
  value: "A number, dice or a name is needed here.",
  end: "An operator such as + or * is needed before this.",
  field: 'A name is needed after the dot, as in "player.skill". For an item of a list, write list[2].',
  name: 'A name is needed after "for", as in [x * 2 for x in 1..3].',
  in: '"in" is needed here, as in [x * 2 for x in 1..3].',
  branch: '"then" is needed here: if … then … else …',
  else: '"else" is needed here: if … then … else …',
  ":": "A colon is needed here, as in { hp: 5 }.",
  sides: "A die needs its sides straight after the d: d6, d%, dF, d(sides) or d[0,0,1,2].",
  point:
    "A whole number is needed here, with no space before it, as in 6d10cs>=8 or d6r1. A name goes in brackets: 6d10cs>=(target).",
  rule: "This isn't part of a dice term, which takes kh, kl, dh, dl, !, !!, r, ro and cs. A name goes in brackets: 4d6kh(n).",
} as const;

type Need = keyof typeof NEEDS | ")" | "]" | "}" | '"' | "'";

/** Habits from other notations: what precedes the stumble, what follows it, and the fix. */
const HABITS: [before: RegExp, after: RegExp, fix: string][] = [
  [/!=$/, /^=/, 'Write != for "is not". To compare an exploding die, leave a space: d6! == 6.'],
  [/(?:)/, /^=[<>]/, "Write <= or >=, with the equals sign second."],
  [/[<>] $/, /^=/, "Write <= or >= without a space."],
  [/(?:)/, /^=/, "To compare two values, write == in place of =."],
  [/<$/, /^>/, 'Write != for "is not".'],
  [/(?:)/, /^&/, 'Write "and" in place of &.'],
  [/(?:)/, /^\|/, 'Write "or" in place of |.'],
  [/(?:)/, /^!/, 'Write "not" in place of !. For an exploding die, leave no space: d6!'],
  [/\*$/, /^\*/, "Write ^ for a power."],
  [/(?:)/, /^%/, 'Write "mod" for a remainder. A percentage has no space: 30%.'],
  [/\d%$/, /^\d/, 'Write "mod" for a remainder.'],
  [/[\d)] ?$/, /^x ?[\d(]|^x /i, "Write * to multiply."],
  [/[\d)] $/, /^(d[\d%(]|(k[hl]?|d[hl]|ro?|cs)(\d|[<>=]|$))/i, "A dice term has no spaces in it: 3d6, 4d6kh3."],
  [/(?:)/, /^not in\b/i, "Write not (x in list)."],
];

function stumble(text: string, need: Need, at: number, opened?: number): Misread {
  const [before, after] = [text.slice(Math.max(0, at - 20), at), text.slice(at)];
  const span = { start: at, end: at + (/^([\p{L}\d_]+|.)/u.exec(after)?.[0].length ?? 0) };
  const [whole, parts] = [/\d+$/.exec(before)?.[0], /^(,\d+)+/.exec(after)?.[0]];
  if (whole && parts) {
    const typed = whole + parts;
    const fix = /^(,\d{3})+$/.test(parts) ? typed.replaceAll(",", "") : typed.replace(",", ".");
    return new Misread(`In a formula a comma separates values. Write ${typed} as ${fix}.`, {
      start: at - whole.length,
      end: at + parts.length,
    });
  }
  if (opened !== undefined && (/^[)\]}\n]|^$/.test(after) || need === '"' || need === "'")) {
    return new Misread(`This ${text[opened]} is never closed. Add the missing ${need}.`, {
      start: opened,
      end: opened + 1,
    });
  }
  const habit = HABITS.find(([precedes, follows]) => precedes.test(before) && follows.test(after));
  if (habit && need !== "point") return new Misread(habit[2], span);
  if (need === "end" && /^[)\]}]/.test(after)) return new Misread(`This ${after[0]} closes nothing.`, span);
  if (need === "value" && after === "") {
    return new Misread(text.trim() === "" ? "The formula is empty." : `The formula stops short. ${NEEDS.value}`, span);
  }
  if (need in NEEDS) return new Misread(NEEDS[need as keyof typeof NEEDS], span);
  return new Misread(`An operator, a comma or ${need} is needed before this.`, span);
}

/** Remembered, because a sweep reads the same few formulas thousands of times. */
export function parse(text: string): Parsed {
  return parsed.get(text, () => parseAfresh(text));
}

const parsed = new Memo<Parsed>();

function parseAfresh(text: string): Parsed {
  try {
    const tree: Expression = runGrammar(text, {
      maxDepth: MAX_DEPTH,
      keywords: KEYWORDS,
      isDiceWord,
      tooDeep(span: Span) {
        throw new Misread(`A formula can nest ${MAX_DEPTH} deep at most.`, span);
      },
      refuse(message: string, span: Span) {
        throw new Misread(message, span);
      },
      stumble(need: Need, at: number, opened?: number) {
        throw stumble(text, need, at, opened);
      },
    });
    return { tree };
  } catch (error) {
    if (error instanceof Misread) return { fault: { message: error.message, span: error.span } };
    throw error;
  }
}

/** Equal for two formulas that differ only in spacing, brackets or the letter case of names. */
export function fingerprint(text: string): string {
  return JSON.stringify(parse(text).tree ?? text, (key, value: unknown) => {
    if (key === "span") return undefined;
    return key === "name" && typeof value === "string" ? value.toLowerCase() : value;
  });
}
