import { useState } from "preact/hooks";
import { Dialog } from "../../page/Dialog";
import type { Described, Index } from "../forms";
import { SearchField } from "../SearchField";
import { Chapters } from "./Chapters";
import { Found } from "./Found";

export interface Choices {
  index: Index;
  examples: Described[];
  recent: string[];
  onAsk: (question: string) => void;
  onExample: (name: string) => void;
}

export function Picker({ onClose, ...choices }: Choices & { onClose: () => void }) {
  const [typed, setTyped] = useState("");
  return (
    <Dialog id="picker" title="Pick a question" onClose={onClose}>
      <SearchField
        label="Search the rules, or write a question"
        hint="Search, or write an expression"
        typed={typed}
        onType={setTyped}
      />
      <div id="questions" class="entries">
        {typed.trim() ? <Found typed={typed.trim()} {...choices} /> : <Chapters {...choices} />}
      </div>
    </Dialog>
  );
}
