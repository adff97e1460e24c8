import type { Control } from "../forms";

export interface WidgetProps {
  control: Control;
  /** With its group, for those who cannot see the heading above it. */
  name: string;
  /** What the player gave, which may be ahead of the control. */
  typed: string | undefined;
  describedBy: string;
  /** An empty text takes the entry back. */
  onGive: (text: string) => void;
  onStep: (way: "less" | "more") => void;
}

/** The choice that stands. An entry that was refused does not fall back on the default. */
export function chosen({ control, typed }: WidgetProps): string | undefined {
  if (typed !== undefined && control.choices.includes(typed)) return typed;
  return control.error ? undefined : (control.value ?? control.thrown ?? control.usual);
}
