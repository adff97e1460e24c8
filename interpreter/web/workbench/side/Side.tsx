// What stands beside the rules, and follows every change to them.

import { useState } from "preact/hooks";
import type { Check } from "../../engine/results";
import { textOf } from "../document/Words";
import type { Digest, Questions, Trial } from "../engine/answers";
import { lastResult, useAnswer } from "../engine/useAnswer";
import type { Against } from "../frame/useAgainst";
import type { Bench, Place } from "../model/bench";
import type { Office } from "../model/office";
import { Folded } from "../widgets/Folded";
import { Pane, Tabs } from "../widgets/Tabs";
import { Current, Waiting } from "../widgets/Waiting";
import { Changes } from "./Changes";
import { CheckPanel, VerdictLine } from "./CheckPanel";
import type { Ways } from "./FindingCard";
import { hasRoster, Movers } from "./Movers";
import { TryIt } from "./TryIt";
import { verdictOf } from "./verdict";

interface Props {
  office: Office;
  bench: Bench;
  against: Against;
  /** Milliseconds to wait for more changes. */
  delay: number;
  /** Another view wants the whole screen. */
  isAway: boolean;
  /** On a narrow screen it covers the rules, or else is a bar beneath them. */
  isRaised: boolean;
  onRaise: (isRaised: boolean) => void;
  showRule: (place: Place) => void;
}

export function Side({ office, bench, against, delay, isAway, isRaised, onRaise, showRule }: Props) {
  const { engines } = office;
  const { files, top } = bench;
  const { pairing } = against;
  const [shown, show] = useState<"changes" | "try">("changes");
  const [trial, setTrial] = useState<Trial>();
  const [effort, setEffort] = useState({ files, budget: 1 });
  const budget = effort.files === files ? effort.budget : 1;
  const tryHarder = () => setEffort({ files, budget: budget * 10 });

  const reading = useAnswer<Questions>(
    (following) => engines.quick.serve({ args: ["bench-questions", "--", top], files }, following),
    [files, top],
    delay,
  );
  const isReady = !!reading.result;
  const proving = (command: string, words: string[]) => [command, `--budget=${budget}`, "--", ...words];
  const check = useAnswer<Check>(
    isReady && ((following) => engines.checker.serve({ args: proving("check", [top]), files }, following)),
    [files, top, budget],
  );
  const changes = useAnswer<Digest>(
    isReady &&
      !isAway &&
      pairing &&
      ((following) =>
        engines.comparer.serve({ args: proving("bench-digest", pairing.words), files: pairing.files }, following)),
    [pairing, budget],
  );

  const verdict = verdictOf(reading, check);
  const digest = lastResult(changes);
  const first = changes.result?.rulings[0];
  const questions = lastResult(reading)?.questions.filter(({ axes }) => axes.length) ?? [];
  const ways: Ways = {
    showRule,
    showText: bench.showText,
    tryOut({ query, given }) {
      setTrial({ query, given });
      show("try");
    },
  };
  const toMend = reading.refusal && <p class="remark">This waits until the rules can be read.</p>;

  return (
    <aside id="side" hidden={isAway} class={isRaised ? "is-raised" : ""} aria-label="What the rules come to">
      <button id="handle" type="button" aria-expanded={isRaised} onClick={() => onRaise(!isRaised)}>
        <span>
          <VerdictLine verdict={verdict} />
          <small>{first && `${textOf(first.title)}: ${textOf(first.brief)}`}</small>
        </span>
        <span class="change">{isRaised ? "Back to the rules" : "See more"}</span>
      </button>
      <div id="panels">
        <CheckPanel verdict={verdict} reading={reading} check={check} ways={ways} onTryHarder={tryHarder} />
        <Tabs label="Effects" tabs={{ changes: "What changes", try: "Try it" }} shown={shown} onShow={show} />
        <Pane name="changes" shown={shown}>
          <div id="changes" aria-busy={changes.state === "working" || reading.state === "working"}>
            {pairing ? (
              <label class="against">
                Against
                <select value={against.key} onChange={(event) => against.choose(event.currentTarget.value)}>
                  {against.choices.map(({ key, title }) => (
                    <option value={key}>{title}</option>
                  ))}
                </select>
              </label>
            ) : (
              <div class="invitation">
                <b>Click a number in the rules, and type another.</b>
                <p>You will see here what that does to the odds, and above whether it breaks anything.</p>
              </div>
            )}
            {toMend}
            <Waiting answer={changes} activity="Comparing" />
            {pairing && digest && (
              <Current is={!!changes.result}>
                <Changes digest={digest} ways={ways} />
                {digest.undecided > 0 && (
                  <button type="button" class="outlined" onClick={tryHarder}>
                    Work ten times as hard
                  </button>
                )}
              </Current>
            )}
            {pairing && questions.length > 0 && (
              <Folded class="movers" title="Who gains, and who loses" startsOpen={hasRoster(questions)}>
                <Movers
                  service={engines.movers}
                  {...{ pairing, questions, isReady, digest }}
                  awaitsDigest={changes.state === "working"}
                  warn={(sentence) => office.warn(sentence)}
                />
              </Folded>
            )}
          </div>
        </Pane>
        <Pane name="try" shown={shown}>
          {toMend}
          <TryIt engines={engines} bench={bench} isReady={isReady} trial={trial} />
        </Pane>
      </div>
    </aside>
  );
}
