// The questions as the book has them.

import type { ComponentChildren } from "preact";
import { titled } from "../../page/words";
import type { Question } from "../forms";
import { Entries } from "./Entry";
import type { Choices } from "./Picker";

function Folded({ title, sort = "", children }: { title: string; sort?: string; children: ComponentChildren }) {
  return (
    <details class={sort}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

function Chapter({ questions, onAsk }: { questions: Question[]; onAsk: Choices["onAsk"] }) {
  const main = questions.filter(({ rank }) => rank !== "step");
  const steps = questions.filter(({ rank }) => rank === "step");
  if (!main.length || !steps.length) return <Entries entries={questions} onPick={onAsk} />;
  return (
    <>
      <Entries entries={main} onPick={onAsk} />
      <Folded title="Steps on the way">
        <Entries entries={steps} onPick={onAsk} />
      </Folded>
    </>
  );
}

export function Chapters({ index, examples, recent, onAsk, onExample }: Choices) {
  const { questions, sequences } = index;
  const leading = questions.filter(({ rank }) => rank === "leading");
  // An erratum's questions join the chapter of the same name.
  const titles = [...new Set(questions.map(({ chapter }) => chapter))];
  const again = recent.filter((name) => questions.some((question) => question.name === name));
  return (
    <>
      <div class="chips">
        {again.map((name) => (
          <button type="button" class="chip" onClick={() => onAsk(name)}>
            {titled(name)}
          </button>
        ))}
      </div>
      <Entries entries={leading} onPick={onAsk} />
      {titles.map((title) => {
        const chapter = <Chapter questions={questions.filter(({ chapter }) => chapter === title)} onAsk={onAsk} />;
        if (titles.length === 1 && !leading.length) return chapter;
        return (
          <Folded title={titles.length > 1 ? titled(title) : "All the questions"} sort="chapter">
            {chapter}
          </Folded>
        );
      })}
      {sequences.map(({ name, description, members }) => (
        <Folded title={sequences.length > 1 ? `Sequence of play: ${titled(name)}` : "Sequence of play"} sort="chapter">
          <small>{description}</small>
          <ol class="sequence">
            {members.map((member) => (
              <li>{titled(member)}</li>
            ))}
          </ol>
        </Folded>
      ))}
      {examples.length > 0 && (
        <Folded title="Worked examples" sort="chapter examples">
          <Entries entries={examples} onPick={onExample} />
        </Folded>
      )}
    </>
  );
}
