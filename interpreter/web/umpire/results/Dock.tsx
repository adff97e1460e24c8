// On a phone, the bar at the foot has the ruling. It leads down to the reasons, and back to where the player was.

import { useEffect, useRef, useState } from "preact/hooks";
import { listed, spoken } from "../../page/words";
import { ownNumbers, titleOf, type Side } from "../sides";
import { haveSameOdds, verdictsOf, type Verdict, type Wording } from "./verdict";

interface Props {
  sides: Side[];
  worded: Wording;
  areDiceOlder: boolean;
}

const results = () => document.getElementById("results") as HTMLElement;

function brief({ state, remark, headline }: Verdict): string {
  return (state === "dice" && remark) || headline;
}

function secondLine(sides: Side[], [ours, book]: Verdict[]): string | undefined {
  if (!book || ours.state === "blank") return brief(ours) === ours.headline ? ours.remark : ours.headline;
  const agrees = ours.state === "known" ? sides[0].ruling.text === sides[1].ruling.text : haveSameOdds(sides);
  return `${titleOf(sides[1])}: ${agrees ? "the same" : brief(book)}`;
}

export function Dock({ sides, worded, areDiceOlder }: Props) {
  const [isAtResults, setAtResults] = useState(false);
  const before = useRef(0);
  useEffect(() => {
    const watch = (changes: IntersectionObserverEntry[]) =>
      setAtResults(changes[changes.length - 1].isIntersecting && scrollY > 0);
    const observer = new IntersectionObserver(watch, { rootMargin: "0px 0px -30% 0px" });
    observer.observe(results());
    return () => observer.disconnect();
  }, []);
  const jump = () => {
    if (isAtResults) return scrollTo(0, before.current);
    before.current = scrollY;
    results().scrollIntoView();
    results().focus({ preventScroll: true });
  };

  const verdicts = verdictsOf(sides, worded);
  const own = ownNumbers(sides[0]).map(({ label }) => spoken(label));
  return (
    <button id="dock" type="button" onClick={jump}>
      <span id="dock-text" aria-live="polite">
        <b class={verdicts[0].state}>{brief(verdicts[0])}</b>
        <small class="own">{own.length > 0 && `Rests on your own ${listed(own)}`}</small>
        <small class="own">{areDiceOlder && "With the dice that fell earlier"}</small>
        <small>{secondLine(sides, verdicts)}</small>
      </span>
      <span id="dock-way" class="change">
        {isAtResults ? "Back ↑" : "Why ↓"}
      </span>
    </button>
  );
}
