import { useId } from "preact/hooks";
import type { Choice } from "../rules/view";

interface EntryProps {
  value: string;
  onChange: (value: string) => void;
  /** Where no visible label holds it. */
  label?: string;
  hint?: string;
  /** All that it may be. */
  choices?: Choice[];
  /** Some of what it may be. */
  suggestions?: Choice[];
  isOptional?: boolean;
}

export function Entry({ value, onChange, label, hint, choices, suggestions, isOptional }: EntryProps) {
  const id = useId();
  const shared = { value, "aria-label": label, required: !isOptional };
  if (choices) {
    return (
      <select {...shared} onChange={(event) => onChange(event.currentTarget.value)}>
        {!choices.some((choice) => choice.value === "") && (!value || isOptional) && (
          <option value="">{isOptional ? "as usual" : "Choose…"}</option>
        )}
        {choices.map((choice) => (
          <option value={choice.value}>{choice.words}</option>
        ))}
      </select>
    );
  }
  return (
    <>
      <input
        {...shared}
        type="text"
        placeholder={hint}
        list={suggestions && id}
        autocomplete="off"
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {suggestions && (
        <datalist id={id}>
          {suggestions.map((choice) => (
            <option value={choice.value} />
          ))}
        </datalist>
      )}
    </>
  );
}

export function Field({ caption, ...entry }: EntryProps & { caption: string }) {
  return (
    <label class="form-field">
      <span>{caption}</span>
      <Entry {...entry} label={caption} />
    </label>
  );
}
