import { InputError } from "../scenario/problems.ts";
import { readAddress } from "../workers/queue/address.ts";

/** Other errors quote the words that they are about, so a password in the wrong place is refused before them. */
export function refuseStrayUrl(words: readonly string[]): void {
  for (const [i, word] of words.entries()) {
    const url = words[i - 1] === "--queue" ? word : /^--queue=(.*)/s.exec(word)?.[1];
    // If the shell split a URL at a space, the rest of its password is in the next word.
    const isRest = /^rediss?:|^--queue=/i.test(words[i - 1] ?? "") && /^[^-].*@/.test(word);
    if (url !== undefined && !url.startsWith("-")) readAddress(url);
    else if (isRest || /(redis|valkey)s?:.*@/is.test(word))
      throw new InputError("A queue's URL goes straight after --queue, with run, odds or worker.");
  }
}
