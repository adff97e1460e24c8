import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Dialog } from "../../../page/Dialog";
import { useActing, useEditing } from "../editing";
import type { Act } from "../edits";
import { Trouble } from "../parts";
import type { Choice } from "../view";

interface Props {
  title: string;
  /** On the button that does it. */
  verb: string;
  act: Act;
  children: ComponentChildren;
}

/** A form for one act. It stays open, with the reason, if the act is refused. */
export function ActDialog({ title, verb, act, children }: Props) {
  const { show } = useEditing();
  const acting = useActing();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>("input, select, textarea, button")?.focus(), []);

  async function onSubmit(event: Event) {
    event.preventDefault();
    if (!acting.pending && (await acting.run(act))) show(undefined);
  }
  return (
    <Dialog id="act" title={title} onClose={() => show(undefined)}>
      <form ref={form} class="act-form" onSubmit={onSubmit}>
        {children}
        <Trouble trouble={acting.trouble} />
        <button type="submit" class="primary" aria-busy={Boolean(acting.pending)}>
          {verb}
        </button>
      </form>
    </Dialog>
  );
}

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
