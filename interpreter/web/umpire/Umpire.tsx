// The umpire: a question, the inputs that bear on it, and the ruling with its odds and reasons.

import { useState } from "preact/hooks";
import { useChanges } from "../page/observed";
import { besideName, Cite, titled } from "../page/words";
import { Inputs } from "./inputs/Inputs";
import { Picker } from "./picker/Picker";
import { Dock } from "./results/Dock";
import { OddsCard } from "./results/OddsCard";
import { Reasons } from "./results/Reasons";
import { RulingCard } from "./results/RulingCard";
import { wordingFor } from "./results/verdict";
import type { Session } from "./session";
import "./styles/umpire.css";

interface Props {
  session: Session;
  /** The last few questions, to offer again. */
  recent: string[];
  onAsk: (question: string) => void;
  onExample: (name: string) => void;
}

export function Umpire({ session, recent, onAsk, onExample }: Props) {
  useChanges(session);
  const [isPicking, setPicking] = useState(false);
  const { sides, index } = session;
  if (!sides.length) return null;

  const name = sides[0].enquiry.question;
  const question = index.questions.find((other) => other.name.toLowerCase() === name.toLowerCase());
  const worded = wordingFor(question);
  const picked = (act: (name: string) => void) => (name: string) => {
    setPicking(false);
    act(name);
  };
  return (
    <div id="desk">
      <div class="asking">
        <button id="question" type="button" aria-haspopup="dialog" onClick={() => setPicking(true)}>
          <span class="eyebrow">Question</span>
          <span id="question-name" class={question ? "" : "expression"}>
            {question ? titled(question.name) : name}
          </span>
          <span class="change">Change</span>
        </button>
        <p id="question-about">
          {besideName(name, question?.description)}
          <Cite cite={question?.cite} />
        </p>
      </div>
      <Inputs session={session} />
      <div id="results" tabIndex={-1} aria-busy={session.isBusy ? "true" : "false"}>
        <RulingCard session={session} worded={worded} />
        <OddsCard sides={sides} worded={worded} isReckoning={session.isReckoning} />
        <Reasons side={sides[0]} questions={index.questions} onAsk={onAsk} />
      </div>
      <Dock sides={sides} worded={worded} areDiceOlder={session.areDiceOlder} />
      {isPicking && (
        <Picker
          index={index}
          examples={session.contents.examples}
          recent={recent}
          onAsk={picked(onAsk)}
          onExample={picked(onExample)}
          onClose={() => setPicking(false)}
        />
      )}
    </div>
  );
}
