// It looks at the files a few times a second, since that works alike on every system and on shared folders, and for
// editors that save by renaming.

import { asSpeltOnDisk, statOf } from "../engine/node/disk";
import { sleep } from "../engine/node/waiting";

const timeBetweenLooks = 150;

function stampOf(name: string): string {
  const stat = statOf(asSpeltOnDisk(name));
  return `${stat?.mtimeMs} ${stat?.size}`;
}

/** The files that a run looked for, found or not. */
export class Watched {
  #stamps = new Map<string, string>();

  note(name: string) {
    if (!this.#stamps.has(name)) this.#stamps.set(name, stampOf(name));
  }

  get isEmpty(): boolean {
    return !this.#stamps.size;
  }

  /** A save may take several writes, so it waits until they stop. */
  waitForASave() {
    const checked = String([...this.#stamps.values()]);
    for (let before = checked; ;) {
      sleep(timeBetweenLooks);
      const now = String([...this.#stamps.keys()].map(stampOf));
      if (now === before && now !== checked) return this.#stamps.clear();
      before = now;
    }
  }
}
