import type { Grid } from "../engine/answers";
import { Scroller } from "./Scroller";
import { Line, markClass, Marks, textOf, Words } from "./Words";

export function Table({ grid }: { grid: Grid }) {
  const isChart = grid.style !== "columns" && grid.style !== "clauses";
  const rows = grid.rows.map(({ cells, marks, notes }, row) => (
    <tr class={markClass(marks)}>
      {cells.map((cell, column) => {
        const isCaption = grid.has_captions && row === 0;
        const Tag = textOf(cell.text) && (isCaption || (isChart && column < grid.keys)) ? "th" : "td";
        const bearsMarks = column === (grid.style === "clauses" ? 1 : 0);
        return (
          <Tag class={`${cell.is_figure ? "figure" : ""} ${markClass(cell.marks)}`}>
            <span class="said">
              <Words of={cell.text} />
            </span>
            <Marks of={bearsMarks ? [...cell.marks, ...marks] : cell.marks} />
            {bearsMarks && notes.map((note) => <Line of={note} />)}
          </Tag>
        );
      })}
    </tr>
  ));
  const captions = grid.has_captions ? 1 : 0;
  return (
    <Scroller>
      <table class={`grid-${grid.style}`}>
        {grid.across.length > 0 && <caption>Across: {textOf(grid.across)}</caption>}
        <thead>{rows.slice(0, captions)}</thead>
        <tbody>{rows.slice(captions)}</tbody>
      </table>
    </Scroller>
  );
}
