import { useState } from "preact/hooks";
import { Field } from "../../widgets/Field";
import { ActDialog } from "./ActDialog";

const sorts = [
  { value: "yes/no", words: "Yes or no" },
  { value: "choice", words: "One of several" },
  { value: "whole", words: "A whole number" },
  { value: "inches", words: "A distance in inches" },
  { value: "cm", words: "A distance in centimetres" },
];

export function FactDialog() {
  const [words, setWords] = useState("");
  const [sort, setSort] = useState("yes/no");
  const [choices, setChoices] = useState("");
  const [ends, setEnds] = useState(["0", ""]);
  const cells = sort === "choice" ? choices.split(",") : ends;
  return (
    <ActDialog title="Add a fact" verb="Add it" act={{ verb: "add-fact", words, sort, cells }}>
      <small>A fact is something that you can see on the table. Any rule’s condition can then depend on it.</small>
      <Field caption="What is it called?" hint="Such as: raining" value={words} onChange={setWords} />
      <Field caption="What can it be?" choices={sorts} value={sort} onChange={setSort} />
      {sort === "choice" && (
        <Field caption="The choices" hint="Such as: fine, rain, fog" value={choices} onChange={setChoices} />
      )}
      {sort !== "choice" && sort !== "yes/no" && (
        <div class="form-columns">
          {["At least", "At most"].map((caption, i) => (
            <Field caption={caption} value={ends[i]} onChange={(value) => setEnds(ends.with(i, value))} />
          ))}
        </div>
      )}
    </ActDialog>
  );
}
