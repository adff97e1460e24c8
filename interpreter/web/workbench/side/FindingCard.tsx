import type { Finding } from "../../engine/results";
import { forPages, Prose, spoken } from "../../page/words";
import type { Trial } from "../engine/answers";
import type { Place } from "../model/bench";
import { Folded } from "../widgets/Folded";

/** Where a panel can send the user. */
export interface Ways {
  showRule(place: Place): void;
  showText(place: Place): void;
  tryOut(trial: Trial): void;
}

interface Props {
  finding: Finding;
  /** It is a mistake in the writing, which only the text shows. */
  isInText?: boolean;
  ways: Ways;
}

/** For what is to be found or typed in the text, where a name has its underscores. */
function AsWritten({ text }: { text: string }) {
  return <>{forPages(text).map((part, i) => (i % 2 ? <code>{part}</code> : part))}</>;
}

export function FindingCard({ finding, isInText, ways }: Props) {
  const { code, severity, message, hint, name, file, line, query, witness = {} } = finding;
  const situation = Object.entries(witness);
  return (
    <li class={`found is-${severity}`} data-code={code} data-name={name}>
      <p>{isInText ? <AsWritten text={message} /> : <Prose text={message} />}</p>
      {situation.length > 0 && (
        <ul class="situation" aria-label="When">
          {situation.map(([fact, value]) => (
            <li>
              {spoken(fact)} <b>{spoken(value)}</b>
            </li>
          ))}
        </ul>
      )}
      <small>{hint && <AsWritten text={hint} />}</small>
      <div class="ways">
        {query && (
          <button type="button" class="quiet" onClick={() => ways.tryOut({ query, given: witness })}>
            Try this situation
          </button>
        )}
        {!isInText && name && (
          <button type="button" class="quiet" onClick={() => ways.showRule(finding)}>
            Go to the rule
          </button>
        )}
        {!!line && (
          <button type="button" class="quiet" title={file} onClick={() => ways.showText(finding)}>
            {isInText ? `${file}, line ${line}` : "See the text"}
          </button>
        )}
      </div>
    </li>
  );
}

const mostAtOnce = 100;

export function FindingList({ findings, ...rest }: Omit<Props, "finding"> & { findings: Finding[] }) {
  return (
    <>
      <ul class="findings">
        {findings.slice(0, mostAtOnce).map((finding) => (
          <FindingCard finding={finding} {...rest} />
        ))}
      </ul>
      {findings.length > mostAtOnce && (
        <Folded title={`${findings.length - mostAtOnce} more`}>
          <FindingList findings={findings.slice(mostAtOnce)} {...rest} />
        </Folded>
      )}
    </>
  );
}
