import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { capitalised, Cite, onlyRepeats, spoken } from "../../page/words";
import { Amount } from "./Amount";
import { ClauseDialog } from "./dialogs/ClauseDialog";
import { ConditionDialog } from "./dialogs/ConditionDialog";
import { ReasonDialog } from "./dialogs/ReasonDialog";
import { useActing, useEditing } from "./editing";
import { Said, Tool, Trouble } from "./parts";
import { Provenance } from "./Provenance";
import { isStruck, markClass, said, type Row, type Rule } from "./view";

function Exceptions({ row }: { row: Row }) {
  const words = row.exceptions?.map(
    ({ verb, ids }) =>
      `${verb} ${ids.map((id) => (id === "all" ? "all the others" : `“${spoken(id)}”`)).join(", ") || "nothing"}`,
  );
  return words ? <i class="exceptions"> ({words.join("; ")})</i> : null;
}

/** A modifier, a ban, a case, a field or a step. */
export function ClauseRow({ rule, row }: { rule: Rule; row: Row }) {
  const { show } = useEditing();
  const acting = useActing();
  // The tools close when the rules change.
  const [openIn, setOpenIn] = useState<Row>();
  const isOpen = openIn === row;
  const item = useRef<HTMLLIElement>(null);
  const struck = isStruck(row);
  // An act may take away the button that did it.
  const hadFocus = item.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body)
      [...(item.current?.querySelectorAll("button") ?? [])].at(-1)?.focus({ preventScroll: true });
  }, [row]);

  const address = { rule: rule.name, clause: row.id };
  const editCondition = () => show(<ConditionDialog rule={rule} row={row} />);
  const isStep = rule.sort === "procedure";
  const when = said(row.condition)
    ? row.terms || (struck && said(row.amount) && !row.is_fallback)
      ? "if "
      : ""
    : "always";
  return (
    <li ref={item} class={`clause ${markClass(row)}`} style={{ "--depth": row.depth }} data-clause={row.id}>
      <div class="wording">
        {!isStep && <b class="clause-name">{capitalised(row.name)}</b>}{" "}
        <span class={row.is_older ? "older" : "told"} title={row.is_older ? "Written for an older rule" : undefined}>
          {(isStep || !onlyRepeats(said(row.description), row.name)) && <Said words={row.description} />}
        </span>
        <Cite cite={row.cite === rule.head.cite ? undefined : row.cite} />
        <div class={isStep ? "" : "when"}>
          {row.terms && !struck ? (
            <button type="button" class="condition" title="Change when it applies" onClick={editCondition}>
              {when}
              <Said words={row.condition} />
            </button>
          ) : (
            <>
              {said(row.condition) && when}
              <Said words={row.condition} />
            </>
          )}
          <Exceptions row={row} />
        </div>
      </div>
      <Amount rule={rule} row={row} acting={acting} />
      {row.is_clause && !struck && (
        <button
          type="button"
          class="more"
          aria-label={`More for ${row.name}`}
          aria-expanded={isOpen}
          onClick={() => setOpenIn(isOpen ? undefined : row)}
        >
          ⋯
        </button>
      )}
      {isOpen && !struck && (
        <div class="tools">
          {row.terms && <Tool label="Change when it applies" onClick={editCondition} />}
          {!row.is_fallback && (
            <Tool label="Add an exception" onClick={() => show(<ClauseDialog rule={rule} to={row} />)} />
          )}
          {row.own === "written" && (
            <Tool
              label="Describe it"
              onClick={() => show(<ReasonDialog address={address} name={row.name} reason={row.reason} isOwn />)}
            />
          )}
          <Tool
            label={row.own === "written" ? "Take out" : "Strike out"}
            onClick={() => acting.run({ verb: "strike", ...address })}
          />
        </div>
      )}
      <Provenance rule={rule} row={row} acting={acting} />
      <Trouble trouble={acting.trouble} onDismiss={acting.dismiss} />
    </li>
  );
}
