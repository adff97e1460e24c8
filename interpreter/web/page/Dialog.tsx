import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  id: string;
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** Settles once the last dialog's place in the history is gone. */
let leaving: Promise<unknown> = Promise.resolve();

/** Gives a dialog a place in the history, so that Back closes it and does not leave the page. */
function closeOnBack(close: () => void): () => void {
  const open = new AbortController();
  let hasPlace = false;
  void leaving.then(() => {
    if (open.signal.aborted) return;
    history.pushState({ ...history.state, isDialog: true }, "");
    hasPlace = true;
    const onBack = () => {
      hasPlace = false;
      close();
    };
    addEventListener("popstate", onBack, { signal: open.signal });
  });
  return () => {
    open.abort();
    if (!hasPlace) return;
    leaving = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
    history.back();
  };
}

/** It is open for as long as it is rendered. */
export function Dialog({ id, title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const element = dialog.current;
    element?.showModal();
    const release = closeOnBack(onClose);
    return () => {
      release();
      element?.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);

  const onClick = ({ target, clientX, clientY }: MouseEvent) => {
    if (!dialog.current || target !== dialog.current) return;
    const { left, right, top, bottom } = dialog.current.getBoundingClientRect();
    if (clientX < left || clientX > right || clientY < top || clientY > bottom) onClose();
  };
  return (
    <dialog id={id} ref={dialog} aria-labelledby={`${id}-heading`} onCancel={onClose} onClick={onClick}>
      <div class="card-head">
        <h2 id={`${id}-heading`}>{title}</h2>
        <button type="button" class="quiet" onClick={onClose}>
          Close
        </button>
      </div>
      {children}
    </dialog>
  );
}
