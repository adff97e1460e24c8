// One tab stop, within which the arrow keys move and typing changes a cell, as in a spreadsheet.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useEditing, type Acting } from "../editing";
import { Marks, Said } from "../parts";
import { ValueEditor, type Leaving } from "../ValueEditor";
import { cellOf, isStruck, markClass, type Chart, type ChartRow, type Rule } from "../view";
import { GridHead, useWidths } from "./GridHead";
import type { Sorting } from "./order";
import { rowHeight, useWindow } from "./window";

/** By ids. The column of the row's own keys is "". */
export interface Cursor {
  row: string;
  column: string;
}

interface Props {
  rule: Rule;
  chart: Chart;
  /** Those that are shown, in their order. */
  rows: ChartRow[];
  cursor?: Cursor;
  onCursor: (cursor: Cursor) => void;
  acting: Acting;
  sorting?: Sorting;
  onSort?: (column: number) => void;
}

const far = Number.MAX_SAFE_INTEGER;
const steps: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -far],
  End: [0, far],
};

export function Grid({ rule, chart, rows, cursor, onCursor, acting, sorting, onSort }: Props) {
  const { types } = useEditing().view;
  const [typing, setTyping] = useState<{ opening?: string }>();
  const frame = useRef<HTMLDivElement>(null);
  const wantsFocus = useRef(false);
  const widths = useWidths(chart);
  const columns = [...(chart.captions.length ? [""] : []), ...chart.columns.map(({ id }) => id)];
  const found = rows.findIndex(({ id }) => id === cursor?.row);
  const at = { row: Math.max(0, found), column: Math.max(0, columns.indexOf(cursor?.column ?? "")) };
  const { isWindowed, drawn, onScroll } = useWindow(rows.length, at.row, rule.is_type ? chart.rows.length : 0);
  const address = { rule: rule.name, is_type: rule.is_type };
  const canChange = (row: ChartRow, column: string) =>
    !isStruck(row) && chart.columns.some(({ id, type }) => id === column && type);

  function move(down: number, right: number) {
    const within = (place: number, count: number) => Math.max(0, Math.min(count - 1, place));
    wantsFocus.current = true;
    onCursor({
      row: rows[within(at.row + down, rows.length)].id,
      column: columns[within(at.column + right, columns.length)],
    });
  }

  // An amendment may split the row that was being changed, which is then drawn afresh.
  const hadFocus = frame.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    const isLost = hadFocus && document.activeElement === document.body;
    if (!typing && (wantsFocus.current || isLost)) frame.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus();
    wantsFocus.current = false;
  });

  useEffect(() => {
    function onPaste(event: ClipboardEvent) {
      const value = event.clipboardData?.getData("text/plain");
      if (!value || !rows.length || !frame.current?.querySelector("tbody")?.contains(document.activeElement)) return;
      if (typing && !/[\t\n]/.test(value.trim())) return;
      event.preventDefault();
      move(0, 0);
      setTyping(undefined);
      void acting.run({
        verb: "paste",
        ...address,
        value,
        rows: rows.slice(at.row).flatMap((row) => (isStruck(row) ? [] : row.id)),
        columns: columns.slice(at.column).filter((id) => (id ? canChange(rows[at.row], id) : rule.is_type)),
      });
    }
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  });

  function onKeyDown(event: KeyboardEvent) {
    const { key, ctrlKey, metaKey, altKey } = event;
    const isTyped = key.length === 1 && key !== " " && !ctrlKey && !metaKey && !altKey;
    if (Object.hasOwn(steps, key)) {
      const [down, right] = steps[key];
      if (ctrlKey && Math.abs(right) === far) move(right, 0);
      else move(down, right);
    } else if ((isTyped || ["Enter", "F2", " "].includes(key)) && canChange(rows[at.row], columns[at.column])) {
      move(0, 0);
      setTyping({ opening: isTyped ? key : undefined });
    } else {
      return;
    }
    event.preventDefault();
  }

  function onDone(place: Cursor, value: string | undefined, how: Leaving) {
    setTyping(undefined);
    if (how !== "away") move(0, how === "next" ? 1 : how === "back" ? -1 : 0);
    if (value) void acting.run({ verb: "set", ...address, ...place, value });
  }

  function handling(row: ChartRow, place: number, column: string) {
    const isAt = place === at.row && column === columns[at.column];
    return {
      tabIndex: isAt ? 0 : -1,
      onClick: () => {
        if (isAt && typing) return;
        onCursor({ row: row.id, column });
        setTyping(canChange(row, column) ? {} : undefined);
      },
    };
  }

  function cellAt(row: ChartRow, place: number, i: number) {
    const { id, keys, type } = chart.columns[i];
    const cell = cellOf(row.cells[i]);
    const sent = acting.pending?.row === row.id && acting.pending.column === id ? acting.pending.value : undefined;
    const isTyping = typing && type && row.id === cursor?.row && id === cursor.column;
    return (
      <td
        key={id}
        class={`${markClass(cell)} ${canChange(row, id) ? "editable" : ""}`}
        aria-busy={sent === undefined ? undefined : true}
        {...handling(row, place, id)}
      >
        <Said words={sent ?? cell.text} /> <Marks marks={cell.marks} isBrief />
        {isTyping && (
          <ValueEditor
            label={[...row.keys, ...keys].join(", ")}
            typed={cell.typed}
            opening={typing.opening}
            choices={types[type].choices}
            takesTab
            onDone={(value, how) => onDone({ row: row.id, column: id }, value, how)}
          />
        )}
      </td>
    );
  }

  const gap = (count: number, key: string) =>
    count > 0 && <tr key={key} class="gap" aria-hidden="true" style={{ height: `${count * rowHeight}px` }} />;
  return (
    <div
      class={isWindowed ? "frame windowed" : "frame"}
      ref={frame}
      onScroll={onScroll}
      style={{ "--row": `${rowHeight}px` }}
    >
      <table
        role="grid"
        aria-label={rule.head.name}
        aria-rowcount={onSort && rows.length + 1}
        style={isWindowed ? { width: `${widths.reduce((a, b) => a + b)}ch` } : undefined}
      >
        {isWindowed && (
          <colgroup>
            {widths.map((width) => (
              <col style={{ width: `${width}ch` }} />
            ))}
          </colgroup>
        )}
        <GridHead chart={chart} sorting={sorting} onSort={onSort} />
        <tbody onKeyDown={onKeyDown}>
          {drawn.flatMap((place, i) => {
            const row = rows[place];
            return [
              gap(place - (drawn[i - 1] ?? -1) - 1, `before ${i && place}`),
              <tr key={`row ${row.id}`} class={markClass(row)} aria-rowindex={onSort && place + 2}>
                {row.keys.map((key, k) => (
                  <th scope="row" {...(k === 0 ? handling(row, place, "") : {})}>
                    {key} {k === 0 && <Marks marks={row.marks} isBrief />}
                  </th>
                ))}
                {chart.columns.map((_, column) => cellAt(row, place, column))}
              </tr>,
            ];
          })}
          {gap(rows.length - 1 - (drawn.at(-1) ?? -1), "after")}
        </tbody>
      </table>
    </div>
  );
}
