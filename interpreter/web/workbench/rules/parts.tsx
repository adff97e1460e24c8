// Small pieces that cards, grids and dialogs share.

import type { Refusal } from "../../engine/results";
import { Findings } from "../../page/words";
import { useEditing } from "./editing";
import type { Mark, Words } from "./view";

export function Said({ words }: { words: Words }) {
  if (typeof words === "string") return <>{words}</>;
  return (
    <>
      {words.map(({ words, tone }) =>
        tone ? <span class={`said-${tone}`}>{tone === "blank" ? "?" : words}</span> : words,
      )}
    </>
  );
}

export function Marks({ marks, isBrief }: { marks?: Mark[]; isBrief?: boolean }) {
  const { layers } = useEditing().view;
  return (
    <>
      {marks?.map(({ letter, words, is_own }) => {
        const title = layers.find((layer) => layer.letter === letter)?.title;
        return (
          <span class={is_own ? "mark yours" : "mark"} title={title}>
            {is_own || isBrief ? words : `${title}: ${words}`}
          </span>
        );
      })}
    </>
  );
}

/** Why an act was not done. */
export function Trouble({ trouble, onDismiss }: { trouble?: Refusal; onDismiss?: () => void }) {
  const { showText } = useEditing();
  if (!trouble) return null;
  const { code, file, line } = trouble.findings[0];
  return (
    <div class="trouble" role="alert">
      <div>
        <Findings findings={trouble.findings.slice(0, 3)} />
      </div>
      {code === "usage" && file && (
        <button type="button" class="tool" onClick={() => showText({ file, line })}>
          Show me
        </button>
      )}
      {onDismiss && (
        <button type="button" class="tool" onClick={onDismiss}>
          OK
        </button>
      )}
    </div>
  );
}

export function Tool({ label, onClick, about }: { label: string; onClick: () => void; about?: string }) {
  return (
    <button type="button" class="tool" aria-label={about && `${label}: ${about}`} onClick={onClick}>
      {label}
    </button>
  );
}
