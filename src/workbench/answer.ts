// The answer's column: how the run is going, what is wrong, and the report.
import { counted } from "../language/names.ts";
import { element } from "../page/element.ts";
import { pageView } from "../page/show.ts";
import type { Problem } from "../scenario/problems.ts";
import type { Crew } from "./crew.ts";
import type { Desk } from "./editor/desk.ts";
import type { Reply, Shown } from "./engine/messages.ts";
import { showReplay } from "./replay.ts";
import type { Work } from "./work.ts";

type State = "playing" | "done" | "stopped" | "refused";

function timeLeft(seconds: number): string {
  return seconds < 90
    ? `${Math.ceil(seconds)} s`
    : seconds < 5400
      ? `${Math.round(seconds / 60)} min`
      : `${Math.round(seconds / 3600)} h`;
}

export class Answer {
  private readonly root: HTMLElement;
  private readonly crew: Crew;
  private readonly desk: Desk;
  private readonly goTo: (problem: Problem) => void;
  private readonly status = element("span", { role: "status" });
  private readonly time = element("span", { className: "time" });
  private readonly bar = element("progress", { max: 1, ariaLabel: "Progress" });
  private readonly button = element("button", { type: "button", onclick: () => this.press() });
  private readonly problems = element("div", { className: "problems", role: "alert" });
  private readonly report = element("div", { className: "shown" });
  private readonly view = pageView(this.report, (pick) => showReplay(this.crew, this.shown!.work, pick));
  /** What was last asked, and what the report is of. */
  private asked: Work | undefined;
  private shown: Shown | undefined;

  constructor(root: HTMLElement, crew: Crew, desk: Desk, goTo: Answer["goTo"]) {
    this.root = root;
    this.crew = crew;
    this.desk = desk;
    this.goTo = goTo;
    root.append(
      element("div", { className: "run" }, this.status, this.time, this.bar, this.button),
      this.problems,
      this.report,
    );
  }

  /** The report, if it is of the work as it stands. Early figures don't outlast an error that a later trial finds. */
  get current(): Shown | undefined {
    return this.shown?.work === this.asked && this.root.dataset.state !== "refused" ? this.shown : undefined;
  }

  /** The work has changed, and is about to be asked. */
  expect(work: Work): void {
    this.asked = work;
    this.enter("playing", "Working…");
  }

  ask(work: Work): void {
    this.expect(work);
    this.crew.ask({ kind: "run", work }, (reply) => this.asked === work && this.hear(work, reply));
  }

  private hear(work: Work, reply: Reply): void {
    const { desk } = this;
    const isScenario = work.formula.trim() === "";
    if (reply.kind === "outline") desk.setOutline(work.text, reply.outline);
    else if (reply.kind === "checked") {
      this.problems.replaceChildren();
      if (isScenario) desk.setProblems(work.text, [], reply.warnings);
    } else if (reply.kind === "progress") {
      this.bar.value = reply.share;
      this.time.textContent = reply.secondsLeft > 1 ? `about ${timeLeft(reply.secondsLeft)} left` : "";
    } else if (reply.kind === "page") {
      this.shown = { work, results: reply.results, isFinal: reply.isFinal };
      document.title = `${reply.page.title} · longodds`;
      this.view.show(reply.page);
      if (reply.isFinal) this.enter("done", "Done");
      else this.enter("playing", "Early figures, sharpening…");
    } else if (reply.kind === "refused") {
      if (isScenario) desk.setProblems(work.text, reply.problems, []);
      // The desk may have taken back the click that caused them.
      if (this.asked !== work) return;
      this.problems.replaceChildren(...reply.problems.map((problem) => this.problemOf(problem)));
      this.enter("refused", `${counted(reply.problems.length, "thing")} to mend`);
    }
  }

  private problemOf(problem: Problem): Node {
    const { message, file, line, excerpt } = problem;
    const words = file === "scenario" ? `Line ${line}` : `${file}, line ${line}`;
    const place = line !== undefined && element("button", { type: "button", onclick: () => this.goTo(problem) }, words);
    return element(
      "div",
      {},
      element("p", {}, place, " ", message),
      excerpt && element("pre", { tabIndex: 0 }, excerpt),
    );
  }

  private press(): void {
    if (this.root.dataset.state !== "playing") return this.ask(this.asked!);
    this.crew.ask({ kind: "stop" });
    this.enter("stopped", this.current ? "Stopped. These are early figures." : "Stopped");
  }

  private enter(state: State, words: string): void {
    const { root, bar, button } = this;
    if (state !== root.dataset.state || !this.current) {
      bar.removeAttribute("value");
      this.time.textContent = "";
    }
    root.dataset.state = state;
    this.status.textContent = words;
    this.report.classList.toggle("stale", !this.current);
    bar.hidden = state !== "playing";
    button.hidden = state !== "playing" && state !== "stopped";
    button.textContent = state === "playing" ? "Stop" : "Run again";
  }
}
