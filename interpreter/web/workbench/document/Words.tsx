import type { Mark, Paragraph, Words as Runs } from "../engine/answers";

export const textOf = (runs: Runs) => runs.map(({ words }) => words).join("");

export function Words({ of }: { of: Runs }) {
  return <>{of.map(({ words, tone }) => (tone ? <span class={`tone-${tone}`}>{words}</span> : words))}</>;
}

export const markClass = (marks: Mark[]) => marks.map(({ sort }) => `is-${sort}`).join(" ");

export function Marks({ of }: { of: Mark[] }) {
  return (
    <>
      {of
        .filter(({ words }) => words.length)
        .map(({ words }) => (
          <span class="marking">
            <Words of={words} />
          </span>
        ))}
    </>
  );
}

export function Line({ of: { head, body, marks, is_aside } }: { of: Paragraph }) {
  const hasHead = !!textOf(head).trim();
  return (
    <p class={`${hasHead ? "headed" : ""} ${is_aside ? "aside" : ""} ${markClass(marks)}`}>
      {hasHead && (
        <span>
          <Words of={head} />
        </span>
      )}
      <span>
        <Words of={body} />
        <Marks of={marks} />
      </span>
    </p>
  );
}
