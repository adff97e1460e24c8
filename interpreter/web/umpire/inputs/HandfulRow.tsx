// Dice that have no name of their own, each as it fell.

import { useState } from "preact/hooks";
import { spoken, titled } from "../../page/words";
import type { Handful } from "../forms";
import type { Session } from "../session";
import { entryOf } from "../situation";
import { Keypad } from "./Keypad";

/** An entry has commas between its dice, and after each the place where it fell: `6@1f09c2,5@77ab30`. */
function facesIn(entry: string): string[] {
  return entry.split(",").flatMap((die) => die.split("@")[0].trim() || []);
}

function handfulName({ owner, rule, label }: Handful): string {
  return `${titled(owner)}: ${spoken(label)}${rule === owner ? "" : ` in ${spoken(rule)}`}`;
}

function tally({ used, wanted, spare }: Handful): string {
  if (wanted) return `${wanted} to throw.`;
  if (spare) return `The last ${spare === 1 ? "die is" : `${spare} dice are`} not used.`;
  // So many may not all be in sight.
  return used > 12 ? `${used} dice.` : "";
}

export function HandfulRow({ handful, session }: { handful: Handful; session: Session }) {
  const { key, faces, error } = handful;
  const name = handfulName(handful);
  const entry = entryOf(session.situation, key) ?? "";
  const dice = entry.split(",").filter(Boolean);
  const areNumbers = faces.every((face) => /^-?\d+$/.test(face));
  // While the player types, the field keeps their own spacing.
  const [draft, setDraft] = useState<string>();
  const type = (text: string) => {
    setDraft(text);
    session.give(key, text.replace(areNumbers ? /[\s,;[\]]+/g : /[,;]+/g, ","));
  };
  const enter = (some: string[]) => {
    setDraft(undefined);
    session.give(key, some.join(","));
  };
  return (
    <div class="row text" data-key={key}>
      <span class="words">
        <span class="caption">
          {name}
          {handful.wanted > 0 && <span class="flag">needed</span>}
        </span>
        <small>{tally(handful)}</small>
      </span>
      <div class="typed">
        <input
          type="text"
          aria-label={name}
          aria-invalid={!!error}
          autocapitalize="off"
          placeholder="Each die"
          value={draft ?? facesIn(entry).join(areNumbers ? " " : ", ")}
          onInput={(event) => type(event.currentTarget.value)}
          onBlur={() => setDraft(undefined)}
        />
        <Keypad
          name={name}
          faces={faces}
          onAdd={(face) => enter([...dice, face])}
          onTakeBack={() => enter(dice.slice(0, -1))}
        />
      </div>
      <small class="error">{error}</small>
    </div>
  );
}
