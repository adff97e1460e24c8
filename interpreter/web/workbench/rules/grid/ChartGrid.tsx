import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { RowDialog } from "../dialogs/RowDialog";
import { useActing, useEditing } from "../editing";
import { Trouble } from "../parts";
import { isRowChanged, type Chart, type Rule } from "../view";
import { CellTools } from "./CellTools";
import { Grid, type Cursor } from "./Grid";
import { filtered, sorted, type Sorting } from "./order";

/** A shorter roster is taken in at a glance. */
const leastToFilter = 12;

/** A chart or a roster, with what can be done to it. */
export function ChartGrid({ rule, chart, sought }: { rule: Rule; chart: Chart; sought: string }) {
  const { show } = useEditing();
  const acting = useActing();
  const [cursor, setCursor] = useState<Cursor>();
  const [sorting, setSorting] = useState<Sorting>();
  const [filter, setFilter] = useState("");
  const [onlyChanged, setOnlyChanged] = useState(false);
  const isRoster = rule.sort === "roster";
  const hasFilter = isRoster && chart.rows.length >= leastToFilter;
  const changed = useMemo(() => chart.rows.filter(isRowChanged).length, [chart]);
  useEffect(() => setFilter(hasFilter && filtered(chart.rows, sought, false).length ? sought : ""), [sought]);

  const inOrder = useMemo(() => sorted(chart.rows, sorting), [chart, sorting]);
  const rows = useMemo(() => filtered(inOrder, filter, onlyChanged && changed > 0), [inOrder, filter, onlyChanged]);
  const whole = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (hasFilter) whole.current?.querySelector(".frame")?.scrollTo({ top: 0 });
  }, [sorting, filter, onlyChanged]);
  const adding = isRoster ? `Add a ${rule.head.name.toLowerCase()}`.replace(/ a (?=[aeio])/, " an ") : "Add a row";
  const onSort = (column: number) => {
    const isSame = sorting?.column === column;
    setSorting(isSame && sorting.isFalling ? undefined : { column, isFalling: isSame });
  };
  return (
    <div class={isRoster ? "charted roster" : "charted"} ref={whole}>
      {hasFilter && (
        <div class="filters">
          <input
            type="search"
            aria-label={`Filter ${rule.head.name}`}
            placeholder="Filter"
            value={filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
          {changed > 0 && (
            <label class="ticked">
              <input type="checkbox" checked={onlyChanged} onChange={() => setOnlyChanged(!onlyChanged)} />
              Only the {changed} changed
            </label>
          )}
          <span role="status">
            {rows.length === chart.rows.length ? `${rows.length} rows` : `${rows.length} of ${chart.rows.length} rows`}
          </span>
        </div>
      )}
      <Grid
        rule={rule}
        chart={chart}
        rows={rows}
        cursor={cursor}
        onCursor={setCursor}
        acting={acting}
        sorting={sorting}
        onSort={isRoster ? onSort : undefined}
      />
      <Trouble trouble={acting.trouble} onDismiss={acting.dismiss} />
      <div class="under-chart">
        {chart.blanks.length > 0 && (
          <button
            type="button"
            class="add"
            onClick={() => show(<RowDialog rule={rule} chart={chart} title={adding} />)}
          >
            {adding}
          </button>
        )}
        {cursor && <CellTools rule={rule} chart={chart} cursor={cursor} acting={acting} />}
      </div>
    </div>
  );
}
