import { besideName, Cite, titled } from "../../page/words";
import type { Described } from "../forms";

interface Props {
  entry: Described;
  /** Where it leads, if that is not plain from its name. */
  aside?: string;
  onPick?: () => void;
}

export function Entry({ entry, aside, onPick }: Props) {
  const words = (
    <>
      <span class="caption">
        {titled(entry.name)}
        <Cite cite={entry.cite} />
      </span>
      <small>{besideName(entry.name, entry.description)}</small>
      <small class="aside">{aside}</small>
    </>
  );
  if (!onPick) return <div class="entry">{words}</div>;
  return (
    <button type="button" class="entry" onClick={onPick}>
      {words}
    </button>
  );
}

export function Entries({ entries, onPick }: { entries: Described[]; onPick: (name: string) => void }) {
  return (
    <>
      {entries.map((entry) => (
        <Entry entry={entry} onPick={() => onPick(entry.name)} />
      ))}
    </>
  );
}
