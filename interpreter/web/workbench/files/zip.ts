import { strToU8, Unzip, UnzipInflate, unzipSync, ZipPassThrough, zipSync, type UnzipFileInfo } from "fflate";
import type { Layer } from "../engine/answers";
import { slugOf, type Work } from "../model/work";
import { isWanted, mostBytes, mostFiles, tooLarge, tooMany, Unreadable } from "./limits";
import { parcelOf } from "./parcel";
import { download } from "./picking";

/** Beside the files, it holds the rest of their parcel. The command has no need of it. */
export const labelName = "workbench.json";

export function saveZip(work: Work, chain: Layer[]) {
  const { files, ...label } = parcelOf(work, chain);
  const texts = { ...files, [labelName]: `${JSON.stringify(label, null, 2)}\n` };
  const entries = Object.entries(texts).map(([path, text]) => [path, strToU8(text)]);
  const zip = new Blob([zipSync(Object.fromEntries(entries)) as BlobPart], { type: "application/zip" });
  download(`${slugOf(chain.at(-1)?.title ?? "")}.zip`, zip);
}

export const isLabel = (path: string) => path.split("/").pop() === labelName;

/** fflate does not give these. Each lies at a fixed place after the mark that starts an entry of the directory. */
function checksumsIn(bytes: Uint8Array): number[] {
  const [entryMark, checksumPlace] = [0x504b0102, 16];
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const checksums = [];
  for (let place = 0; place + checksumPlace + 4 <= bytes.length; place++)
    if (view.getUint32(place) === entryMark) checksums.push(view.getInt32(place + checksumPlace, true));
  return checksums;
}

/** The checksum that its directory promises for each file that is taken. */
function directoryOf(bytes: Uint8Array, what: string, takes: (path: string) => boolean): Map<string, number> {
  const entries: UnzipFileInfo[] = [];
  unzipSync(bytes, { filter: (entry) => (entries.push(entry), false) });
  const taken = entries.filter(({ name }) => takes(name));
  if (taken.length > mostFiles + 1) throw tooMany(what);
  if (taken.reduce((sum, { originalSize }) => sum + originalSize, 0) > mostBytes) throw tooLarge(what);
  // The directory comes last, so any marks before its own lie inside the files.
  const checksums = checksumsIn(bytes).slice(-entries.length);
  return new Map(entries.flatMap(({ name }, i) => (takes(name) ? [[name, checksums[i]]] : [])));
}

/** Gives the files that are sound. A directory may lie, so they are counted as they are unpacked, a little at a time. */
function unpack(bytes: Uint8Array, directory: Map<string, number>, what: string): Map<string, Blob> {
  const found = new Map<string, Blob>();
  let total = 0;
  let failure: unknown;
  const zip = new Unzip((file) => {
    if (!directory.has(file.name)) return;
    const parts: BlobPart[] = [];
    // This works out the checksum of what goes through it.
    const summing = new ZipPassThrough(file.name);
    summing.ondata = (_, part) => parts.push(part.slice());
    file.ondata = (error, part, isLast) => {
      if (error) return void (failure = error);
      total += part.length;
      summing.push(part, isLast);
      if (isLast && summing.crc === directory.get(file.name)) found.set(file.name, new Blob(parts));
    };
    file.start();
  });
  zip.register(UnzipInflate);
  for (let start = 0, step = 8192; start < bytes.length; start += step) {
    zip.push(bytes.subarray(start, start + step), start + step >= bytes.length);
    if (total > mostBytes) throw tooLarge(what);
    if (failure) throw failure;
  }
  return found;
}

export function unzipped(
  name: string,
  bytes: Uint8Array,
  takes = (path: string) => isWanted(path) || isLabel(path),
): Map<string, Blob> {
  try {
    const directory = directoryOf(bytes, `“${name}”`, takes);
    const found = unpack(bytes, directory, `“${name}”`);
    if (found.size === directory.size) return found;
  } catch (error) {
    if (error instanceof Unreadable) throw error;
  }
  throw new Unreadable(`“${name}” cannot be unzipped. It is damaged, was cut short, or has a password.`);
}
