import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { inBrowser } from "../support/browser.js";

const COURT = "model: boot-hill/court # mine\n";
const textOn = (page) => expect.poll(() => page.evaluate(() => window.text));
const focusOn = (page) => expect.poll(() => page.evaluate(() => document.activeElement.ariaLabel));
const named = (page, name) => page.getByLabel(name, { exact: true });

inBrowser("the desk", (open) => {
  let folder;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "longodds-desk-"));
    const entryPoints = [join(import.meta.dirname, "desk-page.js")];
    const { outputFiles } = await build({ entryPoints, bundle: true, write: false });
    const script = outputFiles[0].text;
    const style = ["src/page/theme.css", "src/workbench/editor/editor.css"]
      .map((path) => readFileSync(path, "utf8"))
      .join("");
    const columns = "body { display: flex } body > div { width: 380px; height: 100vh; overflow: auto }";
    const html = `<!doctype html><meta charset="utf-8"><style>${style}${columns}</style><div></div><div></div><script>${script}</script>`;
    writeFileSync(join(folder, "desk.html"), html);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  async function desk(text) {
    const page = await open(pathToFileURL(join(folder, "desk.html")).href);
    await page.evaluate((given) => window.load(given), text);
    return page;
  }

  test("the form and the text follow each other, and typing loses nothing", async () => {
    const page = await desk(COURT);
    await named(page, "Find a parameter").fill("verdict_roll");
    await named(page, "verdict_roll").selectText();
    await page.keyboard.type("max(d6, d8) + 1", { delay: 25 });
    await textOn(page).toBe(`${COURT}set:\n  verdict_roll: max(d6, d8) + 1\n`);
    await named(page, "Reset verdict_roll").click();
    await textOn(page).toBe(COURT);
    await page.keyboard.press("Control+z");
    await expect.poll(() => named(page, "verdict_roll").inputValue()).toBe("max(d6, d8) + 1");

    await named(page, "Scenario text").fill(`${COURT}set: { verdict_roll: d20 + luck }`);
    await expect.poll(() => named(page, "verdict_roll").inputValue()).toBe("d20 + luck");
    expect(await page.locator(".cm-lintRange-error").textContent()).toBe("luck");
    expect(await page.locator(".row .error").textContent()).toContain("luck");
    await page.keyboard.type(" ]");
    await page.getByText("The form can't read the text").waitFor();
    expect(await named(page, "verdict_roll").isDisabled()).toBe(true);
  });

  test("a house rule and a sweep are one click each, and one step to undo", async () => {
    const page = await desk(COURT);
    await named(page, "Compare lawyer_fee with a house rule").click();
    await focusOn(page).toBe("lawyer_fee in house rule");
    await page.keyboard.type("250");
    const compared = `${COURT}variants:\n  as printed: {}\n  house rule: { lawyer_fee: 250 }\n`;
    await textOn(page).toBe(compared);
    await named(page, "Sweep lawyer_fee").click();
    await expect.poll(() => page.locator(".notice").textContent()).toContain("can't be swept as well");
    await named(page, "Sweep crime").click();
    await focusOn(page).toBe("Values of crime");
    await named(page, "Undo this change").click();
    await textOn(page).toBe(compared);
  });

  test("a sweep that the scenario can't take is taken back, with the reason", async () => {
    const crowded = "params: { n: 2, m: 1 }\nscript: outcome x = n + m\nsweep: { m: { from: 1, to: 5001 } }\n";
    const page = await desk(crowded);
    await named(page, "Sweep n").click();
    await page.getByText("No sweep of n fits").waitFor();
    expect(await page.evaluate(() => window.text)).toBe(crowded);
  });

  test("a word that reads as no on its way is typed in full", async () => {
    const page = await desk("params: { mood: calm }\nscript: outcome x = mood");
    await named(page, "mood").selectText();
    await page.keyboard.type("no");
    await page.locator(".value .unit", { hasText: "no" }).waitFor();
    await page.keyboard.type("rmal");
    expect(await page.evaluate(() => window.text)).toContain("{ mood: normal }");
  });

  test("the text completes, highlights a script, and lets Tab out", async () => {
    const page = await desk('script: |\n  if 4d6kh3 > 9 { say "hi" } # note\n');
    const marked = (kind) => page.locator(`.code-${kind}`).allTextContents();
    await expect.poll(() => marked("dice")).toEqual(["4d6kh3"]);
    await expect.poll(() => marked("keyword")).toEqual(["if", "say"]);
    await named(page, "Model").selectOption("boot-hill/court");
    await named(page, "lawyer_fee").waitFor();
    await named(page, "Scenario text").press("Control+End");
    await page.keyboard.type("\nreport: acq");
    await page.getByRole("option", { name: /^acquitted/ }).click();
    await textOn(page).toMatch(/# script: \|[^]*report: acquitted$/);
    await page.keyboard.press("Shift+Tab");
    await focusOn(page).not.toBe("Scenario text");
  });

  test("a stranger's text stays text, and a thousand parameters aren't all drawn", async () => {
    const trap = "</script><img onerror=alert(1) src=x>";
    const params = Array.from({ length: 999 }, (_, i) => `p${i}: 1`).join(", ");
    const page = await desk(
      `title: ${trap}\nparams: { ${params} }\ntables: { t: { 1: ${trap} } }\nvariants: { ${trap}: {} }\nscript: outcome x = 1`,
    );
    expect(await named(page, "Name of variant 1").inputValue()).toBe(trap);
    expect(await page.locator(".row").count()).toBe(200);
    await named(page, "Find a parameter").fill("t");
    await page.getByRole("cell", { name: trap }).waitFor();
    expect(await page.locator(".desk-form img").count()).toBe(0);
    await named(page, "Paste a table for t").click();
    await textOn(page).toContain("tables: { t: { file: pasted.csv } }");
  });
});
