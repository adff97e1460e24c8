/** Something that components follow with `useChanges`. */
export class Observed {
  readonly #listeners = new Set<() => void>();

  /** Gives back the way to stop listening. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  protected announce() {
    for (const listener of this.#listeners) listener();
  }
}
