// Stores a draft as it changes. Two tabs on one piece of work follow each other; if both change it at once, the
// slower carries on in a copy, so that neither is written over.

import { Observed } from "../../page/observed";
import type { Draft } from "./draft";
import { canBeOpened, storedVersion, type Store, type Stored } from "./store";
import type { Work } from "./work";

export type Trouble = "full" | "refused";

const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export class Saver extends Observed {
  id: string;
  trouble: Trouble | undefined;

  #revision: number;
  #title: string;
  /** What can be had again without saving it. */
  #safe: Work | undefined;
  #isSaving = false;
  readonly #tabs = new BroadcastChannel("adjutant workbench");

  /** `origin` is where it is stored already, or else says whether the page itself holds it. */
  constructor(
    private readonly draft: Draft,
    private readonly store: Store,
    origin: Stored | "in the page" | "new",
    private readonly tell: (sentence: string) => void,
  ) {
    super();
    const stored = typeof origin === "object" ? origin : undefined;
    this.id = stored?.id ?? newId();
    this.#revision = stored?.revision ?? 0;
    this.#title = stored?.title ?? "";
    this.#safe = origin === "new" ? undefined : draft.work;
    this.#tabs.onmessage = ({ data }) => data === this.id && this.catchUp();
    draft.listen(() => void this.save());
    void this.save();
  }

  get isSafe(): boolean {
    return this.#safe === this.draft.work;
  }

  get isStored(): boolean {
    return this.#revision > 0;
  }

  async save() {
    if (this.#isSaving) return;
    this.#isSaving = true;
    try {
      while (!this.isSafe) await this.#write(this.draft.work);
      this.trouble = undefined;
    } catch (error) {
      this.trouble = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";
    }
    this.#isSaving = false;
    this.announce();
  }

  /** What to list it as. That is no change to the work, and the next save carries it too. */
  name(title: string) {
    if (title === this.#title) return;
    this.#title = title;
    this.store.update(this.id, (stored) => stored && { ...stored, title }).catch(() => {});
  }

  /** Takes up what another tab has saved. */
  async catchUp() {
    const stored = await this.store.get(this.id).catch(() => undefined);
    if (!stored || !canBeOpened(stored) || stored.revision <= this.#revision || !this.isSafe || this.#isSaving) return;
    const { files, top, layer } = stored;
    this.#revision = stored.revision;
    this.#safe = { files, top, layer };
    this.draft.replace("Changes from another tab", this.#safe, true);
    this.#safe = this.draft.work;
  }

  /** A save that is under way still ends. */
  stopFollowing() {
    this.#tabs.onmessage = null;
  }

  async #write(work: Work) {
    const { id } = this;
    const revision = this.#revision + 1;
    const isWritten = await this.store.update(id, (stored) =>
      stored && stored.revision !== this.#revision
        ? undefined
        : { ...work, version: storedVersion, id, revision, title: this.#title, saved: Date.now() },
    );
    if (isWritten) {
      [this.#revision, this.#safe] = [revision, work];
      this.#tabs.postMessage(id);
    } else {
      [this.id, this.#revision] = [newId(), 0];
      this.tell("Another tab has changed these rules too. Both are kept: this tab carries on in a copy.");
    }
    this.announce();
  }
}
