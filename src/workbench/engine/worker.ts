// What each Web Worker runs. Everything that a scenario can make slow is done here, and never on the page's thread.
import { formulaModel } from "../../model/formula-model.ts";
import { toCsv } from "../../report/csv.ts";
import { toHtml } from "../../report/html.ts";
import { toMarkdown } from "../../report/markdown.ts";
import { pageOf } from "../../report/page.ts";
import { builtIns } from "../../rulesets/index.ts";
import { InputError } from "../../scenario/problems.ts";
import { replayStudy } from "../../study/replay.ts";
import type { Results } from "../../study/results.ts";
import { sharpening } from "../../study/sharpen.ts";
import { filesInUse, type Work } from "../work.ts";
import type { Reply, Request, Shown } from "./messages.ts";
import { outlineOf } from "./outline.ts";
import { playFor, Players } from "./players.ts";
import { formulasOf, readWork } from "./read-work.ts";

const EARLY =
  "These are early figures, from a run that didn't finish. The whole run gives others, and a verdict may change.";

const models = [...builtIns, formulaModel];
const reply = (message: Reply) => postMessage(message);
const players = new Players(models, () => {});

let running = new AbortController();
let replaying = new AbortController();

async function run(id: number, work: Work): Promise<void> {
  const { signal } = (running = new AbortController());
  players.dismiss(() => reply({ id, kind: "wants players" }));
  // Lets a later change get in first.
  await new Promise((resume) => setTimeout(resume));
  signal.throwIfAborted();
  reply({ id, kind: "outline", outline: outlineOf(work.text, work.files, builtIns) });
  const scenario = readWork(work, builtIns);
  reply({ id, kind: "checked", warnings: scenario.warnings });
  const show = (results: Results, isFinal: boolean) => {
    signal.throwIfAborted();
    reply({ id, kind: "page", page: pageOf(results), results: JSON.stringify(results), isFinal });
  };
  const results = await sharpening(
    scenario,
    players,
    {
      signal,
      onProgress: ({ done, total, secondsLeft }) => reply({ id, kind: "progress", share: done / total, secondsLeft }),
    },
    (early) => show(early, false),
  );
  show(results, true);
}

async function replay({ id, work, pick }: Request & { kind: "replay" }): Promise<void> {
  replaying.abort();
  const { signal } = (replaying = new AbortController());
  const scenario = readWork(work, builtIns, pick.where);
  const cases = scenario.cases.filter(
    ({ variant, sweep }) =>
      variant === pick.variant && Object.entries(sweep).every(([path, value]) => pick.sweep[path] === value),
  );
  reply({ id, kind: "replay", replay: await replayStudy({ ...scenario, cases }, {}, { signal }) });
}

function files({ work, results: json, isFinal }: Shown, assets: typeof REPORT_ASSETS): Record<string, string> {
  const results = JSON.parse(json) as Results;
  if (!isFinal) results.warnings = [EARLY, ...results.warnings];
  const origin = formulasOf(work).length > 0 ? {} : { text: work.text, files: filesInUse(work) };
  return {
    "report.html": toHtml(results, assets, origin),
    "report.md": toMarkdown(results),
    ...toCsv(results),
    "results.json": `${JSON.stringify(results, undefined, 2)}\n`,
  };
}

async function answer(request: Request): Promise<void> {
  const { id } = request;
  switch (request.kind) {
    case "run":
    case "stop":
      running.abort();
      replaying.abort();
      reply({ id, kind: "heard" });
      return request.kind === "run" ? run(id, request.work) : undefined;
    case "replay":
      return replay(request);
    case "files":
      return reply({ id, kind: "files", files: files(request.shown, request.assets) });
    case "players":
      return players.add(request.ports);
    case "play":
      return playFor(request.ports[0]!, models);
  }
}

addEventListener("message", ({ data: request }: MessageEvent<Request>) => {
  answer(request).catch((error: Error) => {
    if (error.name === "AbortError") return;
    const problems = error instanceof InputError ? error.problems : [{ message: `longodds failed: ${error.message}` }];
    reply({ id: request.id, kind: "refused", problems });
  });
});
