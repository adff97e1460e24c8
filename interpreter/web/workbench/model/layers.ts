// Which layers lie on which, and the versions of the rules that they make.

import type { Layer } from "../engine/answers";
import type { Files } from "./bench";
import type { Work } from "./work";

/** A layer and all that lie beneath it, the book first. */
export function chainOf(top: string, layers: Layer[]): Layer[] {
  const reached = new Set([top]);
  for (const path of reached) layers.find((layer) => layer.path === path)?.amends.forEach((low) => reached.add(low));
  return layers.filter(({ path }) => reached.has(path));
}

/** Those that no other amends. */
export function topsOf(layers: Layer[]): Layer[] {
  return layers.filter(({ path }) => !layers.some(({ amends }) => amends.includes(path)));
}

export interface Version extends Work {
  /** Tells it from the others that are on offer. */
  key: string;
  title: string;
}

/** What a command is given to compare two versions. */
export interface Pairing {
  words: string[];
  files: Files;
}

export function paired(older: Work, newer: Work): Pairing {
  if (older.files === newer.files || !Object.hasOwn(older.files, older.top))
    return { words: [older.top, newer.top], files: newer.files };
  // Two editions have files of the same names, so the older goes into a folder of its own.
  const aside = (path: string) => `older version/${path}`;
  const moved = Object.entries(older.files).map(([path, text]) => [aside(path), text]);
  return { words: [aside(older.top), newer.top], files: { ...Object.fromEntries(moved), ...newer.files } };
}
