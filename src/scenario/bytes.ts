import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import isutf8 from "isutf8";

// Node's own is missing in a browser. This package's types misplace its default export.
const isUtf8 = isutf8 as unknown as (bytes: Uint8Array) => boolean;

/** A file's text, in whichever encoding a spreadsheet or an editor saved it. */
export function textIn(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
}
