import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { inBrowser } from "../support/browser.js";
import { workspace } from "../support/command.js";

const FROM_DISK = pathToFileURL(resolve("dist/workbench/index.html")).href;
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const HOSTILE = "</script><img src=x onerror=alert(1)>";
const LONG = "model: warband/skirmish\ntrials: 50_000_000\n";

const LOOT = "tables:\n  loot: { file: loot.csv }\nscript: outcome found = loot[d4]\n";

const linkTo = (text, files = {}) =>
  `${FROM_DISK}#1.${deflateSync(JSON.stringify({ text, files, formula: "" })).toString("base64url")}`;
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const editor = (page) => page.getByRole("textbox", { name: "Scenario text" });

/** What a button copies. Its notice goes after a while, so it is the clipboard that is waited for. */
async function copied(page, button) {
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  await page.evaluate(() => navigator.clipboard.writeText("nothing"));
  await press(page, button);
  await expect.poll(read).not.toBe("nothing");
  return read();
}

/** The answer's text, once it has reached this state. */
const answer = (page, state = "done") => page.locator(`#answer[data-state=${state}]`).innerText();

const says = (page, words) => page.locator("[data-state=done] .verdict", { hasText: words }).waitFor();
const kept = (page) => page.evaluate(() => JSON.parse(sessionStorage.getItem("longodds work 1")).text);

async function type(page, text) {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
  await expect.poll(() => kept(page)).toBe(text);
}

async function downloaded(page, name) {
  await press(page, "Download");
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
  await page.keyboard.press("Escape");
  return readFileSync(await file.path(), "utf8");
}

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (all) => {
      const data = new DataTransfer();
      for (const [name, bytes] of all) data.items.add(new File([new Uint8Array(bytes)], name));
      return data;
    },
    Object.entries(files).map(([name, text]) => [name, [...Buffer.from(text, "latin1")]]),
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

async function served() {
  const [said] = await once(workspace().start("workbench", "--port", "0").child.stdout, "data");
  return /http\S+/.exec(said)[0];
}

