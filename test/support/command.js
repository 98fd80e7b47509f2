import { spawn } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";

const COMMAND = resolve("dist/cli/main.js");

/** An empty folder for this test, with `files` in it, to run the built command in. */
export function workspace(files = {}, nodeOptions = []) {
  const folder = mkdtempSync(join(tmpdir(), "longodds-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (...parts) => join(folder, ...parts);
  for (const [name, content] of Object.entries(files)) writeFileSync(path(name), content);

  function start(...words) {
    const child = spawn(process.execPath, [...nodeOptions, COMMAND, ...words], { cwd: folder });
    onTestFinished(() => void child.kill("SIGKILL"));
    const said = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"])
      child[stream].setEncoding("utf8").on("data", (text) => (said[stream] += text));
    return { child, done: new Promise((finish) => child.on("close", (code) => finish({ code, ...said }))) };
  }

  return {
    path,
    start,
    longodds: (...words) => start(...words).done,
    contents: (of) =>
      Object.fromEntries(readdirSync(path(of)).map((name) => [name, readFileSync(path(of, name), "base64")])),
  };
}
