import type { WidgetProps } from "./widget";

/** A number, or anything else that is typed. */
export function Field({ control, name, typed, describedBy, onGive, onStep }: WidgetProps) {
  const { whole, low, high } = control;
  const fallback = control.thrown ?? control.usual;
  const hint = control.sort === "text" && control.section === "dice" ? "The total, or each die" : "";
  // A phone's keypad has no minus sign, and the steppers reach what it cannot.
  const hasKeypad = whole !== undefined && !!low && !low.startsWith("-");
  return (
    <input
      type="text"
      class={fallback === undefined ? "" : "has-fallback"}
      aria-label={name}
      aria-describedby={describedBy}
      aria-invalid={!!control.error}
      autocapitalize="off"
      spellcheck={false}
      inputMode={!hasKeypad ? undefined : whole ? "numeric" : "decimal"}
      placeholder={fallback ?? (low && high ? `${low}–${high}` : hint)}
      value={typed ?? ""}
      onFocus={(event) => event.currentTarget.select()}
      onInput={(event) => onGive(event.currentTarget.value)}
      onKeyDown={(event) => {
        if (control.sort !== "stepper" || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
        event.preventDefault();
        onStep(event.key === "ArrowUp" ? "more" : "less");
      }}
    />
  );
}
