import { titled } from "../../page/words";
import { LongChoice } from "./LongChoice";
import { chosen, type WidgetProps } from "./widget";

const mostButtons = 14;

function Buttons(props: WidgetProps) {
  const { control, name, describedBy, onGive } = props;
  return (
    <div class="choices" role="radiogroup" aria-label={name} aria-describedby={describedBy}>
      {control.choices.map((choice) => (
        <label>
          <input
            type="radio"
            name={control.key}
            value={choice}
            checked={choice === chosen(props)}
            onChange={() => onGive(choice)}
          />
          <span>{titled(choice) + (control.unit ?? "")}</span>
        </label>
      ))}
    </div>
  );
}

export function Choice(props: WidgetProps) {
  const { choices, is_sequence, profile } = props.control;
  const next = choices[(choices.indexOf(chosen(props) ?? "") + 1) % choices.length];
  return (
    <>
      {choices.length > mostButtons ? <LongChoice {...props} /> : <Buttons {...props} />}
      {profile && (
        <dl class="profile">
          {profile.map(({ name, value }) => (
            <div>
              <dt>{titled(name)}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {is_sequence && (
        <button type="button" class="quiet next" onClick={() => props.onGive(next)}>
          Next: {titled(next)}
        </button>
      )}
    </>
  );
}
