// The small engine holds no files, so the library carries the standard library's.

import type { Host } from "../engine/host";

/** By path. tools/npm.ts fills it in. */
declare const STANDARD_LIBRARY: Record<string, string>;

const texts = new Map(Object.entries(STANDARD_LIBRARY));

export const library: Host = {
  readBundled(path) {
    const bytes = texts.get(path);
    return bytes === undefined ? undefined : { identity: `bundled:${path}`, bytes };
  },
};
