// The rules as they travel in the page. service/app/pack.cpp writes them.

import type { Host } from "../engine/host";

type Shelf = Record<string, { identity: number; text: string }>;

export interface Pack {
  /** The file, and the layers beside it. */
  paths: string[];
  disk: Shelf;
  bundled: Shelf;
}

export function hostOf(pack: Pack): Host {
  const from = (shelf: Shelf) => (path: string) =>
    Object.hasOwn(shelf, path) ? { identity: String(shelf[path].identity), bytes: shelf[path].text } : undefined;
  return { read: from(pack.disk), readBundled: from(pack.bundled) };
}
