// What this browser keeps. Every later release must go on reading this form.

import { isWork, type Work } from "./work";

export const storedVersion = 1;

export interface Stored extends Work {
  version: number;
  id: string;
  /** Goes up with each change, so that a tab can tell when another has saved. */
  revision: number;
  title: string;
  /** Milliseconds since 1970. */
  saved: number;
}

/** A later release may have stored it in a form that this one does not know. */
export const canBeOpened = (stored: Stored) => stored.version === storedVersion && isWork(stored);

const shelf = "works";

/** Each of its methods rejects if the browser will not do it. */
export class Store {
  #database: Promise<IDBDatabase> | undefined;

  /** The latest first. */
  async all(): Promise<Stored[]> {
    const { result } = await this.#transact("readonly", (works) => works.getAll());
    return (result as Stored[]).sort((one, other) => other.saved - one.saved);
  }

  async get(id: string): Promise<Stored | undefined> {
    return (await this.#transact("readonly", (works) => works.get(id))).result;
  }

  /** Stores what `change` makes of what is there, if it makes anything, and says whether it did. */
  async update(id: string, change: (stored: Stored | undefined) => Stored | undefined): Promise<boolean> {
    let changed: Stored | undefined;
    let failure: unknown;
    await this.#transact("readwrite", (works) => {
      const reading = works.get(id);
      reading.onsuccess = () => {
        try {
          if ((changed = change(reading.result))) works.put(changed);
        } catch (error) {
          failure = error;
        }
      };
    });
    if (failure) throw failure;
    return !!changed;
  }

  async remove(id: string) {
    await this.#transact("readwrite", (works) => works.delete(id));
  }

  async #transact<Result>(mode: IDBTransactionMode, work: (works: IDBObjectStore) => Result): Promise<Result> {
    try {
      const database = await (this.#database ??= open());
      const transaction = database.transaction(shelf, mode, { durability: "strict" });
      const result = work(transaction.objectStore(shelf));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      return result;
    } catch (error) {
      // Browsers drop the connection of a page that has slept, and the next attempt needs another.
      this.#database = undefined;
      throw error;
    }
  }
}

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("adjutant workbench", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(shelf, { keyPath: "id" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
