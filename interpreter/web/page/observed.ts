import { useLayoutEffect, useReducer } from "preact/hooks";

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

/** Renders a component again whenever its source says that it has changed. */
export function useChanges(source: Observed) {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => source.listen(refresh), [source]);
}
