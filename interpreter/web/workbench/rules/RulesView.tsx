import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Refusal } from "../../engine/results";
import { Findings } from "../../page/words";
import { ownRulesOf, perform } from "../model/acts";
import type { Bench, Place } from "../model/bench";
import "../widgets/forms.css";
import { Book } from "./Book";
import { EditingContext, type Editing } from "./editing";
import "./styles/book.css";
import "./styles/cards.css";
import "./styles/grid.css";
import type { View } from "./view";

/** The last view that could be made, and why there is no later one. */
function useView(bench: Bench) {
  const [state, setState] = useState<{ view?: View; refusal?: Refusal }>({});
  const turn = useRef<Promise<unknown>>(Promise.resolve());
  useEffect(() => {
    let isWanted = Boolean(bench.top);
    // To stop a request would end the worker, with all that it remembers. So only the latest follows it.
    async function ask() {
      const answer = isWanted && (await bench.ask<View>(["rules-view", ...ownRulesOf(bench)]));
      if (answer && isWanted)
        setState(({ view }) => (answer.status === "ok" ? { view: answer } : { view, refusal: answer }));
    }
    turn.current = turn.current.then(ask, ask);
    return () => void (isWanted = false);
  }, [bench.files, bench.top, bench.layer]);
  return state;
}

function Unreadable({ bench, refusal }: { bench: Bench; refusal: Refusal }) {
  const { file, line, column } = refusal.findings[0];
  return (
    <div class="unreadable" role="status">
      <h2>These rules cannot be read yet</h2>
      <Findings findings={refusal.findings.slice(0, 1)} />
      {file && (
        <button type="button" class="primary" onClick={() => bench.showText({ file, line, column })}>
          Mend it in the text
        </button>
      )}
    </div>
  );
}

/** The rules as their sheet has them, changed by clicking. */
export function RulesView({ bench, goTo }: { bench: Bench; goTo?: Place }) {
  const { view, refusal } = useView(bench);
  const [dialog, show] = useState<ComponentChildren>();
  const latest = useRef(bench);
  latest.current = bench;
  const turn = useRef<Promise<unknown>>(Promise.resolve());

  const editing = useMemo<Editing | null>(() => {
    if (!view) return null;
    return {
      view,
      show,
      showText: (place) => latest.current.showText(place),
      perform(act) {
        const outcome = turn.current.then(() => perform(latest.current, act));
        // The next waits for the page to be drawn from the new files.
        const rest = () => new Promise((resolve) => setTimeout(resolve));
        turn.current = outcome.then(rest, rest);
        return outcome;
      },
    };
  }, [view]);

  return (
    <div class="rules-view" aria-busy={!view && !refusal}>
      {refusal && <Unreadable bench={bench} refusal={refusal} />}
      {editing && (
        <EditingContext.Provider value={editing}>
          <Book goTo={goTo} isBook={bench.layer === undefined || editing.view.layers.length > 0} />
          {dialog}
        </EditingContext.Provider>
      )}
    </div>
  );
}
