import { useEffect, useState } from "preact/hooks";
import { refusal, type Refusal } from "../../engine/results";
import { Dialog } from "../../page/Dialog";
import type { RawFile } from "../files/intake";
import type { Bench } from "../model/bench";
import { Field } from "../widgets/Field";
import "../widgets/forms.css";
import "./import.css";
import { Objection, SheetForm } from "./SheetForm";
import { sheetsOf, type Sheet } from "./sheets";

interface Props {
  bench: Bench;
  file: RawFile;
  onClose: () => void;
}

/** A spreadsheet or a Markdown table, on its way into the rules. Nothing is kept until it is confirmed. */
export function ImportDialog({ bench, file, onClose }: Props) {
  const [sheets, setSheets] = useState<Sheet[]>([]);
  const [chosen, setChosen] = useState(0);
  const [unreadable, setUnreadable] = useState<Refusal>();
  useEffect(() => {
    setSheets([]);
    setChosen(0);
    setUnreadable(undefined);
    sheetsOf(file.name, file.bytes).then(setSheets, (error: Error) => setUnreadable(refusal("file", error.message)));
  }, [file]);

  return (
    <Dialog id="import" title={file.name} onClose={onClose}>
      <div class="act-form wide">
        <Objection refusal={unreadable} />
        {sheets.length > 1 && (
          <Field
            caption="Sheet"
            choices={sheets.map(({ title }, i) => ({ value: `${i}`, words: title }))}
            value={`${chosen}`}
            onChange={(place) => setChosen(Number(place))}
          />
        )}
        {sheets[chosen] && <SheetForm key={sheets[chosen]} bench={bench} sheet={sheets[chosen]} onClose={onClose} />}
        {!sheets.length && !unreadable && <p role="status">Opening…</p>}
      </div>
    </Dialog>
  );
}
