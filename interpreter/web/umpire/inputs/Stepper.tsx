import { useEffect, useRef } from "preact/hooks";
import { Field } from "./Field";
import type { WidgetProps } from "./widget";

const holdDelay = 400;
const holdPace = 70;

interface RepeaterProps {
  sign: string;
  name: string;
  isAtEnd: boolean;
  onStep: () => void;
}

/** A button that repeats while it is held. The arrow keys do its work, so Tab need not stop at it. */
function Repeater({ sign, name, isAtEnd, onStep }: RepeaterProps) {
  const hold = useRef({ timer: 0, hasRepeated: false }).current;
  const release = () => clearTimeout(hold.timer);
  const repeat = () => {
    hold.hasRepeated = true;
    onStep();
    hold.timer = window.setTimeout(repeat, holdPace);
  };
  const press = (event: PointerEvent) => {
    release();
    hold.hasRepeated = false;
    if (event.button === 0) hold.timer = window.setTimeout(repeat, holdDelay);
  };
  useEffect(() => release, []);
  return (
    <button
      type="button"
      tabIndex={-1}
      aria-label={name}
      aria-disabled={isAtEnd}
      onClick={() => (hold.hasRepeated ? (hold.hasRepeated = false) : onStep())}
      onPointerDown={press}
      onPointerUp={release}
      onPointerLeave={release}
      onPointerCancel={release}
      onContextMenu={(event) => event.preventDefault()}
    >
      {sign}
    </button>
  );
}

export function Stepper(props: WidgetProps) {
  const { control, name, onStep } = props;
  return (
    <div class="steps">
      <Repeater sign="−" name={`${name}: less`} isAtEnd={!control.less} onStep={() => onStep("less")} />
      <Field {...props} />
      <Repeater sign="+" name={`${name}: more`} isAtEnd={!control.more} onStep={() => onStep("more")} />
    </div>
  );
}
