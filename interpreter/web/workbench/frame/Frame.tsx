// The screen for a piece of work: the rules in one of three views, and beside them what they come to.

import { useEffect, useMemo, useState } from "preact/hooks";
import { useChanges } from "../../page/observed";
import { Compare } from "../compare/Compare";
import type { Bench, Place } from "../model/bench";
import { chainOf } from "../model/layers";
import type { InHand, Office } from "../model/office";
import { RulesView } from "../rules/RulesView";
import { Side } from "../side/Side";
import { TextView } from "../text/TextView";
import { Pane, Tabs } from "../widgets/Tabs";
import { Header, type Errand } from "./Header";
import { LayersDialog } from "./LayersDialog";
import { MakeDialog } from "./MakeDialog";
import { SavingTrouble } from "./Saving";
import { ShareDialog } from "./ShareDialog";
import { useAgainst } from "./useAgainst";
import { useLayers } from "./useLayers";
import { useUndoKeys } from "./useUndoKeys";

const views = { rules: "Rules", text: "Text", compare: "Compare" };
/** Milliseconds after a keystroke before the engine is asked anything. */
const typingPause = 200;

export function Frame({ office, draft, saver }: InHand & { office: Office }) {
  useChanges(draft);
  useUndoKeys(draft);
  const { work } = draft;
  const [view, setView] = useState<keyof typeof views>("rules");
  const [places, setPlaces] = useState<{ rules?: Place; text?: Place }>({});
  const [isSideRaised, raiseSide] = useState(false);
  const [errand, setErrand] = useState<Errand>();

  const going = (to: "rules" | "text") => (place: Place) => {
    setPlaces((others) => ({ ...others, [to]: { ...place } }));
    setView(to);
    raiseSide(false);
  };
  const bench: Bench = useMemo(() => office.benchOf(draft, going("text")), [work]);
  const delay = draft.isTyping ? typingPause : 0;
  const layers = useLayers(office.engines, bench, delay);
  const chain = chainOf(work.top, layers);
  const against = useAgainst(draft, layers);

  const title = chain.map((layer) => layer.title).join(" ▸ ");
  useEffect(() => {
    if (title) saver.name(title);
    document.title = title ? `${title} · Adjutant` : "Adjutant";
    return () => void (document.title = "Adjutant");
  }, [title]);

  const dialog = { bench, chain, onClose: () => setErrand(undefined) };
  return (
    <div id="frame">
      <Header draft={draft} saver={saver} chain={chain} onHome={() => office.showOpening(true)} onErrand={setErrand} />
      <SavingTrouble saver={saver} work={work} chain={chain} isRefused={office.isStorageRefused} />
      <div id="floor">
        <main id="views" class={isSideRaised ? "is-covered" : ""}>
          <Tabs label="View" tabs={views} shown={view} onShow={setView} />
          <Pane name="rules" shown={view}>
            <RulesView bench={bench} goTo={places.rules} />
          </Pane>
          <Pane name="text" shown={view}>
            <TextView engines={office.engines} draft={draft} bench={bench} chain={chain} goTo={places.text} />
          </Pane>
          <Pane name="compare" shown={view}>
            <Compare office={office} draft={draft} layers={layers} />
          </Pane>
        </main>
        <Side
          {...{ office, bench, against, delay }}
          isAway={view === "compare"}
          isRaised={isSideRaised}
          onRaise={raiseSide}
          showRule={going("rules")}
        />
      </div>
      {errand === "layers" && <LayersDialog {...dialog} draft={draft} layers={layers} />}
      {errand === "share" && <ShareDialog {...dialog} />}
      {errand === "make" && <MakeDialog {...dialog} engines={office.engines} against={against} />}
    </div>
  );
}
