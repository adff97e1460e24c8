import { listed } from "../../page/words";
import type { Act } from "../model/acts";
import { Entry, Field } from "../widgets/Field";
import type { Proposal } from "./survey";

export function proposalWords({ sort, name, parts }: Proposal): string {
  if (sort === "roster") return "A roster: each row is a unit, a weapon or the like";
  if (sort === "table") return "A chart: you find a row and a column, and read the cell";
  return sort === "add"
    ? `New rows for ${name}`
    : `An update to ${name}: ${listed(parts.map(({ caption }) => caption))}`;
}

/** As it was proposed. */
export function actFor({ sort, name, parts }: Proposal, file: string): Act {
  const choices = parts.map((part) => ({ name: part.name, reading: part.readings[0]?.id ?? "" }));
  return { verb: "import", file, sort, rule: name, words: name, choices };
}

/** What a new roster or chart is called, and how each of its columns is read. */
export function Parts({ proposal, act, onChange }: { proposal: Proposal; act: Act; onChange: (act: Act) => void }) {
  if (proposal.sort !== "roster" && proposal.sort !== "table") return null;
  const choices = act.choices ?? [];
  return (
    <>
      <Field
        caption={proposal.sort === "roster" ? "What is each row?" : "What is the chart called?"}
        value={act.words ?? ""}
        onChange={(words) => onChange({ ...act, words })}
      />
      <div class="readings">
        {proposal.parts.map(({ caption, readings }, i) => {
          const choice = choices[i];
          const set = (change: object) => onChange({ ...act, choices: choices.with(i, { ...choice, ...change }) });
          return (
            <div role="group" aria-label={caption}>
              <b>{caption}</b>
              {proposal.sort === "table" && i === 0 ? (
                <span />
              ) : (
                <Entry label={`Name for ${caption}`} value={choice.name} onChange={(name) => set({ name })} />
              )}
              <Entry
                label={`What ${caption} holds`}
                choices={readings.map(({ id, words }) => ({ value: id, words }))}
                value={choice.reading}
                onChange={(reading) => set({ reading })}
              />
              <small>{readings.find(({ id }) => id === choice.reading)?.remark}</small>
            </div>
          );
        })}
      </div>
    </>
  );
}
