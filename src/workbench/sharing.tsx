// Links and copies: making them, and following them.
import { download } from "../page/download.ts";
import { freshName } from "../report/file-names.ts";
import { BadLink, fragmentOf, workIn } from "./link.ts";
import { type Notice, tell } from "./notice.ts";
import { openWork, run } from "./session.ts";
import { Dialog, openDialog, warn } from "./views/dialog.tsx";
import { filesOf } from "./views/downloads.tsx";
import { titleOf, type SavedWork } from "./work.ts";

const NO_ADDRESS =
  "Copied the link. This workbench is on your own computer, so a friend can't click the link: they paste it anywhere in their own workbench. If they have none, send them a copy of this one.";

/** The page as it was loaded, before anything was drawn in it. */
const blankPage = document.documentElement.cloneNode(true) as HTMLElement;

/** Where the browser won't let a page copy, the text is shown to copy by hand. */
async function copy(text: string, what: string, { message, action }: Notice): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    tell(message, action);
  } catch {
    openDialog((close) => (
      <Dialog title={`Copy the ${what}`} close={close}>
        <textarea
          autofocus
          readOnly
          rows={8}
          aria-label={`The ${what}`}
          value={text}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
        <p>{message.replace(/^Copied[^.]*\./, "")}</p>
        {action && (
          <button type="button" onClick={() => action.run()}>
            {action.label}
          </button>
        )}
      </Dialog>
    ));
  }
}

function unlessBad(title: string, ...more: string[]): (error: unknown) => void {
  return (error) => {
    if (!(error instanceof BadLink)) throw error;
    warn(title, error.message, ...more);
  };
}

function saveCopy(work: SavedWork, fragment: string): void {
  blankPage.dataset.link = fragment;
  download(`${freshName(work.formula || titleOf(work), new Set())}.html`, `<!doctype html>\n${blankPage.outerHTML}`);
}

export function copyLink(work: SavedWork): Promise<void> {
  const isFile = location.protocol === "file:";
  const isLocal = isFile || /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  // A file's address names the sender's own folders.
  const address = isFile ? "longodds" : location.href.split("#")[0];
  return fragmentOf(work).then((fragment) => {
    const action = { label: "Save a copy with this work in it", run: () => saveCopy(work, fragment) };
    return copy(
      address + fragment,
      "link",
      isLocal ? { message: NO_ADDRESS, action } : { message: "Copied the link." },
    );
  }, unlessBad("No link was made"));
}

export async function copyMarkdown(): Promise<void> {
  const answer = run.current.value;
  if (!answer) return tell("There is no result to copy yet.");
  await copy((await filesOf(answer))["report.md"]!, "result", { message: "Copied the result." });
}

export function followLink(fragment: string): Promise<void> {
  return workIn(fragment).then(
    openWork,
    unlessBad("The link can't be opened", "What is on the page is not what the link held."),
  );
}
