import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** What is too wide scrolls sideways, by keyboard too. Buttons say so, since many browsers hide their scroll bars. */
export function Scroller({ children }: { children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const [hasLeft, setHasLeft] = useState(false);
  const [hasRight, setHasRight] = useState(false);
  const measure = ({ scrollLeft, scrollWidth, clientWidth }: Element) => {
    setHasLeft(scrollLeft > 1);
    setHasRight(scrollLeft + clientWidth < scrollWidth - 1);
  };
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    // In the next frame, because the buttons change the layout that is being observed.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => measure(element)));
    for (const part of [element, ...element.children]) observer.observe(part);
    return () => observer.disconnect();
  }, []);

  const step = (way: number, words: string, hasMore: boolean) => (
    <button
      type="button"
      class="quiet"
      disabled={!hasMore}
      onClick={() => box.current?.scrollBy({ left: (way * box.current.clientWidth) / 2 })}
    >
      {words}
    </button>
  );
  return (
    <>
      {(hasLeft || hasRight) && (
        <div class="sideways">
          {step(-1, "← More columns", hasLeft)}
          {step(1, "More columns →", hasRight)}
        </div>
      )}
      <div
        ref={box}
        class={hasLeft ? "scroller is-scrolled" : "scroller"}
        tabIndex={0}
        onScroll={(event) => measure(event.currentTarget)}
      >
        {children}
      </div>
    </>
  );
}
