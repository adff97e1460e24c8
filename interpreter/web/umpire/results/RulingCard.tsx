import { Findings, listed, spoken, titled } from "../../page/words";
import type { FormRuling } from "../forms";
import { nameOf, visit } from "../inputs/ControlRow";
import type { Session } from "../session";
import { controlsOf, ownNumbers, titleOf } from "../sides";
import { verdictsOf, type Wording } from "./verdict";

function RecordTable({ of, fields }: NonNullable<FormRuling["record"]>) {
  const table = (
    <dl class="record">
      {fields.map(({ name, value, was }) => (
        <div class={was === undefined ? "" : "changed"}>
          <dt>{titled(name)}</dt>
          <dd>
            {spoken(value)}
            <small>{was !== undefined && `was ${spoken(was)}`}</small>
          </dd>
        </div>
      ))}
    </dl>
  );
  if (!of) return table;
  return (
    <details>
      <summary>{titled(of)}, in full</summary>
      {table}
    </details>
  );
}

export function RulingCard({ session, worded }: { session: Session; worded: Wording }) {
  const { sides } = session;
  const [{ ruling }] = sides;
  const verdicts = verdictsOf(sides, worded);
  const ours = ruling.controls?.map(({ key }) => key) ?? [];
  const wanted = controlsOf(sides).filter(({ key, needed }) => needed && ours.includes(key));
  const own = ownNumbers(sides[0]).map(({ label }) => spoken(label));
  return (
    <section id="ruling" class="card" aria-label="Ruling">
      <div class="verdicts">
        {verdicts.map(({ state, headline, remark }, i) => (
          <div class={`verdict ${state}`}>
            <h2>{verdicts.length === 1 ? "Ruling" : i ? titleOf(sides[i]) : sides[i].title}</h2>
            <p id={i ? "book-answer" : "answer"} class={headline.length > 11 ? "answer long" : "answer"}>
              {headline}
            </p>
            {(i > 0 || !wanted.length || state === "dice") && <p class="remark">{remark}</p>}
          </div>
        ))}
      </div>
      {ruling.record && <RecordTable {...ruling.record} />}
      {verdicts[0].state === "blank" && (
        <p class="remark">They leave a blank in {listed((ruling.not_given ?? []).map(spoken))}.</p>
      )}
      {wanted.length > 0 && (
        <div class="chips">
          {wanted.map((control) => (
            <button type="button" class="chip" onClick={() => visit(control.key)}>
              {control.section === "agreed" ? `Agree on ${nameOf(control)}` : titled(nameOf(control))}
            </button>
          ))}
        </div>
      )}
      {own.length > 0 && <p class="remark own">With your own {listed(own)}.</p>}
      {session.areDiceOlder && (
        <div class="foot">
          <small>The dice lie as they fell before your last change. If this is the next fight, clear them.</small>
          <button type="button" class="quiet" onClick={() => session.clearDice()}>
            Next fight
          </button>
        </div>
      )}
      <Findings findings={ruling.findings ?? []} />
    </section>
  );
}
