// The situation, card by card.

import type { ComponentChildren } from "preact";
import { spoken, titled } from "../../page/words";
import { agreedSign, type Control, type Layer } from "../forms";
import type { Session } from "../session";
import { controlsOf } from "../sides";
import { ControlRow } from "./ControlRow";
import { HandfulRow } from "./HandfulRow";
import { Switch } from "./Switch";

interface CardProps {
  session: Session;
  controls: Control[];
}

function Card({ title, session, controls, children }: CardProps & { title: string; children?: ComponentChildren }) {
  return (
    <section class="card" role="group" aria-label={title}>
      <h2>{title}</h2>
      {controls.map((control) => (
        <ControlRow key={control.key} control={control} session={session} />
      ))}
      {children}
    </section>
  );
}

function AgreedCard({ session, controls }: CardProps) {
  const agreed = Object.entries(session.situation.given).filter(([key]) => key.startsWith(agreedSign));
  const elsewhere = agreed.filter(([key]) => !controls.some((control) => control.key === key));
  if (!controls.length && !agreed.length) return null;
  return (
    <Card title="Agreed at the table" session={session} controls={controls}>
      {elsewhere.length > 0 && (
        <details>
          <summary>Agreed for other cases: {elsewhere.length}</summary>
          {elsewhere.map(([key, text]) => (
            <small>{`${titled(key.slice(1))}: ${spoken(text)}`}</small>
          ))}
        </details>
      )}
      <div class="foot">
        <small>The rules leave these blank. What you agree fills that one blank, for the whole game.</small>
        {agreed.length > 0 && (
          <button type="button" class="quiet" onClick={() => session.forget((key) => key.startsWith(agreedSign))}>
            Forget all
          </button>
        )}
      </div>
    </Card>
  );
}

/** Whole rules that an example or a link overrides. */
function OverridesCard({ session, controls }: CardProps) {
  if (!controls.length) return null;
  const clear = () => session.forget((key) => controls.some((control) => control.key === key));
  return (
    <Card title="Your own numbers" session={session} controls={controls}>
      <div class="foot">
        <small>Each stands in for its whole rule, whatever the book prints, until you clear it.</small>
        <button type="button" class="quiet" onClick={clear}>
          Clear these
        </button>
      </div>
    </Card>
  );
}

function DiceCard({ session, controls }: CardProps) {
  const { sides } = session;
  if (!sides.some(({ ruling }) => ruling.has_dice)) return null;
  // A roll's own control shows its dice, unless only some of them have fallen.
  const handfuls = (sides[0].ruling.handfuls ?? []).filter(({ is_roll, used, wanted }) => !is_roll || (used && wanted));
  return (
    <Card title="Dice" session={session} controls={controls}>
      {handfuls.map((handful) => (
        <HandfulRow key={handful.key} handful={handful} session={session} />
      ))}
      <div class="foot">
        <button type="button" class="primary" onClick={() => session.throwDice()}>
          Throw the dice
        </button>
        <button type="button" class="quiet" onClick={() => session.clearDice()}>
          Clear dice
        </button>
      </div>
    </Card>
  );
}

function LayerRow({ layer, session }: { layer: Layer; session: Session }) {
  const { path, title, sort, date, description } = layer;
  return (
    <label class="row switch">
      <span class="words">
        <span class="caption">{title}</span>
        <small>
          {description ?? (sort === "errata" ? "Corrections to the book." : "A variant.")} {date && <time>{date}</time>}
        </small>
      </span>
      <Switch
        name={title}
        isOn={!session.situation.off.includes(path)}
        onFlip={(isOn) => session.switchLayer(path, isOn)}
      />
    </label>
  );
}

function RulesCard({ session, controls }: CardProps) {
  const layers = session.contents.layers.filter(({ amends }) => amends.length);
  if (!layers.length && !controls.length) return null;
  return (
    <Card title="Rules in play" session={session} controls={[]}>
      {layers.map((layer) => (
        <LayerRow key={layer.path} layer={layer} session={session} />
      ))}
      {controls.map((control) => (
        <ControlRow key={control.key} control={control} session={session} />
      ))}
    </Card>
  );
}

export function Inputs({ session }: { session: Session }) {
  const controls = controlsOf(session.sides);
  const within = (section: Control["section"]) => controls.filter((control) => control.section === section);
  const facts = within("facts");
  // Units come first, and then the ground between them.
  const groups = [...new Set(facts.map(({ group }) => group))].sort((a, b) => Number(!a) - Number(!b));
  return (
    <form id="inputs" aria-label="The situation" autocomplete="off" onSubmit={(event) => event.preventDefault()}>
      {groups.map((group) => (
        <Card
          key={group}
          title={titled(group) || "Situation"}
          session={session}
          controls={facts.filter((control) => control.group === group)}
        />
      ))}
      <AgreedCard session={session} controls={within("agreed")} />
      <OverridesCard session={session} controls={within("by_hand")} />
      <DiceCard session={session} controls={within("dice")} />
      <RulesCard session={session} controls={within("options")} />
    </form>
  );
}
