// The outcomes of both sides, lined up for a chart.

import type { FormOdds } from "../forms";
import type { Wording } from "./verdict";

export interface Series {
  title: string;
  odds: FormOdds;
}

export interface Chance {
  approx: number;
  percent: string;
  chance?: string;
}

export interface Row {
  label: string;
  /** Missing for the throws that have no answer. */
  text?: string;
  place: number;
  /** One for each series. */
  chances: (Chance | undefined)[];
}

export function rowsOf(series: Series[], worded: Wording): Row[] {
  const rows = new Map<string, Row>();
  series.forEach(({ odds }, side) =>
    odds.outcomes.forEach((outcome, i) => {
      const { text } = outcome;
      const { label, percent, place = 0 } = odds.words.outcomes[i];
      const row = rows.get(text) ?? { label: worded(label), text, place, chances: series.map(() => undefined) };
      row.chances[side] = { ...outcome, percent };
      rows.set(text, row);
    }),
  );
  return [...rows.values()].sort((a, b) => a.place - b.place);
}

export function tallest({ chances }: Row): number {
  return Math.max(...chances.map((chance) => chance?.approx ?? 0));
}

/** The likeliest, in their order. */
export function likeliestRows(rows: Row[], count: number): Row[] {
  const kept = new Set([...rows].sort((a, b) => tallest(b) - tallest(a)).slice(0, count));
  return rows.filter((row) => kept.has(row));
}
