import { counted } from "../../page/words";
import { Document } from "../document/Document";
import { Words } from "../document/Words";
import type { Digest, MovedRuling } from "../engine/answers";
import { Folded } from "../widgets/Folded";
import { FindingList, type Ways } from "./FindingCard";

const mostInBrief = 8;

function Moved({ ruling, startsOpen, ways }: { ruling: MovedRuling; startsOpen: boolean; ways: Ways }) {
  const title = (
    <>
      <span class="name">
        <Words of={ruling.title} />
      </span>
      <span class="brief">
        <Words of={ruling.brief} />
      </span>
    </>
  );
  // The chart is what the eye wants first, and the situation explains it.
  const card = ruling.card.toSorted((one, other) => Number(other.sort === "grid") - Number(one.sort === "grid"));
  return (
    <li data-ruling={ruling.name}>
      <Folded class="moved" title={title} startsOpen={startsOpen}>
        <Document page={card} />
        <div class="ways">
          <button type="button" class="quiet" onClick={() => ways.tryOut(ruling)}>
            Try this situation
          </button>
          <button type="button" class="quiet" onClick={() => ways.showRule({ name: ruling.name })}>
            Go to the rule
          </button>
        </div>
      </Folded>
    </li>
  );
}

function headline({ tally, rulings, reached, undecided }: Digest): string {
  const changes = tally ? `${tally}.` : "No rule has changed.";
  if (rulings.length) return `${changes} ${counted(rulings.length, "ruling differs", "rulings differ")}.`;
  if (undecided) return `${changes} No ruling was shown to differ.`;
  return !tally || reached ? changes : `${changes} No ruling that both versions have is touched.`;
}

export function Changes({ digest, ways }: { digest: Digest; ways: Ways }) {
  const { rulings, examples, verdicts } = digest;
  const leading = rulings.filter(({ leads }) => leads).length || rulings.length;
  const shown = Math.min(leading, mostInBrief);
  const list = (some: MovedRuling[]) => (
    <ul class="rulings">
      {some.map((ruling) => (
        <Moved key={ruling.name} ruling={ruling} startsOpen={ruling === rulings[0]} ways={ways} />
      ))}
    </ul>
  );
  return (
    <>
      <p class="headline">{headline(digest)}</p>
      {list(rulings.slice(0, shown))}
      {rulings.length > shown && (
        <Folded title={counted(rulings.length - shown, "more ruling")}>{list(rulings.slice(shown))}</Folded>
      )}
      {examples.length > 0 && (
        <Folded title={`${counted(examples.length, "example now comes", "examples now come")} out otherwise`}>
          <FindingList findings={examples.map((example) => ({ ...example, severity: "note" }))} ways={ways} />
        </Folded>
      )}
      <Document page={verdicts} />
    </>
  );
}
