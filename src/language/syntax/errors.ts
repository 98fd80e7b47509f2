// What to say where a formula or a script can't be read.
import { nearest } from "../../words/names.ts";
import type { Span } from "./tree.ts";

export class Misread extends Error {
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
  sides: "A die needs its sides straight after the d: d6, d%, dF, d(sides) or d[0,0,1,2]. So a name can't be just d.",
  point:
    "A whole number is needed here, with no space before it, as in 6d10cs>=8 or d6r1. A name goes in brackets: 6d10cs>=(target).",
  rule: "This isn't part of a dice term, which takes kh, kl, dh, dl, !, !!, r, ro, cs, f, min and max. A name goes in brackets: 4d6kh(n).",
  line: "A statement ends here. An operator such as + is needed before this, or a new line.",
  block: "A { is needed here, as in: if hp <= 0 { dead = true }",
  def: "A function needs a name and brackets, as in: def attack(target) { … }",
  takes: "A function's brackets hold names, with commas between, as in: def attack(bonus, target) { … }",
  announce: "An event's brackets hold names, with commas between, as in: announce hit(target, damage)",
  outcome: "An outcome needs a name, = and a value, as in: outcome win = hero > 0",
  statement: "A statement can't start like this. To go on from the line above, end that line with the operator.",
} as const;

export type Need = keyof typeof NEEDS | ")" | "]" | "}" | '"' | "'";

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
  [/(?:)/, /^(vs|versus|against)\b/i, "To meet or beat a number, write >=, as in d20 + 5 >= 15."],
  [/(?:)/, /^not in\b/i, "Write not (x in list)."],
];

/** Where one of these was needed, no comparison could stand. */
const NEVER_COMPARES = new Set<Need>(["outcome", "def", "takes", "announce", "name", "in", ":"]);

/** Habits from programming languages, which a script meets first. */
const SCRIPT_HABITS: typeof HABITS = [
  [/(?:)/, /^(\/[/*]|--(?!\d))/, "A comment starts with #."],
  [/\/$/, /^\//, "A comment starts with #."],
  [/(?:)/, /^[\p{L}\d_.[\]]+ *(\+\+|--)/u, "Write += 1 or -= 1."],
  [/(?:)/, /^:=/, "To give a name a value, write =."],
  [/(?:)/, /^el(s|se)?if\b/i, 'Write "else if".'],
  [/(^|[\s;}])el(s|se)?if +$/i, /(?:)/, 'Write "else if".'],
  [/(^|[\s;{])(let|var|const|set) +$/i, /(?:)/, "A name needs no word in front of it. Write: hp = 20"],
  [/(^|\s)(function|func|fn) +$/i, /(?:)/, "A function starts with def, as in: def attack(target) { … }"],
  [/(^|[\s;{])(print|echo) +$/i, /(?:)/, 'To show something in a replay, write: say "hp is {hp}"'],
  [/(^|[\s;{])output +$/i, /(?:)/, "To measure something, write: outcome damage = 2d6"],
  [
    /(^|\n) *[\p{L}_]+ *$/u,
    /^:/,
    "In a script, give a name its value with =. If this is a key such as variants, unindent it.",
  ],
];

const STATEMENTS = ["outcome", "while", "repeat", "return", "if", "for", "def", "say", "when", "announce"];

/** A line that starts with a word and goes on without an operator, as `outcom x = 1` does. */
function misspeltKeyword(text: string, at: number): Misread | undefined {
  const [, word, gap] = /(?:^|[\n;{}])[ \t]*(\p{L}{4,})( +)$/u.exec(text.slice(Math.max(0, at - 200), at)) ?? [];
  const guess = word && !STATEMENTS.includes(word.toLowerCase()) && nearest(word, STATEMENTS);
  // Many a name is within two letters of a short keyword, as deck is of def.
  if (!guess || (guess.length < 4 && !word.toLowerCase().includes(guess))) return undefined;
  const end = at - gap!.length;
  return new Misread(`A statement can't start with "${word}". Did you mean "${guess}"?`, {
    start: end - word.length,
    end,
  });
}

export function stumble(text: string, need: Need, at: number, opened: number | undefined, inScript: boolean): Misread {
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
  // An open bracket swallows the line's end, so the parser stumbles on the next statement.
  const nextLine = inScript && /\n\s*$/.test(text.slice(Math.max(0, at - 200), at));
  if (opened !== undefined && (/^[)\]}\n{]|^$/.test(after) || nextLine || need === '"' || need === "'")) {
    const comma = nextLine && need !== '"' && need !== "'" ? ", or a comma if the next line belongs inside it" : "";
    return new Misread(`This ${text[opened]} is never closed. Add the missing ${need}${comma}.`, {
      start: opened,
      end: opened + 1,
    });
  }
  const habits = inScript && need !== "block" ? [...SCRIPT_HABITS, ...HABITS] : HABITS;
  const habit = habits.find(([precedes, follows]) => precedes.test(before) && follows.test(after));
  if (habit && need !== "point") return new Misread(habit[2], span);
  if (/^is\b/i.test(after) && need !== "point" && !NEVER_COMPARES.has(need))
    return new Misread("To compare two values, write == or !=.", span);
  if ((need === "end" || need === "line") && /^[)\]}]/.test(after))
    return new Misread(`This ${after[0]} closes nothing.`, span);
  const misspelt = need === "line" && misspeltKeyword(text, at);
  if (misspelt) return misspelt;
  if (need === "value" && after === "" && !inScript) {
    return new Misread(text.trim() === "" ? "The formula is empty." : `The formula stops short. ${NEEDS.value}`, span);
  }
  if (need in NEEDS) return new Misread(NEEDS[need as keyof typeof NEEDS], span);
  return new Misread(`An operator, a comma or ${need} is needed before this.`, span);
}
