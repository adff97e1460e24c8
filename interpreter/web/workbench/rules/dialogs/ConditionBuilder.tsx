import { besideName, capitalised } from "../../../page/words";
import type { Term } from "../../model/acts";
import { Entry } from "../../widgets/Field";
import { useEditing } from "../editing";
import type { Rule, Subject, ValueType } from "../view";

/** One that the condition had already keeps its text and words until it is changed. */
export type Part = Term & { words?: string };

export interface Condition {
  terms: Part[];
  is_any: boolean;
}

/** No subject has this id. */
const somethingNew = "+";

export const emptyPart: Part = { subject: "" };

/** Without the parts that were never filled in. */
export function termsOf({ terms, is_any }: Condition): Condition {
  return { terms: terms.filter((term) => term.subject !== ""), is_any };
}

function SubjectChoice({
  subjects,
  value,
  onChange,
}: {
  subjects: Subject[];
  value: string;
  onChange: (id: string) => void;
}) {
  const groups = [...new Set(subjects.map((subject) => subject.group))].sort(
    (a, b) =>
      Number(b.startsWith("This")) - Number(a.startsWith("This")) ||
      Number(b.startsWith("On")) - Number(a.startsWith("On")),
  );
  return (
    <select aria-label="What it depends on" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      <option value="">Choose what it depends on…</option>
      <option value={somethingNew}>Something new…</option>
      {groups.map((group) => (
        <optgroup label={group}>
          {subjects
            .filter((subject) => subject.group === group)
            .sort((a, b) => a.words.localeCompare(b.words))
            .map(({ id, words }) => (
              <option value={id}>{capitalised(words)}</option>
            ))}
        </optgroup>
      ))}
    </select>
  );
}

function NewPart({ subjects, part, onChange }: { subjects: Subject[]; part: Part; onChange: (part: Part) => void }) {
  const { types } = useEditing().view;
  const subject = subjects.find(({ id }) => id === part.subject);
  const type = subject && types[subject.type];
  const peers = subjects
    .filter(
      (other) =>
        other !== subject && (other.type === subject?.type || (type?.is_number && types[other.type].is_number)),
    )
    .map(({ id, words }) => ({ value: id, words: `the ${words}` }));
  const choices = type?.items ?? (type?.choices && [...type.choices, ...peers]);

  function choose(id: string) {
    const chosen = subjects.find((one) => one.id === id);
    onChange({ subject: id, test: chosen && types[chosen.type].tests[0].id });
  }
  return (
    <div class="part-fields">
      <SubjectChoice subjects={subjects} value={part.subject ?? ""} onChange={choose} />
      {part.subject === somethingNew && (
        <Entry
          label="The new fact"
          hint="Such as: charging uphill"
          value={part.new_fact ?? ""}
          onChange={(new_fact) => onChange({ ...part, new_fact })}
        />
      )}
      {type && (
        <Entry
          label="Test"
          value={part.test ?? ""}
          choices={type.tests.map(({ id, words }) => ({ value: id, words }))}
          onChange={(test) => onChange({ ...part, test })}
        />
      )}
      {type && subject.type !== "yes/no" && (
        <Entry
          label="Value"
          hint={type.hint}
          value={part.value ?? ""}
          choices={choices}
          suggestions={peers}
          onChange={(value) => onChange({ ...part, value })}
        />
      )}
      <small>
        {part.subject === somethingNew
          ? "Players will be asked it as a yes or no."
          : subject && besideName(subject.words, subject.description)}
      </small>
    </div>
  );
}

interface Props {
  rule: Rule;
  caption: string;
  condition: Condition;
  onChange: (condition: Condition) => void;
}

/** A condition, put together from the game's own facts and their values. */
export function ConditionBuilder({ rule, caption, condition, onChange }: Props) {
  const { view } = useEditing();
  const subjects = [...(rule.subjects ?? []), ...view.subjects.filter(({ id }) => id !== rule.name)];
  function canBeChanged({ text, subject, test, value }: Part): boolean {
    const type = view.types[subjects.find(({ id }) => id === subject)?.type ?? ""] as ValueType | undefined;
    const isOffered = type?.is_number || type?.choices?.some((choice) => choice.value === value);
    return !text || Boolean(isOffered && type?.tests.some(({ id }) => id === test));
  }
  const { terms, is_any } = condition;
  const setTerms = (changed: Part[]) => onChange({ terms: changed, is_any });
  return (
    <fieldset class="builder">
      <legend>{caption}</legend>
      {terms.length > 1 && (
        <Entry
          label="How many must hold"
          value={is_any ? "any" : "all"}
          choices={[
            { value: "all", words: "all of these hold" },
            { value: "any", words: "any of these holds" },
          ]}
          onChange={(how) => onChange({ terms, is_any: how === "any" })}
        />
      )}
      {terms.map((part, i) => (
        <div class="part">
          {!canBeChanged(part) ? (
            <p>{capitalised(part.words ?? "")}</p>
          ) : (
            <NewPart
              subjects={subjects}
              part={part}
              onChange={(changed) => setTerms(terms.with(i, { ...changed, text: undefined }))}
            />
          )}
          <button
            type="button"
            class="more"
            aria-label={`Drop part ${i + 1}`}
            onClick={() => setTerms(terms.toSpliced(i, 1))}
          >
            ×
          </button>
        </div>
      ))}
      {!terms.length && <p class="part always">Always</p>}
      <button type="button" class="add" onClick={() => setTerms([...terms, emptyPart])}>
        {terms.length ? "Add another test" : "Add a test"}
      </button>
    </fieldset>
  );
}
