// Reads a queue's URL. No message here quotes it, as it may hold a password.
import { isIP } from "node:net";
import { InputError } from "../../scenario/problems.ts";

export interface Address {
  /** Its host and port, which are safe to show. */
  name: string;
  login: {
    host: string;
    port: number;
    db: number;
    username?: string;
    password?: string;
    tls?: { servername?: string };
  };
}

const DEFAULT_PORT = 6379;
const FORM =
  "The queue needs a URL such as redis://HOST:6379 or redis://:PASSWORD@HOST:6379/0, with rediss:// for TLS. " +
  "In a password, write / as %2F, ? as %3F, # as %23, % as %25 and a space as %20.";

function decoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text) || undefined;
  } catch {
    throw new InputError(FORM);
  }
}

export function readAddress(typed: unknown): Address {
  // An unescaped / ? or # in a password would make the start of it the host, which is shown.
  const isPlain = typeof typed === "string" && /^rediss?:\/\/[^/?#\s]+(\/\d*)?$/i.test(typed) && URL.canParse(typed);
  if (!isPlain) throw new InputError(FORM);
  const url = new URL(typed);
  const [host, port] = [url.hostname.replaceAll(/[[\]]/g, ""), Number(url.port || DEFAULT_PORT)];
  const [username, password, db] = [decoded(url.username), decoded(url.password), Number(url.pathname.slice(1))];
  if (username && !password) throw new InputError(FORM);
  const tls = url.protocol === "rediss:" ? (isIP(host) ? {} : { servername: host }) : undefined;
  return { name: `${url.hostname}:${port}`, login: { host, port, db, username, password, tls } };
}
