import { execSync } from "node:child_process";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { listModels, replay, replayText, run } from "../../src/index.ts";
import { workspace } from "../support/command.js";

const DUEL = {
  params: { armour: 13 },
  decks: { luck: [0, 1, 2] },
  script: `hero = 20; orc = 20
    outcome rounds = 0
    while hero > 0 and orc > 0 {
      rounds += 1
      orc -= 2d4 + draw(shuffle(luck))
      if orc > 0 and d20 >= armour { hero -= d12 + 2 }
      say "Round {rounds}: hero {hero}, standing {hero > 0}"
    }
    outcome win = hero > 0`,
};

/** What a run of `trials` would total for each outcome. */
function totals({ outcomes, trials }) {
  const totalled = Object.entries(outcomes).flatMap(([name, { kind, present, mean, distribution }]) =>
    kind === "category"
      ? distribution.map(({ value, p }) => [`${name} ${value}`, p * present * trials])
      : [[name, mean * present * trials]],
  );
  return new Map(totalled);
}

describe("it is the very trial that the run played", () => {
  const scenarios = [
    ...listModels().map(({ id }) => [id, { model: id }]),
    ["a script", DUEL],
    ["a script that plays a model", { script: 'outcome days = play("boot-hill/court", lawyer_fee: d3 * 100).days' }],
  ];

  test.each(scenarios)("for %s, told in its own words", async (_, scenario) => {
    const TRIALS = 4;
    const expected = totals((await run(scenario, { trials: TRIALS, seed: "x" })).cases[0]);
    const told = await Promise.all(
      Array.from({ length: TRIALS }, (_one, i) => replay(scenario, { trial: i + 1, seed: "x" })),
    );
    for (const { cases } of told) {
      expect(cases[0].lines.some(({ kind }) => kind === "said")).toBe(true);
      expect(cases[0].lines.filter(({ text }) => /undefined|NaN|\[object/.test(text))).toEqual([]);
      for (const [name, value] of Object.entries(cases[0].outcomes)) {
        const key = typeof value === "string" ? `${name} ${value}` : name;
        expected.set(key, expected.get(key) - (typeof value === "string" ? 1 : value));
      }
    }
    expect([...expected].filter(([, left]) => !(Math.abs(left) < 1e-6))).toEqual([]);
  });

  test("in a later batch too", async () => {
    const scenario = { script: "outcome x = d1000000" };
    const sums = await Promise.all(
      [4000, 4001].map(async (trials) => (await run(scenario, { trials })).cases[0].outcomes.x.mean * trials),
    );
    expect((await replay(scenario, { trial: 4001 })).cases[0].outcomes.x).toBe(Math.round(sums[1] - sums[0]));
  });
});

test("it shows each roll with its dice, each change, and what is said", async () => {
  const told = await replay({
    script: 'def hit() { return 2d1 }\nhp = 9; hp -= hit()\nsay "Left: {hp}, alive: {hp > 0}"\noutcome x = hp',
  });
  expect(replayText(told)).toContain(
    "    hp = 9\n    hit: 2d1 → 2 (rolled 1, 1)\n    hp = 7\nLeft: 7, alive: yes\n    x = 7\n\nOutcomes\n  x: 7\n",
  );
});

test("say changes nothing, even where it fails or is costly", async () => {
  const script = 'l = 1..90000; repeat 50 { say "{sum(l)}" }; say "{[1][2]}"; outcome x = 1';
  expect((await replay({ script })).cases[0]).toMatchObject({ counted: true, outcomes: { x: 1 } });
});

test("where finds the first trial that a run counts and that meets it", async () => {
  const { trial, cases } = await replay({ ...DUEL, given: "rounds < 4" }, { where: "win and rounds == 3" });
  expect(cases[0].outcomes).toMatchObject({ win: true, rounds: 3 });
  const kept = async (trials) =>
    (await run({ ...DUEL, given: "win and rounds == 3" }, { trials })).cases[0].kept * trials;
  expect([await kept(trial - 1), await kept(trial)]).toEqual([0, 1]);
});

test("two variants stand side by side, and are marked where they part", async () => {
  const variants = { old: {}, new: { armour: 30 } };
  const text = replayText(await replay({ ...DUEL, variants }, { where: "not win" }));
  const [before, after] = text.split(/─+ they part here ─+\n/);
  expect(before).toMatch(/^old +new$/m);
  expect(before).not.toContain("≠");
  expect(after).toMatch(/^ +d12 → \d+ +≠/);
  expect(after).toMatch(/win: no +≠ +win: yes/);
  expect(replayText(await replay({ ...DUEL, variants: { old: {}, twin: {} } }))).toContain("never part");
});

test("an endless trial is told from both ends", async () => {
  const text = replayText(await replay({ script: "outcome n = 0; while true { n += 1 }" }));
  expect(text).toMatch(/lines are left out here.*It never finished/s);
  expect(text.split("\n").length).toBeLessThan(2300);
});

test.each([
  [["run", "my game.yaml", "--seed", "a b", "--set", "top=$7", "--no-files"]],
  [["odds", "d6", "-6 / (d20 - 1)", "--seed", "7"]],
])("an error in a trial names the command that shows it: %j", async (words) => {
  const scenario = `params: { top: 6, sides: 20, less: 0 }\nscript: outcome x = top / (d(sides) - less)
variants: { safe: {}, "it's \\"bad\\"": { less: 1 } }\nsweep: { sides: [1000000000, 30] }`;
  const { longodds, path } = workspace({ "my game.yaml": scenario });
  const [, command] = /To see it: longodds (.*)/.exec((await longodds(...words)).stderr);
  const shown = execSync(`"${process.execPath}" "${resolve("dist/cli/main.js")}" ${command} 2>&1; echo "exit $?"`, {
    cwd: path(),
  });
  expect(String(shown)).toMatch(/→ 1\n.*divides by zero.*exit 2/s);
});

test.each([
  [["gunfight", "--where", "b_daed"], /--where: .*Did you mean "b_dead"/],
  [["gunfight", "--where", "d6 > 1"], /can't roll/],
  [["boot-hill/court", "--where", "fine < 0"], /No trial in a million/],
  [["gunfight", "--trial", "0"], /at least 1/],
  [["gunfight", "--trial", "2", "--where", "b_dead"], /not both/],
  [["gunfight", "--variant", "no shok"], /Did you mean "no shock"/],
  [[], /Name a scenario/],
])("replay %j is refused", async (words, message) => {
  expect(await workspace().longodds("replay", ...words)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});
