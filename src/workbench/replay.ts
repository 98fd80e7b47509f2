// One trial that ended the way that a bar stands for, roll by roll.
import { element } from "../page/element.ts";
import type { Pick } from "../page/show.ts";
import { settingText } from "../report/figures.ts";
import { caseName } from "../scenario/scenario.ts";
import type { Replay } from "../study/replay.ts";
import type { Crew } from "./crew.ts";
import { openDialog } from "./dialog.ts";
import type { Work } from "./work.ts";

function storyOf({ trial, seed, cases: [told] }: Replay, where: string): Node[] {
  const { lines, outcomes, problem, unfinished, variant } = told!;
  const name = caseName(told!, variant !== "base");
  const ending = problem
    ? `It ends in an error: ${problem.message}`
    : unfinished && `It never finished: it was still ${unfinished}.`;
  const figures = Object.entries(outcomes).flatMap(([outcome, value]) => [
    element("dt", {}, outcome),
    element("dd", {}, settingText(value, undefined)),
  ]);
  return [
    element(
      "p",
      {},
      `Trial ${trial.toLocaleString("en-US")} with the seed "${seed}"${name && ` (${name})`} is the first where `,
      element("code", {}, where),
      ".",
    ),
    element("ol", { className: "story" }, ...lines.map(({ kind, text }) => element("li", { className: kind }, text))),
    ...(ending ? [element("p", {}, ending)] : []),
    element("h3", {}, "Outcomes"),
    element("dl", {}, ...figures),
  ];
}

export function showReplay(crew: Crew, work: Work, pick: Pick): void {
  const story = element("div", { ariaLive: "polite" }, "Looking for a trial that ends this way…");
  openDialog("One trial, roll by roll", story);
  crew.ask({ kind: "replay", work, pick }, (reply) => {
    if (reply.kind === "replay") story.replaceChildren(...storyOf(reply.replay, pick.where));
    else if (reply.kind === "refused") story.replaceChildren(reply.problems[0]!.message);
  });
}
