// The phone page's umpire, on the rules as they now stand. The situation outlasts each change to them.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RemoteService } from "../../engine/remote";
import { isRefusal } from "../../engine/results";
import { useChanges } from "../../page/observed";
import { Forms, type Entries } from "../../umpire/forms";
import { Session } from "../../umpire/session";
import { untouched } from "../../umpire/situation";
import { Umpire } from "../../umpire/Umpire";
import { type Trial } from "../engine/answers";
import type { Engines } from "../engine/engines";
import { lastResult, useAnswer } from "../engine/useAnswer";
import type { Bench } from "../model/bench";
import { Current, Waiting } from "../widgets/Waiting";
import { KeepExample } from "./KeepExample";

interface Props {
  engines: Engines;
  bench: Bench;
  /** The rules have been read as they now stand. */
  isReady: boolean;
  /** Each new one is set up. */
  trial?: Trial;
}

/** Settles once a session has something to show. */
function begun(session: Session, signal?: AbortSignal): Promise<Session> {
  return new Promise((resolve) => {
    signal?.addEventListener("abort", () => session.hold());
    const stop = session.listen(() => session.sides.length && (stop(), resolve(session)));
  });
}

function Table({ session, bench }: { session: Session; bench: Bench }) {
  useChanges(session);
  const [isKeeping, setKeeping] = useState(false);
  const { ruling } = session.sides[0];
  const canBeKept =
    !session.isBusy && ruling.status === "ok" && !session.situation.off.length && !ruling.agreed?.length;
  const setUp = async (name: string) => {
    const example = await session.exampleNamed(name);
    if ("findings" in example) bench.tell(example.findings[0].message);
    else session.change(example);
  };
  return (
    <>
      <Umpire session={session} recent={[]} onAsk={(question) => session.ask(question)} onExample={setUp} />
      <div class="actions">
        <button type="button" class="outlined" onClick={() => session.change(session.cleared)}>
          Clear
        </button>
        <button type="button" class="outlined" disabled={!canBeKept} onClick={() => setKeeping(true)}>
          Keep as an example
        </button>
      </div>
      {isKeeping && <KeepExample bench={bench} ruling={ruling} onClose={() => setKeeping(false)} />}
    </>
  );
}

export function TryIt({ engines, bench, isReady, trial }: Props) {
  const last = useRef<{ session?: Session; trial?: Trial }>({});
  const formsOn = (service: RemoteService) =>
    new Forms({ ask: (args, signal) => service.serve({ args, files: bench.files }, { signal }) }, [bench.top]);

  const start = async ({ signal }: { signal?: AbortSignal }) => {
    const forms = formsOn(engines.quick);
    const contents = await forms.contents();
    if ("findings" in contents) return contents;
    let situation = last.current.session?.situation ?? untouched;
    if (trial && trial !== last.current.trial) {
      const words = Object.entries(trial.given).map(([name, text]) => `${name}=${text}`);
      const entries = await bench.ask<{ given: Entries }>(["bench-entries", "--", bench.top, ...words], { signal });
      last.current.trial = trial;
      if (isRefusal(entries)) return entries;
      situation = { ...untouched, question: trial.query, given: entries.given };
    }
    signal?.throwIfAborted();
    const session = (last.current.session = new Session(contents, forms, formsOn(engines.reckoner)));
    session.change(situation);
    return begun(session, signal);
  };
  const answer = useAnswer<Session>(isReady && start, [bench.files, bench.top, trial]);
  const session = lastResult(answer);
  // The button that sent the situation here is now out of sight.
  useLayoutEffect(() => void (trial && document.getElementById("tab-try")?.focus()), [trial]);

  return (
    <div id="trying">
      <Waiting answer={answer} activity="Setting up" />
      {session && (
        <Current is={!!answer.result}>
          <Table session={session} bench={bench} />
        </Current>
      )}
    </div>
  );
}
