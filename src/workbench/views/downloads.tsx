import { download } from "../../page/download.ts";
import { freshName } from "../../report/file-names.ts";
import type { Answer } from "../engine/result-files.ts";
import { asSaved } from "../files.ts";
import { tell } from "../notice.ts";
import { baseName, filesInUse, titleOf, type SavedWork } from "../work.ts";
import { callEngine } from "../worker-pool.ts";
import { type Closable, Dialog } from "./dialog.tsx";
import { usePromise } from "./use-promise.ts";

type Content = Parameters<typeof download>[1];

const ABOUT: Record<string, string> = {
  "report.html": "The whole report, as one page that opens offline",
  "report.md": "The report as Markdown",
  "summary.csv": "Each outcome's figures, for a spreadsheet",
  "distributions.csv": "The chance of each value",
  "differences.csv": "Each comparison, with its verdict",
  "choices.csv": "Each choice, with what is known at it and its simple rule",
  "options.csv": "How often each option is the best",
  "skill.csv": "What each player achieves by best play, a simple rule and chance",
  "results.json": "Everything, for a program",
};

export const filesOf = ({ work, results, isFinal }: Answer): Promise<Record<string, string>> =>
  callEngine((engine) => engine.resultFiles({ work, results, isFinal }, REPORT_ASSETS));

function File({ name, content, about }: { name: string; content: () => Content | Promise<Content>; about: string }) {
  const save = async () => {
    try {
      download(name, await content());
    } catch (error) {
      tell(`${name} couldn't be made: ${(error as Error).message}`);
    }
  };
  return (
    <li>
      <a href={`#${name}`} onClick={(event) => (event.preventDefault(), void save())}>
        {name}
      </a>
      <small>{about}</small>
    </li>
  );
}

function ScenarioFiles({ work }: { work: SavedWork }) {
  return (
    <>
      <h3>The scenario</h3>
      <ul class="downloads">
        <File
          name={`${freshName(titleOf(work), new Set())}.yaml`}
          content={() => work.text}
          about="To open here again, or with longodds run"
        />
        {Object.entries(filesInUse(work)).map(([path, text]) => (
          <File
            name={baseName(path)}
            content={() => asSaved(path, text)}
            about={`The scenario reads it. Keep ${baseName(path) === path ? "the two together" : `it as ${path}`}`}
          />
        ))}
      </ul>
    </>
  );
}

function AnswerFiles({ answer }: { answer: Answer }) {
  const { value: files, failure } = usePromise(() => filesOf(answer));
  return (
    <>
      <h3>The answer</h3>
      {!answer.isFinal && (
        <p class="warning">These are early figures, from a run that hasn't finished. Each file says so.</p>
      )}
      <ul class="downloads">
        {Object.entries(files ?? {}).map(([name, text]) => (
          <File name={name} content={() => text} about={ABOUT[name] ?? "A question's figures, for a spreadsheet"} />
        ))}
        {files && answer.states && (
          <File
            name="policy.csv"
            content={() => callEngine((engine) => engine.policyFile(answer.results, answer.states!))}
            about="Each state that the play comes to, with what to choose there"
          />
        )}
      </ul>
      <p>{files ? "Each chart has its own buttons, for SVG and PNG." : (failure ?? "Making the files…")}</p>
    </>
  );
}

export function Downloads({ work, answer, close }: Closable & { work: SavedWork; answer: Answer | undefined }) {
  return (
    <Dialog title="Download" close={close}>
      {work.formula === "" && <ScenarioFiles work={work} />}
      {answer ? <AnswerFiles answer={answer} /> : <p>There is no answer to download yet.</p>}
    </Dialog>
  );
}
