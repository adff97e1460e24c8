import type { ComponentChildren } from "preact";
import { Findings, spoken } from "../../page/words";
import type { Answer } from "../engine/useAnswer";

/** Progress and Stop while the engine works, and the way to start it again if it has been stopped or has failed. */
export function Waiting({ answer, activity }: { answer: Answer<object>; activity: string }) {
  const { state, progress, refusal } = answer;
  if (state === "working") {
    return (
      <div class="waiting is-working">
        <progress aria-label={activity} {...(progress?.total && { value: progress.done, max: progress.total })} />
        <small>{progress?.subject ? spoken(progress.subject) : `${activity}…`}</small>
        <button type="button" class="quiet" onClick={answer.stop}>
          Stop
        </button>
      </div>
    );
  }
  if (state !== "stopped" && !refusal) return null;
  return (
    <div class="waiting">
      <div>{refusal ? <Findings findings={refusal.findings} /> : "Stopped."}</div>
      {(!refusal || refusal.findings[0].code === "limit") && (
        <button type="button" class="quiet" onClick={() => answer.retry()}>
          Try again
        </button>
      )}
    </div>
  );
}

/** An answer to rules that have since changed holds its place, but can be neither read out nor used. */
export function Current({ is, children }: { is: boolean; children: ComponentChildren }) {
  return (
    <div class={is ? "" : "outdated"} inert={!is}>
      {children}
    </div>
  );
}
