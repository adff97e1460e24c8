// Which rows of a roster are shown, and in what order.

import { plain } from "../../../page/words";
import { cellOf, isRowChanged, said, type ChartRow } from "../view";

export interface Sorting {
  /** −1 for the names. */
  column: number;
  isFalling: boolean;
}

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const searched = new WeakMap<ChartRow, string>();

export function wordsAt(row: ChartRow, column: number): string {
  return column < 0 ? row.keys.join(" ") : said(cellOf(row.cells[column]).text);
}

const fractions: Record<string, number> = { "¼": 1 / 4, "⅓": 1 / 3, "½": 1 / 2, "⅔": 2 / 3, "¾": 3 / 4 };

/** Of the number that the words start with, if they do. */
function sizeOf(words: string): number | undefined {
  const [, sign, whole, fraction] = /^([−+×-]?)(\d*\.?\d*)([¼⅓½⅔¾]?)/.exec(words) ?? [];
  if (!whole && !fraction) return undefined;
  return (Number(whole) + (fractions[fraction] ?? 0)) * (sign === "−" || sign === "-" ? -1 : 1);
}

export function sorted(rows: ChartRow[], sorting?: Sorting): ChartRow[] {
  if (!sorting) return rows;
  const keyed = rows.map((row) => {
    const words = wordsAt(row, sorting.column);
    return { row, words, size: (sorting.column < 0 ? undefined : sizeOf(words)) ?? Number.MAX_VALUE };
  });
  keyed.sort((a, b) => (a.size - b.size || collator.compare(a.words, b.words)) * (sorting.isFalling ? -1 : 1));
  return keyed.map(({ row }) => row);
}

export function filtered(rows: ChartRow[], typed: string, onlyChanged: boolean): ChartRow[] {
  const wanted = plain(typed).split(/\s+/).filter(Boolean);
  const textOf = (row: ChartRow) => {
    const text = searched.get(row) ?? plain([...row.keys, ...row.cells.map((_, i) => wordsAt(row, i))].join(" "));
    searched.set(row, text);
    return text;
  };
  return rows.filter(
    (row) => (!onlyChanged || isRowChanged(row)) && wanted.every((word) => textOf(row).includes(word)),
  );
}
