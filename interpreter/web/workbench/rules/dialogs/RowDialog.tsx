import { useState } from "preact/hooks";
import { capitalised } from "../../../page/words";
import { Field } from "../../widgets/Field";
import { useEditing } from "../editing";
import { isStruck, type Chart, type Rule } from "../view";
import { ActDialog } from "./ActDialog";

/** A new row of a chart, or a new member of a roster. */
export function RowDialog({ rule, chart, title }: { rule: Rule; chart: Chart; title: string }) {
  const { types } = useEditing().view;
  const rows = chart.rows.filter((row) => !isStruck(row));
  const [cells, setCells] = useState(chart.blanks.map(() => ""));
  const [above, setAbove] = useState(rows.at(-1)?.id ?? "");
  const hasNames = chart.blanks.some(({ is_key, type }) => is_key && type && type !== "yes/no" && types[type].choices);
  return (
    <ActDialog
      title={title}
      verb="Add it"
      act={{ verb: "add-row", rule: rule.name, is_type: rule.is_type, cells, row: above }}
    >
      <div class="form-columns">
        {chart.blanks.map(({ caption, type, is_key, may_be_empty }, i) => {
          const of = type ? types[type] : undefined;
          return (
            <Field
              caption={capitalised(caption)}
              hint={is_key && of?.is_number ? "Such as 4, 1-3 or 5+" : of?.items ? "With commas between" : of?.hint}
              choices={is_key ? undefined : of?.choices}
              suggestions={of?.choices ?? of?.items}
              isOptional={may_be_empty}
              value={cells[i]}
              onChange={(value) => setCells(cells.with(i, value))}
            />
          );
        })}
      </div>
      {hasNames && <small>A name that the rules do not have yet is added to them.</small>}
      {!rule.is_type && (
        <Field
          caption="Under the row"
          choices={rows.map(({ id, keys }) => ({ value: id, words: keys.join(" / ") }))}
          value={above}
          onChange={setAbove}
        />
      )}
    </ActDialog>
  );
}
