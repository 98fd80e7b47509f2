import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** As Node's, which a browser lacks. */
function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** A file's text, in whichever encoding a spreadsheet or an editor saved it. */
export function textIn(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
}
