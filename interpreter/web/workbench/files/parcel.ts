// Work as it travels, in a link or a zip. Every later release must go on reading this form.

import type { Layer } from "../engine/answers";
import { isWork, type Work } from "../model/work";
import { isPlainPath, isWanted, mostFiles, tooMany, Unreadable } from "./limits";

const version = 1;

export interface Parcel extends Work {
  version: number;
  /** The layers that it lies on and does not hold, since they come with Adjutant. */
  beneath: Pick<Layer, "path" | "title" | "stamp">[];
}

export function parcelOf({ files, top, layer }: Work, chain: Layer[]): Parcel {
  const bundled = chain.filter(({ path }) => !Object.hasOwn(files, path));
  return { version, top, layer, files, beneath: bundled.map(({ path, title, stamp }) => ({ path, title, stamp })) };
}

/** It is a stranger's, so nothing about it is taken on trust. */
export function checkedParcel(thing: unknown, what: string): Parcel {
  const parcel = Object(thing) as Parcel;
  if (parcel.version > version)
    throw new Unreadable(`${what} was made by a later release of Adjutant, and needs that to open it.`);
  const isSound =
    parcel.version === version &&
    isWork(parcel) &&
    [parcel.top, ...Object.keys(parcel.files)].every((path) => isPlainPath(path) && isWanted(path)) &&
    Array.isArray(parcel.beneath) &&
    parcel.beneath.every((layer) =>
      [layer?.path, layer?.title, layer?.stamp].every((part) => typeof part === "string"),
    );
  if (!isSound) throw new Unreadable(`${what} does not hold rules that the workbench shared.`);
  if (Object.keys(parcel.files).length > mostFiles) throw tooMany(what);
  return parcel;
}

/** A sentence for each layer that is not here as it was there. */
export function mismatches({ beneath }: Parcel, chain: Layer[]): string[] {
  return beneath.flatMap(({ path, title, stamp }) => {
    const ours = chain.find((layer) => layer.path === path);
    if (!ours) return `These rules were made for “${title}”, which this page does not have.`;
    return ours.stamp === stamp ? [] : `These rules were made for another version of “${title}”. Read what Check says.`;
  });
}
