import { useEffect } from "preact/hooks";
import type { Draft } from "../model/draft";

/** A field in which something is being typed has an undo of its own. The editor shares the draft's. */
export function useUndoKeys(draft: Draft) {
  useEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
      if (event.target instanceof Element && event.target.closest("input, textarea, dialog")) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) draft.redo();
      else draft.undo();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, [draft]);
}