inBrowser("the workbench", (open) => {
  test("a newcomer's whole job, from the first question to a link that gives the command line's figures", async () => {
    const page = await open(await served(), CLIPBOARD);
    expect(await answer(page)).toContain("Is a lawyer worth the money?");

    await page.getByLabel("Find a parameter").fill("verdict");
    await press(page, "Compare verdict_roll with a house rule");
    await page.getByLabel("verdict_roll in house rule", { exact: true }).fill("2d10 - lawyer_points");
    await page.keyboard.press("Enter");
    // 15 of 2d10's 100 throws are 6 or less, and 6 of a d20's faces.
    await page.locator("#answer").getByText("down 15 points").first().waitFor();

    const rows =
      "Roll\tSentence\tFine\tFatal\r\n1-8\tinnocent\t\t\r\n9-17\tfined\t2d6 * 10\t\r\n18+\thanged\t\tyes\r\n";
    await press(page, "Paste a table");
    await page.getByRole("textbox", { name: "Rows" }).fill(rows);
    await page.getByRole("dialog").getByLabel("Name").fill("sentences");
    await press(page, "Use this table");
    // Now 28 throws, and 8 faces.
    await page.locator("#answer").getByText("down 12 points").first().waitFor();
    await answer(page);

    const friend = await open(await copied(page, "Copy link"));
    await answer(friend);
    const text = await downloaded(friend, /\.yaml$/);
    expect(text).toContain("# The game puts no price on time or life.");
    const { longodds } = workspace({ "a.yaml": text, "sentences.csv": await downloaded(friend, "sentences.csv") });
    const { stdout } = await longodds("run", "a.yaml", "--json", "--no-files");
    expect(await downloaded(friend, "results.json")).toBe(stdout);
  });

  test("sampled figures are the command line's too, however many workers played them", async () => {
    const text = "model: boot-hill/poker\ntrials: 150_000\nvariants:\n  sharp: { player.skill: 15 }\n";
    const page = await open(linkTo(text));
    await answer(page);
    const { stdout } = await workspace({ "a.yaml": text }).longodds("run", "a.yaml", "--json", "--no-files");
    expect(await downloaded(page, "results.json")).toBe(stdout);
  });

  test("a typo is shown where it is, and mending it brings the answer back", async () => {
    const page = await open(FROM_DISK);
    await type(page, "model: boot-hill/court\nset:\n  lawer_fee: 300\nreport: acquitted\n");
    expect(await answer(page, "refused")).toMatch(/Line 3.*Did you mean "lawyer_fee"/);
    expect(await page.locator(".cm-lintRange-error").innerText()).toBe("lawer_fee");
    await type(page, "model: boot-hill/court\nset:\n  lawyer_fee: 300\nreport: acquitted\n");
    expect(await answer(page)).toContain("acquitted 45%");
  });

  test("an endless loop in a stranger's link is named, and the page goes on", async () => {
    const page = await open(linkTo("script: |\n  x = 0\n  while x >= 0 { x += d6 }\n  outcome total = x\n"));
    expect(await answer(page, "refused")).toMatch(/while x >= 0/);
    await page.getByLabel("A quick formula").fill("2d6 >= 10");
    expect(await answer(page)).toContain("16.67%");
  });

  test("a long run shows early figures, and can be stopped", async () => {
    const page = await open(linkTo(LONG));
    await page.getByText("Early figures, sharpening").waitFor();
    // One worker owns the run, and others join it where there are cores for them.
    const cores = await page.evaluate(() => navigator.hardwareConcurrency);
    await expect.poll(() => page.workers().length).toBeGreaterThan(cores > 1 ? 2 : 0);
    // A worker that doesn't answer the stop is replaced, and the figures outlive it.
    await page.workers()[0].evaluate(() => {
      globalThis.postMessage = () => {};
    });
    await press(page, "Stop");
    expect(await answer(page, "stopped")).toMatch(/These are early figures.*a_wins/s);
    expect(await downloaded(page, "report.md")).toMatch(/a_wins.*These are early figures/s);
    await expect.poll(() => page.workers().length).toBe(1);
  });

  test("markup in a title, a variant's name and a table's cell stays text, here and in the report", async () => {
    const quoted = JSON.stringify(HOSTILE);
    const text = `title: ${quoted}\ntables:\n  loot: { file: loot.csv }\nscript: outcome found = loot[d2]\nvariants:\n  plain: {}\n  ${quoted}: { loot.1.item: gold }\n`;
    const page = await open(linkTo(text, { "loot.csv": `roll,item\n1,rope\n2,${HOSTILE}\n` }));
    await answer(page);
    const { path } = workspace();
    writeFileSync(path("report.html"), await downloaded(page, "report.html"));
    for (const shown of [page, await open(pathToFileURL(path("report.html")).href)]) {
      await shown.getByRole("heading", { name: HOSTILE, exact: true }).first().waitFor();
      expect(await shown.locator("table").getByText(HOSTILE).count()).toBeGreaterThan(1);
      expect(await shown.locator("img[onerror]").count()).toBe(0);
    }
  });

  test("a reload loses nothing, and nor does opening an example", async () => {
    const page = await open(await served());
    await type(page, "title: Mine\nscript: outcome hit = d20 >= 14\n");
    await page.reload();
    expect(await answer(page)).toContain("hit 35%");
    await press(page, "Examples");
    await press(page, "Is a lawyer worth the money?");
    await press(page, "Examples");
    await press(page, "Mine");
    expect(await answer(page)).toContain("hit 35%");
  });

  test("one tab's work outlasts it, though another has been used since", async () => {
    const first = await open(await served());
    const second = await first.context().newPage();
    await second.goto(first.url());
    await type(first, "title: First\nscript: outcome hit = d20 >= 14\n");
    // Tabs hear of each other's storage a moment late.
    await second.waitForFunction(() => localStorage.getItem("longodds work 1").includes("First"));
    await first.close();
    await type(second, "title: Second\nscript: outcome hit = d20 >= 2\n");
    await press(second, "Examples");
    await press(second, "First");
    expect(await answer(second)).toContain("hit 35%");
  });

  test("a link that differs only in a table keeps the table that it replaces", async () => {
    const link = (item) => linkTo(`title: Loot\n${LOOT}`, { "loot.csv": `roll,item\n1-4,${item}\n` });
    const page = await open(link("rope"));
    await answer(page);
    await page.goto(link("gold"));
    await says(page, '"gold" 100%');
    await press(page, "Examples");
    await press(page, "Loot");
    await says(page, '"rope" 100%');
    expect(await downloaded(page, "loot.csv")).toContain("rope");
  });

  test("a link of format 1 opens whole", async () => {
    const fragment =
      "#1.eJxFzMEKwjAQhOFXWeYci9WeFnwOD8ZDbFMIpBtptlWpfXeJFTzOz8csUP9UMDRo9EznNEmXrai7RZ_ZCtHjm5gW6kMh267aPNNqJbdjuCvTu9A0aZsGT517ZTr95KVrrlUpVmBQPjJ4wf8GjDHFaDZT747mYKUx9d4KVoM-jcMUHRhYP2xxPIY";
    expect(await answer(await open(FROM_DISK + fragment))).toContain("days averages 4");
  });

  test.each([
    ["cut short", linkTo(LONG).slice(0, -12), "This link is damaged"],
    ["too large", linkTo(" ".repeat(5e6)), "too large"],
    ["from a later version", `${FROM_DISK}#2.abc`, "a later version"],
  ])("a link that is %s says so", async (_fault, url, message) => {
    const page = await open(url);
    expect(await page.getByRole("dialog").innerText()).toContain(message);
  });

  test("a file dropped in as Excel saves it gives the scenario its table", async () => {
    const page = await open(linkTo(LOOT));
    expect(await answer(page, "refused")).toContain("There is no table loot.csv here");
    await drop(page, { "loot.csv": "roll;item\r\n1-3;épée\r\n4;rope\r\n" });
    expect(await answer(page)).toContain('"épée" 75%');
  });

  test("a scenario and its tables open together in any order, dropped or chosen", async () => {
    const page = await open(FROM_DISK);
    await drop(page, { "loot.csv": "roll,item\n1-4,rope\n", "mine.yaml": LOOT.replace("loot.csv", "tables/loot.csv") });
    await says(page, '"rope" 100%');
    expect(await downloaded(page, "loot.csv")).toContain("rope");

    const { path } = workspace({ "loot.csv": "roll,item\n1-4,gold\n", "mine.yaml": LOOT });
    await press(page, "Examples");
    await page.locator("dialog [type=file]").setInputFiles([path("loot.csv"), path("mine.yaml")]);
    await says(page, '"gold" 100%');
  });

  test("a model's table is edited from the form, and a mistake in it is mended from its error", async () => {
    const page = await open(linkTo("model: boot-hill/court\nreport: acquitted\n"));
    const rows = page.getByRole("textbox", { name: "Rows" });
    async function edit(button, from, to) {
      await page.getByRole("button", { name: button }).click();
      await rows.fill((await rows.inputValue()).replace(from, to));
      await press(page, "Use this table");
    }
    await page.getByLabel("Find a parameter").fill("sentences");
    await edit("Edit or paste rows for sentences", /\n[^]*?\n8,/, "\n7-Jan,innocent\n8,");
    expect(await answer(page, "refused")).toContain("looks like a date");
    await edit("sentences.csv, line 2", "7-Jan", "1-7");
    expect(await answer(page)).toContain("acquitted 35%");
  });

  test("rows that the scenario can't take yet stay in their dialog", async () => {
    const page = await open(linkTo("set: ["));
    await press(page, "Paste a table");
    await drop(page, { "2024 Loot.csv": "roll,item\n1-4,rope\n" });
    await expect.poll(() => page.getByRole("dialog").getByLabel("Name").inputValue()).toBe("loot");
    await press(page, "Use this table");
    expect(await page.getByRole("dialog").getByRole("alert").innerText()).toContain("can't read the text");
    expect(await page.getByRole("textbox", { name: "Rows" }).inputValue()).toContain("rope");
  });

  test("early figures don't stand once a later trial has failed", async () => {
    const page = await open(linkTo(LONG));
    await page.getByText("Early figures, sharpening").waitFor();
    // Whether a real fault comes before the first figures or after is up to the clock.
    await page.workers()[0].evaluate(() => {
      postMessage({ id: 1, kind: "refused", problems: [{ message: "No." }] });
      globalThis.postMessage = () => {};
    });
    await answer(page, "refused");
    expect(await page.locator(".shown.stale").count()).toBe(1);
  });

  test("a click on a bar replays a trial that ended that way", async () => {
    const page = await open(linkTo("script: outcome total = 2d6\n"));
    await answer(page);
    // On a slow machine, a chart of early figures comes first.
    await page.locator(".chart[aria-busy=false] .mark-rect path").nth(10).click();
    expect(await page.getByRole("dialog").locator("dl").innerText()).toMatch(/total\s+12/);
    expect(await page.locator(".story").innerText()).toMatch(/6, 6/);
  });

  test("the result is copied as Markdown", async () => {
    const page = await open(await served(), CLIPBOARD);
    await answer(page);
    expect(await copied(page, "Copy as Markdown")).toMatch(/^# Is a lawyer worth the money\?/);
  });

  test("at a phone's width each view fits, and is reached by keyboard", async () => {
    const page = await open(FROM_DISK, { viewport: { width: 375, height: 700 } });
    await answer(page);
    for (const name of ["Form", "Text", "Answer"]) {
      await page.getByRole("button", { name, exact: true }).press("Enter");
      expect(await page.getByRole("region", { name, exact: true }).isVisible()).toBe(true);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    }
  });
});
