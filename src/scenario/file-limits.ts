// Which files are read, the same from disk and in the browser.
export const MAX_BYTES = 2 ** 20;
export const TABLE_FILE = /\.(csv|tsv|txt)$/i;
