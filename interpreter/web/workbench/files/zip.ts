import { strToU8, Unzip, UnzipInflate, unzipSync, zipSync } from "fflate";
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

/** What its directory promises, by name. */
function sizesIn(bytes: Uint8Array, what: string, takes: (path: string) => boolean): Map<string, number> {
  const sizes = new Map<string, number>();
  let total = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!takes(name)) return false;
      if (sizes.set(name, originalSize).size > mostFiles + 1) throw tooMany(what);
      if ((total += originalSize) > mostBytes) throw tooLarge(what);
      return false;
    },
  });
  return sizes;
}

/** A directory may lie, so the files are counted as they are unpacked, a little at a time. */
function unpack(bytes: Uint8Array, sizes: Map<string, number>, what: string): Map<string, Blob> {
  const found = new Map<string, Blob>();
  let total = 0;
  let failure: unknown;
  const zip = new Unzip((file) => {
    if (!sizes.has(file.name)) return;
    const parts: BlobPart[] = [];
    file.ondata = (error, part, isLast) => {
      if (error) return void (failure = error);
      total += part.length;
      parts.push(part.slice());
      if (isLast) found.set(file.name, new Blob(parts));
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
    const sizes = sizesIn(bytes, `“${name}”`, takes);
    const found = unpack(bytes, sizes, `“${name}”`);
    if ([...sizes].every(([path, size]) => found.get(path)?.size === size)) return found;
  } catch (error) {
    if (error instanceof Unreadable) throw error;
  }
  throw new Unreadable(`“${name}” cannot be unzipped. It is damaged, was cut short, or has a password.`);
}
