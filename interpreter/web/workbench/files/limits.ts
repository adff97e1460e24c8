// What may come in from a file or a link. docs/workbench.md states these.

/** Its message is for the user. */
export class Unreadable extends Error {}

export function sentenceFor(error: unknown): string {
  return error instanceof Unreadable ? error.message : `That could not be read. ${error}`;
}

export const mostFiles = 500;
/** Of any one file, and of all that a folder, a zip or a link holds once it is unpacked. */
export const mostBytes = 16_000_000;

export const tooLarge = (what: string) =>
  new Unreadable(`${what} holds more than ${mostBytes / 1e6} MB, which is more than the workbench opens.`);
export const tooMany = (what: string) =>
  new Unreadable(`${what} holds more than ${mostFiles} files, which is more than the workbench opens.`);

/** It stays inside the folder that it is unpacked in, on any computer. */
export function isPlainPath(path: string): boolean {
  return !/[\\\p{Cc}]|^-|^\w:/u.test(path) && path.split("/").every((part) => !["", ".", ".."].includes(part));
}

/** Rules, charts, spreadsheets and notes, less what a computer hides beside them. */
export function isWanted(path: string): boolean {
  return /\.(rules|csv|tsv|txt|md|xlsx)$/i.test(path) && !/(^|\/)(\.[^./]|__MACOSX\/|~\$)/.test(path);
}
