import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { run, toText } from "../src/index.ts";
import { compiled } from "./support/play.js";

const textOf = (page) => readFileSync(page, "utf8");
const blocks = (page, kind) =>
  [...textOf(page).matchAll(new RegExp(`\`\`\`${kind}\n(.*?)\`\`\``, "gs"))].map(([, text]) => text);
const PAGES = [
  "README.md",
  ...readdirSync("docs", { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

describe("the manual", () => {
  test.each(PAGES.flatMap((page) => blocks(page, "yaml").map((text, i) => [page, i + 1, text])))(
    "%s: scenario %i plays",
    async (_page, _i, text) => {
      expect((await run(text, { trials: 200 })).warnings).toEqual([]);
    },
  );

  test.each(PAGES)("%s links only to files that are there", (page) => {
    const targets = [...textOf(page).matchAll(/\]\(([^)#]+)/g)].map(([, target]) => join(dirname(page), target));
    expect(targets.filter((target) => !existsSync(target))).toEqual([]);
  });

  test("the README shows what its scenario prints", async () => {
    const [[scenario], [answer]] = [blocks("README.md", "yaml"), blocks("README.md", "text")];
    expect(toText(await run(scenario))).toContain(answer);
  });

  test("the library's example prints what it says", () => {
    const [program] = blocks("docs/commands.md", "js");
    expect(execFileSync(process.execPath, ["--input-type=module", "--eval", program], { encoding: "utf8" })).toMatch(
      /^higher\n/,
    );
  });

  test("every dice term in the table is sound", () => {
    const terms = [...textOf("docs/formulas.md").matchAll(/^\| (`.*?`) +\|/gm)].flatMap(([, cell]) =>
      cell.slice(1, -1).split("`, `"),
    );
    expect(terms.length).toBeGreaterThan(15);
    expect(terms.filter((term) => compiled(term).faults.length > 0)).toEqual([]);
  });
});
