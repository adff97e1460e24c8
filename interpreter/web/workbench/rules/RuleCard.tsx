import { capitalised, Cite, onlyRepeats } from "../../page/words";
import { Amount } from "./Amount";
import { ClauseRow } from "./ClauseRow";
import { ClauseDialog, newClauseWords } from "./dialogs/ClauseDialog";
import { useActing, useEditing } from "./editing";
import { ChartGrid } from "./grid/ChartGrid";
import { Marks, Said, Trouble } from "./parts";
import { Provenance } from "./Provenance";
import { isStruck, markClass, said, type Rule } from "./view";

function Members({ rule }: { rule: Rule }) {
  return (
    <ol class={rule.sort === "sequence" ? "members in-turn" : "members"}>
      {rule.rows.map((row) => (
        <li key={row.id} class={markClass(row)}>
          {row.name} <Marks marks={row.marks} />
        </li>
      ))}
    </ol>
  );
}

/** One rule, as the sheet has it. */
export function RuleCard({ rule, sought }: { rule: Rule; sought: string }) {
  const { show, showText } = useEditing();
  const acting = useActing();
  const { head, chart } = rule;
  const isKind = rule.sort === "kind" || rule.sort === "sequence";
  const isAsked = rule.sort === "fact" || rule.sort === "option";
  const isBrief = !chart && !rule.is_open && (isKind || !rule.rows.length);
  const rows = chart || isKind ? [] : rule.rows;
  return (
    <article
      class={`rule ${isBrief ? "brief" : ""} ${isStruck(head) ? "struck" : ""}`}
      data-rule={rule.id}
      tabIndex={-1}
    >
      <header>
        <div class="wording">
          <h3>
            {capitalised(head.name)}
            {rule.parameters && <i> for {rule.parameters}</i>}
          </h3>
          <Cite cite={head.cite} />
          <button
            type="button"
            class="to-text"
            aria-label={`${head.name} as text`}
            onClick={() => showText({ file: rule.file, line: rule.line })}
          >
            as text
          </button>
          <p class="lead">
            <span class={head.is_older ? "older" : ""}>
              {!onlyRepeats(said(head.description), head.name) && <Said words={head.description} />}
            </span>{" "}
            {said(head.condition) && !(isAsked && rule.type === "yes/no") && (
              <span class={isAsked ? "reading bracketed" : "reading"}>
                <Said words={head.condition} />
              </span>
            )}
          </p>
        </div>
        {rule.sort === "fact" && head.typed && <span class="usually">usually</span>}
        <Amount rule={rule} row={head} acting={acting} />
        <Provenance rule={rule} row={chart ? { ...head, notes: undefined } : head} acting={acting} />
        <Trouble trouble={acting.trouble} onDismiss={acting.dismiss} />
      </header>
      {isKind && <Members rule={rule} />}
      {chart && <ChartGrid rule={rule} chart={chart} sought={sought} />}
      {chart && head.notes && (
        <Provenance rule={rule} row={{ ...head, marks: undefined, own: undefined }} acting={acting} />
      )}
      {rows.length > 0 && (
        <ul class="clauses">
          {rows.map((row) => (
            <ClauseRow key={row.id} rule={rule} row={row} />
          ))}
        </ul>
      )}
      {rule.is_open && (
        <button type="button" class="add" onClick={() => show(<ClauseDialog rule={rule} />)}>
          {newClauseWords(rule)}
        </button>
      )}
    </article>
  );
}
