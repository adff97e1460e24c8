import { useMemo } from "preact/hooks";
import { capitalised } from "../../../page/words";
import { Marks } from "../parts";
import { cellOf, markClass, type Chart } from "../view";
import { wordsAt, type Sorting } from "./order";

const widest = 34;

/** In letters. Only some rows are drawn at a time, so the browser cannot be left to choose. */
export function useWidths(chart: Chart): number[] {
  return useMemo(() => {
    const captions = [chart.captions.join(" "), ...chart.columns.map(({ keys }) => keys.join(" "))];
    return captions.map((caption, i) => {
      let most = caption.length + 1;
      for (const row of chart.rows) {
        const { marks = [] } = i === 0 ? row : cellOf(row.cells[i - 1]);
        most = Math.max(most, wordsAt(row, i - 1).length + marks.reduce((sum, mark) => sum + mark.words.length, 0));
      }
      return Math.min(most, widest) + 3;
    });
  }, [chart]);
}

interface Props {
  chart: Chart;
  sorting?: Sorting;
  onSort?: (column: number) => void;
}

export function GridHead({ chart, sorting, onSort }: Props) {
  const heading = (words: string, column: number) =>
    onSort ? (
      <button type="button" onClick={() => onSort(column)}>
        {capitalised(words)}
      </button>
    ) : (
      words
    );
  const order = (column: number) =>
    sorting?.column === column ? (sorting.isFalling ? "descending" : "ascending") : undefined;
  return (
    <thead>
      {chart.across && (
        <tr class="across">
          {chart.captions.length > 0 && <td colSpan={chart.captions.length} />}
          <th scope="colgroup" colSpan={chart.columns.length}>
            {chart.across}
          </th>
        </tr>
      )}
      <tr aria-rowindex={onSort && 1}>
        {chart.captions.map((caption) => (
          <th scope="col" class="row-key" aria-sort={order(-1)}>
            {heading(caption, -1)}
          </th>
        ))}
        {chart.columns.map((column, i) => (
          <th scope="col" key={column.id} class={markClass(column)} aria-sort={order(i)}>
            {heading(column.keys.join(" "), i)} <Marks marks={column.marks} isBrief />
          </th>
        ))}
      </tr>
    </thead>
  );
}
