import { useEffect, useRef } from "preact/hooks";
import { isChanged, type Chapter } from "./view";

interface Props {
  chapters: Chapter[];
  current?: string;
  onChoose: (title: string) => void;
  sought: string;
  onSeek: (sought: string) => void;
  changes: number;
  onlyChanges: boolean;
  onOnlyChanges: (only: boolean) => void;
}

/** The chapters, with a dot on each that the user has changed, and the search. */
export function Contents({ chapters, current, onChoose, sought, onSeek, changes, onlyChanges, onOnlyChanges }: Props) {
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [current]);
  return (
    <nav class="contents" aria-label="Chapters">
      <input
        type="search"
        aria-label="Search the rules"
        placeholder="Search"
        autocomplete="off"
        spellcheck={false}
        value={sought}
        onInput={(event) => onSeek(event.currentTarget.value)}
      />
      <ul ref={list}>
        {(changes > 0 || onlyChanges) && (
          <li>
            <button
              type="button"
              class="only-yours"
              aria-pressed={onlyChanges}
              onClick={() => onOnlyChanges(!onlyChanges)}
            >
              Changed <span>{changes}</span>
            </button>
          </li>
        )}
        {chapters.map(({ title, rules }) => (
          <li key={title}>
            <button type="button" aria-current={title === current && !onlyChanges} onClick={() => onChoose(title)}>
              {title}
              {rules.some(isChanged) && <span class="dot" role="img" aria-label="changed" />}
            </button>
          </li>
        ))}
      </ul>
    </nav>
  );
}
