import { element } from "../page/element.ts";
import { freshName } from "../report/file-names.ts";
import { openDialog } from "./dialog.ts";
import { filesInUse, titleOf, type Work } from "./work.ts";

const ABOUT: Record<string, string> = {
  "report.html": "The whole report, as one page that opens offline",
  "report.md": "The report as Markdown",
  "summary.csv": "Each outcome's figures, for a spreadsheet",
  "distributions.csv": "The chance of each value",
  "differences.csv": "Each comparison, with its verdict",
  "results.json": "Everything, for a program",
};

/** `results` are the files of the answer that is shown, by name. */
export function offerDownloads(work: Work, results: Record<string, string>): void {
  const urls: string[] = [];
  const link = (name: string, text: string, about = ABOUT[name] ?? "A question's figures, for a spreadsheet") => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    urls.push(href);
    return element("li", {}, element("a", { href, download: name }, name), element("small", {}, about));
  };
  const tables = Object.entries(filesInUse(work)).map(([path, text]) => {
    const name = path.split(/[/\\]/).at(-1)!;
    return link(name, text, `A table that it reads. Keep ${name === path ? "the two together" : `it as ${path}`}`);
  });
  const answers = Object.entries(results).map(([name, text]) => link(name, text));
  const scenario = link(
    `${freshName(titleOf(work), new Set())}.yaml`,
    work.text,
    "To open here again, or with longodds run",
  );
  const dialog = openDialog(
    "Download",
    element("h3", {}, "The scenario"),
    element("ul", { className: "downloads" }, scenario, ...tables),
    answers.length > 0 && element("h3", {}, "The answer"),
    element("ul", { className: "downloads" }, ...answers),
    answers.length > 0 && element("p", {}, "Each chart has its own buttons, for SVG and PNG."),
  );
  dialog.addEventListener("close", () => urls.forEach((url) => URL.revokeObjectURL(url)));
}
