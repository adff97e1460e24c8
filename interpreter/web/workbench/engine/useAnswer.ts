// Keeps one of the engine's answers current.

import { useLayoutEffect, useMemo, useReducer, useState } from "preact/hooks";
import type { Following, Progress } from "../../engine/remote";
import { breakdown, isRefusal, type Refusal } from "../../engine/results";

export interface Answer<Result> {
  state: "idle" | "working" | "stopped" | "answered";
  /** Only ever for the question as it now stands. */
  result?: Result;
  refusal?: Refusal;
  /** The last that came, which may be to an earlier question. */
  latest?: Result | Refusal;
  progress?: Progress;
  stop(): void;
  retry(): void;
}

/** Asks again whenever one of `inputs` changes, after `delay` milliseconds. Without `ask`, it is idle. */
export function useAnswer<Result extends object>(
  ask: ((following: Following) => Promise<Result | Refusal>) | false | undefined,
  inputs: unknown[],
  delay = 0,
): Answer<Result> {
  const [attempts, retry] = useReducer<number, void>((count) => count + 1, 0);
  // It is made while rendering, so that an old answer is old in the very frame that shows the change.
  const asking = useMemo(() => new AbortController(), [...inputs, attempts, !ask]);
  const [heard, setHeard] = useState<{ asking: AbortController; answer: Result | Refusal }>();
  const [news, setNews] = useState<{ asking: AbortController; progress?: Progress }>();

  useLayoutEffect(() => {
    if (!ask) return;
    const { signal } = asking;
    const hear = (answer: Result | Refusal) => signal.aborted || setHeard({ asking, answer });
    const start = () =>
      ask({ signal, onProgress: (progress) => setNews({ asking, progress }) }).then(hear, (error) =>
        hear(breakdown(String(error))),
      );
    const timer = setTimeout(start, delay);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [asking]);

  const answer = heard?.asking === asking ? heard.answer : undefined;
  return {
    state: !ask ? "idle" : answer ? "answered" : asking.signal.aborted ? "stopped" : "working",
    ...(answer && (isRefusal(answer) ? { refusal: answer } : { result: answer })),
    latest: heard?.answer,
    progress: news?.asking === asking ? news.progress : undefined,
    stop() {
      asking.abort();
      setNews({ asking });
    },
    retry,
  };
}

/** What to leave on show, dimmed, until the next answer comes. */
export function lastResult<Result extends object>({ latest }: Answer<Result>): Result | undefined {
  return latest && !isRefusal(latest) ? latest : undefined;
}
