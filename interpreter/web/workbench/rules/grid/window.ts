import { useState } from "preact/hooks";

/** In pixels. */
export const rowHeight = 36;
/** A roster of more rows scrolls in a frame of its own, and only those near the frame are drawn. */
const mostDrawnWhole = 24;
/** Rows are drawn afresh only after scrolling this many. */
const stride = 6;
const rowsInFrame = 16;

/** The places of the rows to draw. The one at `kept` is always among them, since it may hold the focus. */
export function useWindow(count: number, kept: number, whole: number) {
  const [strides, setStrides] = useState(0);
  const isWindowed = whole > mostDrawnWhole;
  const length = isWindowed ? Math.min(count, rowsInFrame + 3 * stride) : count;
  const first = isWindowed ? Math.max(0, Math.min((strides - 1) * stride, count - length)) : 0;
  const drawn = Array.from({ length }, (_, i) => first + i);
  if (kept < first) drawn.unshift(kept);
  if (kept >= first + length && kept < count) drawn.push(kept);
  const onScroll = ({ currentTarget }: { currentTarget: HTMLElement }) =>
    setStrides(Math.floor(currentTarget.scrollTop / rowHeight / stride));
  return { isWindowed, drawn, onScroll };
}
