import { useId } from "preact/hooks";
import { besideName, Prose, spoken, titled } from "../../page/words";
import type { Control } from "../forms";
import type { Session } from "../session";
import { entryOf } from "../situation";
import { Choice } from "./Choice";
import { Field } from "./Field";
import { Keypad } from "./Keypad";
import { Stepper } from "./Stepper";
import { Switch } from "./Switch";
import { chosen, type WidgetProps } from "./widget";

const units: Record<string, string> = { '"': "inches", "%": "percent" };

export function nameOf({ group, label }: Control): string {
  return spoken(`${group} ${label}`.trim());
}

/** Brings a control before the player's eyes. */
export function visit(key: string) {
  const row = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  row?.scrollIntoView({ block: "center" });
  row?.querySelector<HTMLElement>("input, button.long-choice")?.focus({ preventScroll: true });
}

function Flip(props: WidgetProps) {
  return <Switch {...props} isOn={chosen(props) === "yes"} onFlip={(isOn) => props.onGive(isOn ? "yes" : "no")} />;
}

function Typed(props: WidgetProps) {
  const { control, name, typed = "", onGive } = props;
  const isListed = /^\[|\S[\s,]+\S/.test(typed);
  const dice = isListed ? typed.split(/[[\],]|(?<=\d)\s+(?=\d)/).flatMap((die) => die.trim() || []) : [];
  const enter = (faces: string[]) => onGive(faces.length ? `[${faces.join(", ")}]` : "");
  return (
    <div class="typed">
      <Field {...props} />
      <Keypad
        name={name}
        faces={control.faces}
        onAdd={(face) => enter([...dice, face])}
        onTakeBack={() => enter(dice.slice(0, -1))}
      />
    </div>
  );
}

const widgets = { switch: Flip, choice: Choice, stepper: Stepper, text: Typed };

export function ControlRow({ control, session }: { control: Control; session: Session }) {
  const { key, sort, unit } = control;
  const id = useId();
  const Widget = widgets[sort];
  const Row = sort === "switch" ? "label" : "div";
  const caption = control.section === "agreed" ? nameOf(control) : control.label;
  const about = <small id={`${id}-about`}>{besideName(caption, control.description)}</small>;
  // A stepper leaves too little room beside it for a sentence.
  const isWide = sort === "stepper";
  return (
    <Row class={`row ${sort}`} data-key={key}>
      <span class="words">
        <span class="caption">
          {titled(caption)}
          {isWide && unit && <span class="unit"> ({units[unit] ?? unit.trim()})</span>}
          {control.needed && <span class="flag">{control.section === "agreed" ? "blank" : "needed"}</span>}
        </span>
        {!isWide && about}
      </span>
      <Widget
        control={control}
        name={titled(nameOf(control))}
        typed={entryOf(session.situation, key)}
        describedBy={`${id}-about ${id}-error`}
        onGive={(text) => session.give(key, text)}
        onStep={(way) => session.step(key, way)}
      />
      {isWide && about}
      <small id={`${id}-error`} class="error">
        {control.error && <Prose text={control.error} />}
      </small>
    </Row>
  );
}
