// The ways that files come from the computer, and go to it.

import { mostFiles, tooMany } from "./limits";

/** By path from where they were picked. */
export type Picked = Map<string, Blob>;

/** A folder may hold pictures and much else beside the rules. */
const mostLookedAt = 20 * mostFiles;

export function picked(files: Iterable<File>): Picked {
  return new Map(Array.from(files, (file) => [file.webkitRelativePath || file.name, file]));
}

/** Folders are walked. It must be called while the drop is being handled. */
export async function dropped({ items, files }: DataTransfer): Promise<Picked> {
  const waiting = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!waiting.some((entry) => entry.isDirectory)) return picked(files);
  const found: Picked = new Map();
  for (const entry of waiting) {
    if (waiting.length > mostLookedAt) throw tooMany("That folder");
    if (entry.name.startsWith(".")) continue;
    if (entry.isFile) {
      const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
      found.set(entry.fullPath.slice(1), file);
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const readMore = () => new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    for (let more = await readMore(); more.length; more = await readMore()) waiting.push(...more);
  }
  return found;
}

export function download(name: string, content: Blob) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
