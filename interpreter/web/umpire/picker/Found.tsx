// All in the rules that speaks of what was typed.

import { matcherFor, plain, spoken } from "../../page/words";
import type { Described, Topic } from "../forms";
import { Entries, Entry } from "./Entry";
import type { Choices } from "./Picker";

const mostOfASort = 40;
const headings: Record<Topic["sort"], string> = { clause: "Modifiers and exceptions", input: "Inputs", note: "Notes" };

/** The very name, then other names, and then descriptions, cites and choices. */
function search<Item extends Described & { choices?: string[] }>(items: Item[], typed: string): Item[] {
  const has = matcherFor(typed);
  const rankOf = ({ name, description = "", cite = "", choices = [] }: Item) => {
    if (has(name)) return plain(name) === plain(typed) ? 0 : 1;
    return has(`${name} ${description} ${cite}`) || choices.some(has) ? 2 : -1;
  };
  return items
    .map((item) => ({ item, rank: rankOf(item) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

export function Found({ typed, index, examples, onAsk, onExample }: Choices & { typed: string }) {
  const topics = search(index.topics, typed);
  const tries = search(examples, typed);
  return (
    <>
      <Entries entries={search(index.questions, typed)} onPick={onAsk} />
      {Object.entries(headings).map(([sort, heading]) => {
        const found = topics.filter((topic) => topic.sort === sort);
        return (
          <>
            {found.length > 0 && <h3>{heading}</h3>}
            {found.slice(0, mostOfASort).map(({ question, ...topic }) => (
              <Entry
                entry={topic}
                aside={question && `In ${spoken(question)}`}
                onPick={question ? () => onAsk(question) : undefined}
              />
            ))}
            {found.length > mostOfASort && <p class="remark">And {found.length - mostOfASort} more. Add a word.</p>}
          </>
        );
      })}
      {tries.length > 0 && <h3>Worked examples</h3>}
      <Entries entries={tries} onPick={onExample} />
      <h3>As an expression</h3>
      <button type="button" class="entry" onClick={() => onAsk(typed)}>
        <code>{typed}</code>
      </button>
    </>
  );
}
