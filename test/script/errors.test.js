import { expect, test } from "vitest";
import { outcomesOf, problemsOf, read } from "../support/play.js";

const inFile = (script, head = "") => `${head}${head && "\n"}script: |\n${script.replaceAll(/^/gm, "  ")}\n`;

function place(marked) {
  const before = marked.slice(0, marked.indexOf("»")).split("\n");
  return { file: "test.yaml", line: before.length, column: before.at(-1).length + 1 };
}

const END = "\noutcome z = 1";
const FOES = "foes = [{ hp: 3 }]\n";

// » marks where the error has to point.
test.each([
  ["health = 1\noutcome z = »helth", /Did you mean "health"/],
  ["rol = d20\noutcome z = »roll > 3", /Did you mean "rol"\? For the function, write roll/],
  ["hp = 3\noutcome z = »log", /It is a function: write log\(…\)\. The names here are hp and z\./],
  ["outcome z = »zzzzz(3)", /Choose from abs, .* pick, .* or play\.$/],
  ["def choose(foes) { return foes[1] }\noutcome z = »choose()", /choose\(foes\) can't take 0/],
  ["outcome z = max(»roll(2d20))", /write rolls\(2d20\)/],
  ["dice = roll(5d10)\noutcome z = count(»dice >= 7)", /write rolls\(5d10\)/],
  ["dice = 5d10\noutcome z = count(»dice >= 7)", /write rolls\(5d10\)/],
  ["outcome z = count(»5d10 >= 7)", /write rolls\(5d10\)/],
  ["n = 2d4\noutcome z = len([i for i in »n])", /write 1\.\.n$/],
  [`hp = 3\n»log(hp)${END}`, /logarithm.*say/],
  [`»log("hello")${END}`, /logarithm.*say/],
  ['f = pick(["a", "b"])\noutcome z = f != »"{"', /never "\{"/],
  ["outcome z »is d6 > 3", /An outcome needs a name, =/],
  [`if d6 »is 3 { x = 1 }${END}`, /write == or !=/],
  [`left ») 3${END}`, /closes nothing/],
  [`deck »3${END}`, /A statement ends here/],
  [`»deff f(x) { return x }${END}`, /Did you mean "def"/],
  [`x = 1\nif x »= 1 { x = 2 }${END}`, /== in place of =/],
  [`x = 1\nwhile x < 5 {\n  if x == 2 »{\n    x += 1\n  x += 1\n}${END}`, /never closed/],
  [`x = 1\nwhile x < 5 {\n  if x == 2 »{ x += 1\n  x += 1\n}${END}`, /never closed/],
  [`x = 1\nwhile x < 5 »{\n  if x == 2 {\n    x += 1\n  }${END}`, /never closed/],
  [`def a() »{\n  return 1\ndef b() {\n  return 2\n}${END}`, /never closed/],
  [`if d2 > 1 »{\n  x = 1\nelse {\n  x = 2\n}${END}`, /never closed/],
  [`x = »(1 + 2\ny = 3${END}`, /never closed/],
  [`say »"oops${END}`, /never closed/],
  [`x = 1\n»}${END}`, /closes nothing/],
  [`if d2 > 1»:\n  x = 2${END}`, /A \{ is needed/],
  [`if d2 > 1 »then x = 2${END}`, /A \{ is needed/],
  [`if d2 > 1 { x = 2 } »elif d2 > 1 { x = 3 }${END}`, /"else if"/],
  [`x = 1\n»x++${END}`, /\+= 1/],
  [`x = 1 /»/ why${END}`, /starts with #/],
  [`let »x = 1${END}`, /no word in front/],
  [`»d = 1${END}`, /reads as dice/],
  [`x = 1\n  »+ 2${END}`, /end that line with the operator/],
  [`x = 1\n»x == 2${END}`, /write =/],
  [`repeat 2 { »next }${END}`, /write continue/],
  ["outcome win»\nx = 1", /needs a name, = and a value/],
  [`f = { hp: 3 }\n»f.tag = [f]${END}`, /can't be put inside itself, even as a copy/],
  [`${FOES}»foes[1].target = foes[1]${END}`, /keep its name or its place in the list/],
  [`»break${END}`, /leaving a loop/],
  [`»return 1${END}`, /write stop/],
  [`if true {\n  »def f() { }\n}${END}`, /top level/],
  [`def f() { »outcome y = 1 }${END}`, /inside a def/],
  [`def f() { }\ndef »f() { }${END}`, /already a function/],
  [`def f(a) { }\n»f()${END}`, /f\(a\) can't take 0/],
  ["def f() { x = 1 }\noutcome z = »f()", /gives no value/],
  ["def f() { return »hero }\nhero = 1\noutcome z = f()", /Hand it in/],
  [`def unused() { return »nothing }${END}`, /means nothing/],
  [`»total += d6${END}`, /no value yet/],
  [`orc = 9; »ork -= d6${END}`, /Did you mean "orc"/],
  [`l = [3, 1]\n»sorted(l)${END}`, /l = sorted\(l\)/],
  [`l = []\nl += »3${END}`, /\[3\]/],
  [`for i in »5 { }${END}`, /1\.\.5/],
  [`if »30% { }${END}`, /chance\(30%\)/],
  [`say "{»d6}"${END}`, /say can't roll/],
  [`def f(l) { l += [1]; return 1 }\nl = []\nsay "{»f(l)}"${END}`, /say can't roll dice or change/],
  ['if d6 > 3 { outcome »z = 1 } else { outcome z = "a" }', /always a number or always text/],
  ["outcome »z = rolls(3d6)", /this is a list/],
  ['state = if d2 > 1 then "up" else "down"\noutcome z = state == »"dwon"', /Did you mean "down"/],
  [`${FOES}t = foes[1]\n»t.hp -= 3${END}`, /copy.*foes\[1\]\.hp -= 3/],
  [`${FOES}t = foes[1]\n»t.hp = t.hp - 3\nsay "{t.hp}"${END}`, /copy/],
  [`${FOES}while foes[1].hp > 0 {\n  t = foes[1]\n  if t.hp > 0 { »t.hp -= 1 }\n}${END}`, /copy/],
  [`${FOES}if d2 > 1 { t = foes[1] } else { t = pick(foes) }\n»t.hp -= 1${END}`, /copy/],
  [`${FOES}alive = [f for f in foes if f.hp > 0]\nfor f in alive { »f.hp -= 1 }${END}`, /alive holds a copy/],
  [`a = { hp: 1 }\nfor f in [a, a] { »f.hp -= 1 }${END}`, /copy/],
  [`def hit(f) { f.hp -= 1 }\n${FOES}t = pick(foes)\n»hit(t)${END}`, /copy/],
  [`def cut(l) { »l = without(l, 1) }\nl = [1]\ncut(l)${END}`, /only a copy/],
  [`»draw(b).hp = 1${END}`, /nothing keeps/, "decks: { b: [{ hp: 5 }] }"],
  [`def f(t) { »t[1].a = 2 }\nf(w)${END}`, /nothing keeps/, "tables: { w: { 1: { a: 1, b: 1 } } }"],
  [`»hp -= 1${END}`, /is a parameter/, "params: { hp: 5 }"],
  [`»orc.hp = 1${END}`, /is a parameter/, "params: { orc: { hp: 5 } }"],
  [`for f in foes { »f.hp -= 1 }${END}`, /parameter foes gives a copy/, "params: { foes: [{ hp: 5 }] }"],
  ["outcome z = »again", /again\(first\)/, "params: { again: { takes: [first], formula: false } }"],
  ["outcome z = w[»1]", /by a name/, "tables: { w: { axe: 3 } }"],
  ["outcome z = w».bow", /no row "bow"/, "tables: { w: { axe: 3 } }"],
  ["outcome z = »w(1)", /square brackets/, "tables: { w: { 1: 3 } }"],
  ['outcome z = play(»"boot-hill/cort").acquitted', /Did you mean "boot-hill\/court"/],
  ['outcome z = play("boot-hill/court", »laywer_fee: d6).acquitted', /Did you mean "lawyer_fee"/],
  ['outcome z = play("boot-hill/court", »lawyer_fee: -1).acquitted', /at least 0/],
  ["outcome z = hp", /hq.*Did you mean "hp"/, "params: { hp: 5 }\nvariants: { a: { »hq: 3 } }"],
  ["outcome z = hp", /"tweny" means nothing/, "params: { hp: 5 }\nvariants: { a: { hp: »tweny } }"],
  ["outcome z = hp", /25 at most/, "params: { hp: { default: 5, max: 25 } }\nsweep: { hp: [5, »30] }"],
  ["outcome z = 1", /"strenght" means nothing/, "params: { unused: { formula: d6 + »strenght } }"],
  ["outcome z = 1", /Dice can't be rolled inside/, "decks: { pile: [{ hp: »2d6 }] }"],
  ["outcome z = 1", /can't name a parameter/, "params: { »d6: 1 }"],
  ["outcome z = 1", /declared twice/, "params: { t: 1 }\ntables: { »t: { 1: a } }"],
  ["outcome z = t[1]", /both cover 5-6/, "tables: { »t: { 1-6: a, 5-8: b } }"],
  ["outcome z = t[1].a", /also needs b/, "tables: { t: { 1: { a: 1, b: 2 }, »2: { a: 1 } } }"],
  ["outcome z = 1", /whole number/, "decks: { bag: { copies: { a: 1 } } }\nset: { bag.copies.a: »1.5 }"],
  ["outcome z = 1", /Did you mean "skull"/, "decks: { bag: { copies: { skull: 1 } } }\nset: { »bag.copies.skul: 2 }"],
  ["outcome z = d6", /can't roll/, "params: { die: d6 }\nderive: { y: z + »die }"],
])("%j is refused with %s", (script, message, head = "") => {
  const marked = inFile(script, head);
  const [problem, ...more] = problemsOf(marked.replace("»", ""));
  expect(problem.message).toMatch(message);
  expect(problem).toMatchObject(place(marked));
  expect(more).toEqual([]);
});

test("an error shows the line, with a mark under the place", () => {
  const [{ excerpt }] = problemsOf(inFile("health = 10\noutcome x = helth + 1"));
  expect(excerpt).toBe("line 3 |   outcome x = helth + 1\n       |               ^^^^^");
});

test("all of a script's errors come at once, with those of the rest of the file", () => {
  const problems = problemsOf(inFile("a = one\nb = two\noutcome z = a + three", "trials: many\nreport: [zz]"));
  expect(problems.map(({ line }) => line)).toEqual([1, 2, 4, 5, 6]);
});

test.each([
  ["script:\n  x = 1 # one\n  outcome z = x", /script: \|/],
  ["script: >\n  x = 1\n  outcome z = x", /script: \|/],
  ["script: x = 1", /measures nothing/],
  ["model: boot-hill/court\nscript: outcome z = 1", /either model or script/],
  ["model: boot-hill/court\nparams: { crime: arson }", /put it under set/],
])("%j is refused with %s", (text, message) => {
  expect(problemsOf(text)[0].message).toMatch(message);
});

test.each([
  [`if roll > 15 { outcome x = 2 } else if »roll > 10 { x = 1 }${END}`, /new roll/],
  ["outcome z = if roll > 15 then 2 else if »roll > 10 then 1 else 0", /new roll/],
  [`o = { hp: 3 }\n»o.hpp = 0${END}`, /Did you mean "hp"/],
  [`for v in [1, 2] { »v += 1 }${END}`, /only a copy/],
  ["outcome z = »5d10>=8", /5d10cs>=8/],
  ['left = [d3]\noutcome z = »"seat {left[1]}"', /\{left\[1\]\} stays as it is written.*n = left\[1\]/],
  ['turn = d3\noutcome z = »"seat { turn + 1 }"', /\{turn \+ 1\} stays as it is written/],
])("%j earns the warning %s", (script, message) => {
  const marked = inFile(script, "params: { roll: d20 }");
  expect(read(marked.replace("»", "")).warnings).toMatchObject([
    { ...place(marked), message: expect.stringMatching(message) },
  ]);
});

test.each([
  `if d2 > 1 { outcome x = roll } else { x = roll }\nif roll > 1 { }\nif roll > 2 { }${END}`,
  `if fixed > 15 { outcome x = 2 } else if fixed > 10 { x = 1 }${END}`,
  `${FOES}t = foes[1]\nwhile t.hp > 0 { t.hp -= 1 }${END}`,
  `${FOES}t = foes[1]\nt.hp -= 1\nfoes[1] = t\noutcome z = foes[1].hp`,
  `${FOES}t = foes[1]\nrepeat 2 { z = t.hp\nt.hp -= 1 }${END}`,
  `def spend(o) { o.hp -= 1; return o.hp }\n${FOES}t = foes[1]\noutcome z = spend(t)`,
  'outcome z = pick(["{W/U}", "{2}{G}"])',
  'hp = d6\nsay "{hp + 1} left"\noutcome z = hp',
  'def resists(kind) { return kind == "fire" }\noutcome z = resists("ice")',
])("%j is let be", (script) => {
  expect(read(inFile(script, "params: { roll: d20, fixed: 1 + 2 }")).warnings).toEqual([]);
});

test.each([
  ["if false { y = 1 }; outcome x = y", /no value yet/],
  ["def f(n) { if n > 1 { return 1 } }\noutcome x = f(0)", /without a return/],
  ["l = []; outcome x = l[1].hp", /no item 1/],
  ["l = []; outcome x = l[1] > 2", /no item 1/],
  ["l = [1]; l[2] = 3; outcome x = l[1]", /no item 2/],
  ["outcome x = [{ a: 1 }, { b: 2 }][2].a", /no value in this trial/],
  ['outcome x = [1, "miss"][2] + 1', /has to be a number, and it came to "miss"/],
  ['outcome x = sum([1, "miss"])', /has to be a number/],
  ["repeat 5 / 2 { }; outcome x = 1", /whole number/],
  ["outcome x[1] = x[0]", /hasn't been set/],
  ['outcome x = play("boot-hill/court", lawyer_fee: d1 - 2).fine', /at least 0/],
])("%j is an error in the trial", (script, message) => {
  expect(() => outcomesOf(script)).toThrow(message);
});
