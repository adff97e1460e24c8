import { useState } from "preact/hooks";
import { capitalised } from "../../../page/words";
import type { Address } from "../../model/acts";
import { Field } from "../../widgets/Field";
import { ActDialog } from "./ActDialog";

interface Props {
  address: Address;
  name: string;
  reason?: string;
  /** The user wrote it, so the words describe it. */
  isOwn?: boolean;
}

export function ReasonDialog({ address, name, reason = "", isOwn }: Props) {
  const [words, setWords] = useState(reason);
  return (
    <ActDialog title={capitalised(name)} verb="Keep" act={{ verb: "reason", ...address, words }}>
      <Field
        caption={isOwn ? "In your own words" : "Why did you change it?"}
        value={words}
        onChange={setWords}
        isOptional
      />
      <small>The sheet and the page of changes print this beside it.</small>
    </ActDialog>
  );
}
