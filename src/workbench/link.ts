// A share link's fragment: a format version, a dot, and the work as JSON, deflated, in URL-safe base 64.
import { fromBase64, toBase64 } from "./base64.ts";
import { asWork, filesInUse, type SavedWork } from "./work.ts";

const FORMAT = 1;
/** A small link can inflate to gigabytes. */
const MOST_BYTES = 4 * 2 ** 20;

/** The message is for the visitor. */
export class BadLink extends Error {}

export async function fragmentOf(work: SavedWork): Promise<string> {
  const json = new Blob([JSON.stringify({ ...work, files: filesInUse(work) })]);
  if (json.size > MOST_BYTES)
    throw new BadLink("A link holds 4 MB at most. Download the scenario and its tables instead.");
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return `#${FORMAT}.${toBase64(new Uint8Array(deflated))}`;
}

function limited(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      if ((size += chunk.length) > MOST_BYTES) throw new RangeError();
      controller.enqueue(chunk);
    },
  });
}

/** The fragment of a pasted link, which may be in a sentence, or broken over lines by a mail program. */
export function fragmentIn(pasted: string): string | undefined {
  return /^.*?(#\d+\.[\w-]{16}.*)$/.exec(pasted.trim().replaceAll(/\r?\n(?=[\w-]+[.)>]*\r?$)/gm, ""))?.[1];
}

/** Whatever follows the link's own letters, such as a sentence's full stop, is passed over. */
export async function workIn(fragment: string): Promise<SavedWork> {
  const [, format, letters = ""] = /^#(\d+)\.([\w-]*)/.exec(fragment) ?? [];
  if (Number(format) > FORMAT)
    throw new BadLink("This link was made by a later version of longodds. Open it in that one.");
  try {
    const json = new Blob([fromBase64(letters)])
      .stream()
      .pipeThrough(new DecompressionStream("deflate"))
      .pipeThrough(limited());
    const work = asWork(await new Response(json).json());
    if (work) return work;
  } catch {
    // Every way of being damaged has the same cure.
  }
  throw new BadLink("This link is damaged, cut short or too large. Ask for it again, or for the scenario as a file.");
}
