import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ConditionDialog } from "./dialogs/ConditionDialog";
import { useEditing, type Acting } from "./editing";
import { Said } from "./parts";
import { ValueEditor } from "./ValueEditor";
import { isStruck, ownMark, said, type Choice, type Row, type Rule, type View } from "./view";

const widestChip = 16;

export function choicesFor(rule: Rule, view: View): Choice[] | undefined {
  const choices = rule.type ? view.types[rule.type].choices : undefined;
  const words = { action: ["Allowed", "Forbidden"], option: ["on", "off"] }[rule.sort];
  return words && rule.type === "yes/no" ? choices?.map(({ value }, i) => ({ value, words: words[i] })) : choices;
}

/** What a clause or a rule of one line comes to. A click types over it. */
export function Amount({ rule, row, acting }: { rule: Rule; row: Row; acting: Acting }) {
  const { view, show } = useEditing();
  const [isEditing, setEditing] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const wantsFocus = useRef(false);
  useLayoutEffect(() => {
    if (wantsFocus.current) button.current?.focus({ preventScroll: true });
    wantsFocus.current = false;
  }, [isEditing]);

  const size = said(row.amount).length > widestChip ? "long" : "short";
  if (row.typed === undefined || isStruck(row) || (rule.sort === "fact" && !row.typed)) {
    return said(row.amount) ? (
      <span class={`worth ${size}`}>
        <Said words={row.amount} />
      </span>
    ) : null;
  }
  const choices = choicesFor(rule, view);
  if (isEditing) {
    return (
      <span class={`worth ${size}`}>
        <ValueEditor
          label={row.name}
          typed={row.typed}
          choices={choices}
          hint={rule.type && view.types[rule.type].hint}
          onDone={(value, how) => {
            wantsFocus.current = how !== "away";
            setEditing(false);
            if (value) void acting.run({ verb: "set", rule: rule.name, clause: row.id, value });
          }}
        />
      </span>
    );
  }
  const sent = acting.pending?.verb === "set" ? acting.pending.value : undefined;
  const words = choices?.find(({ value }) => value === sent)?.words ?? sent ?? (row.amount || "not set");
  return (
    <span class={`worth ${size}`}>
      <button
        type="button"
        ref={button}
        class={`value ${ownMark(row) ? "yours" : ""} ${row.amount ? "" : "unset"}`}
        aria-label={`${row.name}: ${said(words)}`}
        aria-busy={sent !== undefined}
        onClick={() =>
          row.terms && !row.is_clause ? show(<ConditionDialog rule={rule} row={row} />) : setEditing(true)
        }
      >
        <Said words={words} />
      </button>
    </span>
  );
}
