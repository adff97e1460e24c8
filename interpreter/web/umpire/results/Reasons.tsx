import { useState } from "preact/hooks";
import type { Reason } from "../../engine/results";
import { besideName, Cite, spoken, titled } from "../../page/words";
import type { Agreement, Question } from "../forms";
import { factsWanted, type Side } from "../sides";

const states: Partial<Record<Reason["sort"], string>> = { unmet: "Does not apply. ", open: "May apply. " };

interface LineProps {
  reason: Reason;
  /** The line that it explains. */
  above: Reason | undefined;
  agreed: Agreement[];
  everything: boolean;
  onAsk?: (name: string) => void;
}

/** `["Service Rifle", knife]` as a player would write it. */
function unbracketed(value: string): string {
  const items = /^\[([^[\]()]+)\]$/.exec(value)?.[1];
  return items?.replace(/(?<=^|, )"([^"]+)"/g, "$1") ?? value;
}

/** Who set it, where that is not the book. */
function creditOf({ reason, above }: LineProps): string {
  const { layer, layer_cite, was } = reason;
  if (!layer || (layer === above?.layer && !was && !reason.reason)) return "";
  const parts = [layer, layer_cite !== reason.cite && layer_cite, was && `was ${was === "?" ? "blank" : spoken(was)}`];
  return parts.filter(Boolean).join(", ") + (reason.reason ? `: ${reason.reason}` : "");
}

function Line(props: LineProps) {
  const { reason, above, everything, onAsk } = props;
  const { sort, name = "", value = "", depth } = reason;
  const description = besideName(name, reason.description);
  const isAgreed = props.agreed.some(({ line, clause }) =>
    clause ? clause === name && line === above?.name : line === name,
  );
  const detail = isAgreed ? reason.detail?.replace(/(^|, which says )\?$/, "") : reason.detail;
  // The author's words stand in for a formula or a condition, unless all of the working is wanted.
  const isDescribed = !!description && ["counted", "open", "working"].includes(sort);
  const label = titled(name || (detail ?? ""));
  const credit = isAgreed ? "Agreed at the table: the rules leave this blank" : creditOf(props);
  return (
    <li class={sort} style={{ "--depth": String(Math.min(depth, 5)) }}>
      <span class="words">
        <span class="caption">
          {onAsk ? (
            <button type="button" class="link" onClick={() => onAsk(name)}>
              {label}
            </button>
          ) : (
            label
          )}
          {!isAgreed && <Cite cite={reason.cite} />}
        </span>
        <small>
          {states[sort]}
          {depth > 0 && (isDescribed || everything) && description}
        </small>
        {!!name && !!detail && (everything || !isDescribed || depth === 0) && <small>{spoken(detail)}</small>}
        {credit && <small class="credit">{credit}</small>}
      </span>
      <span class="amount">{depth === 0 && value.length > 40 ? "" : spoken(unbracketed(value))}</span>
    </li>
  );
}

interface Props {
  side: Side;
  questions: Question[];
  onAsk: (name: string) => void;
}

export function Reasons({ side, questions, onAsk }: Props) {
  const [everything, setEverything] = useState(false);
  const { trace, in_words, agreed = [] } = side.ruling;
  const reasons = (trace?.reasons ?? [])
    .map((reason, i) => ({ ...reason, ...in_words?.[i] }))
    .filter(({ main }) => everything || main);
  const canAsk = ({ sort, depth, name }: Reason) =>
    depth > 0 && (sort === "working" || sort === "cell") && questions.some((question) => question.name === name);
  const lastAtDepth: Reason[] = [];
  // Until the facts are in, the working is all question marks.
  const isHidden = !reasons.length || factsWanted(side).length > 0;
  return (
    <section id="why" class="card" aria-labelledby="why-heading" hidden={isHidden}>
      <div class="card-head">
        <h2 id="why-heading">Why</h2>
        <label class="tick">
          <input id="everything" type="checkbox" checked={everything} onChange={() => setEverything(!everything)} />
          All the working
        </label>
      </div>
      <ol id="reasons">
        {reasons.map((reason) => {
          lastAtDepth[reason.depth] = reason;
          const line = { reason, above: lastAtDepth[reason.depth - 1], agreed, everything };
          return <Line {...line} onAsk={canAsk(reason) ? onAsk : undefined} />;
        })}
        {everything && !trace?.complete && <li class="unmet">The working is too long to show whole.</li>}
      </ol>
    </section>
  );
}
