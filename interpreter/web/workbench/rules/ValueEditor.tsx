import { useLayoutEffect, useRef } from "preact/hooks";
import type { Choice } from "./view";

export type Leaving = "enter" | "escape" | "next" | "back" | "away";

interface Props {
  label: string;
  typed: string;
  /** A key that was pressed to start typing. */
  opening?: string;
  choices?: Choice[];
  hint?: string;
  /** With nothing, if the value is to stay. */
  onDone: (value: string | undefined, how: Leaving) => void;
  /** Tab is the grid's to handle. */
  takesTab?: boolean;
}

/** A value while it is typed or chosen, in the place where it stood. */
export function ValueEditor({ label, typed, opening, choices, hint, onDone, takesTab }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const select = useRef<HTMLSelectElement>(null);
  const state = useRef({ isDone: false, isKeying: false }).current;
  const chosen = choices?.find(({ value, words }) =>
    [value, words].some((one) => one.toLowerCase() === typed.toLowerCase()),
  );
  const offered = opening === undefined && (chosen || ["", "?", "-", "n/a"].includes(typed)) ? choices : undefined;
  const start = offered ? (chosen?.value ?? "") : typed;

  useLayoutEffect(() => {
    const field = input.current ?? select.current;
    if (!field) return;
    field.value = opening ?? start;
    field.focus({ preventScroll: true });
    if (opening === undefined) input.current?.select();
    if (navigator.userActivation?.isActive) select.current?.showPicker?.();
  }, []);

  function finish(how: Leaving) {
    if (state.isDone) return;
    state.isDone = true;
    const value = (input.current ?? select.current)?.value.trim();
    onDone(how === "escape" || !value || value === start ? undefined : value, how);
  }

  function onKeyDown(event: KeyboardEvent) {
    event.stopPropagation();
    state.isKeying = true;
    const tab = takesTab ? (event.shiftKey ? "back" : "next") : undefined;
    const how = ({ Enter: "enter", Escape: "escape", Tab: tab } as Record<string, Leaving | undefined>)[event.key];
    if (!how || event.isComposing) return;
    event.preventDefault();
    finish(how);
  }

  const shared = { class: "editor", "aria-label": label, onKeyDown, onBlur: () => finish("away") };
  if (!offered) {
    return (
      <input
        {...shared}
        ref={input}
        type="text"
        placeholder={hint}
        size={Math.max(3, typed.length + 1)}
        enterKeyHint="done"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
      />
    );
  }
  // The arrow keys change a closed list at each step, and only the last step is meant.
  return (
    <select
      {...shared}
      ref={select}
      onKeyUp={() => (state.isKeying = false)}
      onChange={() => state.isKeying || finish("enter")}
    >
      {!chosen && <option value="">{typed || "not set"}</option>}
      {offered.map(({ value, words }) => (
        <option value={value}>{words}</option>
      ))}
    </select>
  );
}
