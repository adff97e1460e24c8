import { useState } from "preact/hooks";
import { Field } from "../../widgets/Field";
import { choicesFor } from "../Amount";
import { useEditing } from "../editing";
import type { Row, Rule } from "../view";
import { ActDialog } from "./ActDialog";
import { ConditionBuilder, emptyPart, termsOf, type Condition } from "./ConditionBuilder";

const wordings: Record<string, { title: string; amount: string; hint?: string }> = {
  modifiers: { title: "Add a modifier", amount: "Modifier", hint: "Such as +1 or −2" },
  multipliers: { title: "Add a multiplier", amount: "Multiply by", hint: "Such as 2 or 1/2" },
  action: { title: "Add a ban", amount: "It is" },
};

function wordingFor(rule: Rule) {
  return wordings[rule.sort] ?? { title: "Add a case", amount: "It comes to" };
}

export function newClauseWords(rule: Rule): string {
  return wordingFor(rule).title;
}

/** A new clause, which may be an exception `to` another. */
export function ClauseDialog({ rule, to }: { rule: Rule; to?: Row }) {
  const { view } = useEditing();
  const wording = wordingFor(rule);
  const isSum = rule.sort === "modifiers" || rule.sort === "multipliers";
  const isAction = rule.sort === "action";
  const [words, setWords] = useState("");
  const [value, setValue] = useState(isAction && !to ? "no" : "");
  const [condition, setCondition] = useState<Condition>({ terms: [emptyPart], is_any: false });
  const [prevails, setPrevails] = useState(true);
  const hasRivals =
    !isSum && !(isAction && to) && rule.rows.some((row) => row.typed && row.typed !== value && !row.is_fallback);
  return (
    <ActDialog
      title={to ? `An exception to “${to.name}”` : `${wording.title}: ${rule.head.name}`}
      verb="Add it"
      act={{
        verb: "add-clause",
        rule: rule.name,
        clause: to?.id,
        words,
        value,
        prevails: hasRivals && prevails,
        ...termsOf(condition),
      }}
    >
      <ConditionBuilder
        rule={rule}
        caption={to ? "It does not apply when" : isAction ? "Forbidden when" : "It applies when"}
        condition={condition}
        onChange={setCondition}
      />
      {!isAction && (
        <Field
          caption={to ? "Use this instead" : wording.amount}
          hint={to && isSum ? "Leave empty for nothing" : (wording.hint ?? (rule.type && view.types[rule.type].hint))}
          choices={choicesFor(rule, view)}
          isOptional={Boolean(to) && isSum}
          value={value}
          onChange={setValue}
        />
      )}
      <Field caption="In your own words" hint="If you like" value={words} onChange={setWords} isOptional />
      {hasRivals && (
        <label class="ticked">
          <input type="checkbox" checked={prevails} onChange={(event) => setPrevails(event.currentTarget.checked)} />
          Even where another line says otherwise
        </label>
      )}
    </ActDialog>
  );
}
