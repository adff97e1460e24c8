import { isRefusal, type Check } from "../../engine/results";
import { counted } from "../../page/words";
import { type Questions } from "../engine/answers";
import { lastResult, type Answer } from "../engine/useAnswer";
import { Folded } from "../widgets/Folded";
import { Current, Waiting } from "../widgets/Waiting";
import { FindingList, type Ways } from "./FindingCard";
import { type Verdict } from "./verdict";

interface Props {
  verdict: Verdict;
  reading: Answer<Questions>;
  check: Answer<Check>;
  ways: Ways;
  onTryHarder: () => void;
}

const signs = { busy: "", sound: "✓", open: "!", faulty: "✕" };

export function VerdictLine({ verdict: { sort, words } }: { verdict: Verdict }) {
  return (
    <span class={`verdict-line ${sort}`}>
      <span class="sign" aria-hidden="true">
        {signs[sort]}
      </span>
      {words}
    </span>
  );
}

function Proved({ findings, ways, onTryHarder }: Check & Pick<Props, "ways" | "onTryHarder">) {
  const of = (severity: string) => findings.filter((finding) => finding.severity === severity);
  const folded = (severity: string, one: string) =>
    of(severity).length > 0 && (
      <Folded title={counted(of(severity).length, one)}>
        <FindingList findings={of(severity)} ways={ways} />
      </Folded>
    );
  return (
    <>
      <FindingList findings={of("error")} ways={ways} />
      {folded("warning", "warning")}
      {folded("accepted", "accepted fault")}
      {folded("note", "note")}
      {findings.some(({ code }) => code === "undecided") && (
        <button type="button" class="outlined" onClick={onTryHarder}>
          Work ten times as hard
        </button>
      )}
    </>
  );
}

export function CheckPanel({ verdict, reading, check, ...rest }: Props) {
  const mistakes = reading.latest && isRefusal(reading.latest) ? reading.latest.findings : undefined;
  const isAtLimit = reading.refusal?.findings[0].code === "limit";
  const proved = lastResult(check);
  return (
    <section id="check" aria-label="Check" aria-busy={verdict.sort === "busy"}>
      <h2 aria-live="polite">
        <VerdictLine verdict={verdict} />
      </h2>
      <Waiting answer={reading.result || (reading.refusal && !isAtLimit) ? check : reading} activity="Checking" />
      <Current is={mistakes ? !!reading.refusal : !!check.result}>
        {mistakes
          ? !isAtLimit && <FindingList findings={mistakes} isInText ways={rest.ways} />
          : proved && <Proved findings={proved.findings} {...rest} />}
      </Current>
    </section>
  );
}
