// Sorts what was picked or dropped into rules and spreadsheets. Whatever is wrong, it throws an Unreadable.

import type { Files } from "../model/bench";
import { isRuleFile } from "../model/work";
import { isPlainPath, isWanted, mostBytes, mostFiles, tooLarge, tooMany, Unreadable } from "./limits";
import { checkedParcel, type Parcel } from "./parcel";
import type { Picked } from "./picking";
import { isLabel, labelName, unzipped } from "./zip";

export interface RawFile {
  name: string;
  bytes: Uint8Array;
}

export interface Intake {
  files: Files;
  /** For the user to say what they are. A chart that comes with rule files is theirs, and is among `files`. */
  sheets: RawFile[];
  /** If the workbench made it. */
  parcel?: Parcel;
}

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

export function textOf({ name, bytes }: RawFile): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Unreadable(`“${name}” is not saved as UTF-8. Save it again as “UTF-8” or “CSV UTF-8”, and open that.`);
  }
}

async function unwrapped(given: Picked): Promise<Picked> {
  const all: Picked = new Map();
  for (const [path, blob] of given) {
    // A zip that lies in a folder is more likely an old copy than a part of the game.
    const isZip = /^[^/]*\.zip$/i.test(path);
    if (!isZip && !isWanted(path) && !isLabel(path)) continue;
    if (blob.size > mostBytes) throw tooLarge(`“${path}”`);
    for (const [inner, content] of isZip ? unzipped(path, await bytesOf(blob)) : [[path, blob] as const]) {
      const name = inner.normalize().replaceAll("\\", "/").replace(/^\.\//, "");
      if (!isPlainPath(name)) throw new Unreadable(`The workbench cannot keep a file by the name “${inner}”.`);
      if (all.has(name)) throw new Unreadable(`There are two files called “${name}”. Open them one at a time.`);
      all.set(name, content);
    }
    if (all.size > mostFiles + 1) throw tooMany("That");
    if ([...all.values()].reduce((sum, { size }) => sum + size, 0) > mostBytes) throw tooLarge("That");
  }
  return all;
}

function withoutSharedFolder(all: Picked): Picked {
  const [first] = all.keys();
  const folder = first.slice(0, first.indexOf("/") + 1);
  if (!folder || [...all.keys()].some((path) => !path.startsWith(folder))) return all;
  return withoutSharedFolder(new Map([...all].map(([path, blob]) => [path.slice(folder.length), blob])));
}

async function parcelIn(label: Blob, files: Files): Promise<Parcel> {
  const fields = await new Response(label).json().catch(() => undefined);
  return checkedParcel({ ...fields, files }, `“${labelName}”`);
}

export async function takeIn(given: Picked): Promise<Intake> {
  const found = await unwrapped(given);
  if (!found.size)
    throw new Unreadable("The workbench opens .rules, .csv, .md and .xlsx files, and zips or folders that hold them.");
  const all = withoutSharedFolder(found);
  const hasRules = [...all.keys()].some(isRuleFile);
  const files: Record<string, string> = {};
  const sheets: RawFile[] = [];
  for (const [name, blob] of all) {
    if (isLabel(name)) continue;
    const file = { name, bytes: await bytesOf(blob) };
    if (/\.xlsx$/i.test(name) || (!hasRules && /\.[ct]sv$/i.test(name))) sheets.push(file);
    else files[name] = textOf(file);
  }
  const label = all.get(labelName);
  return { files, sheets, parcel: label && (await parcelIn(label, files)) };
}
