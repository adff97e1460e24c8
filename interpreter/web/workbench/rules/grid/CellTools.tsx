import { capitalised } from "../../../page/words";
import { ReasonDialog } from "../dialogs/ReasonDialog";
import { useEditing, type Acting } from "../editing";
import { Tool } from "../parts";
import { cellOf, isStruck, ownMark, type Chart, type Rule } from "../view";
import type { Cursor } from "./Grid";

interface Props {
  rule: Rule;
  chart: Chart;
  cursor: Cursor;
  acting: Acting;
}

/** What can be done to the cell that was last chosen, and to its row. */
export function CellTools({ rule, chart, cursor, acting }: Props) {
  const { show } = useEditing();
  const row = chart.rows.find(({ id }) => id === cursor.row);
  if (!row) return null;
  const place = chart.columns.findIndex(({ id }) => id === cursor.column);
  const cell = place < 0 ? undefined : cellOf(row.cells[place]);
  const ofRow = { rule: rule.name, is_type: rule.is_type, row: row.id };
  const ofCell = { ...ofRow, column: cursor.column };
  const name = [...row.keys, ...(chart.columns[place]?.keys ?? [])].join(" / ");
  const noun = rule.is_type ? row.keys[0] : "this row";
  return (
    <div class="cell-tools">
      {cell && ownMark(cell) && (
        <>
          <span>{capitalised(name)}:</span>
          <Tool
            label={cell.reason ? "Reword" : "Say why"}
            about={name}
            onClick={() => show(<ReasonDialog address={ofCell} name={name} reason={cell.reason} />)}
          />
          <Tool label="Put back" about={name} onClick={() => acting.run({ verb: "restore", ...ofCell })} />
        </>
      )}
      {chart.blanks.length > 0 && (!isStruck(row) || ownMark(row)) && (
        <Tool
          label={isStruck(row) ? `Put ${noun} back` : `Strike out ${noun}`}
          onClick={() => acting.run({ verb: isStruck(row) ? "restore" : "strike", ...ofRow })}
        />
      )}
    </div>
  );
}
