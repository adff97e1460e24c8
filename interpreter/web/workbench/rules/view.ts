// What `rules-view` answers. All the words are the sheet's own.

export type Words = string | { words: string; tone?: string }[];

/** What one layer did. */
export interface Mark {
  sort: "added" | "changed" | "removed";
  letter: string;
  /** "was −2" */
  words: string;
  is_own: boolean;
}

export interface Marked {
  marks?: Mark[];
}

/** A rule's heading, or one of its clauses, fields, members or steps. */
export interface Row extends Marked {
  /** Empty for the heading. */
  id: string;
  name: string;
  amount: Words;
  condition: Words;
  description: Words;
  cite?: string;
  depth: number;
  is_older?: boolean;
  is_fallback?: boolean;
  is_clause?: boolean;
  exceptions?: { verb: string; ids: string[] }[];
  notes?: Words[];
  /** Its amount, if that can be typed over. */
  typed?: string;
  /** The parts of its condition, or of the test that it is. A comparison comes apart. */
  terms?: { text: string; words: string; subject?: string; test?: string; value?: string }[];
  is_any?: boolean;
  /** The user's layer declares it, or amends it. */
  own?: "written" | "amended";
  reason?: string;
}

export interface Cell extends Marked {
  text: Words;
  typed: string;
  reason?: string;
}

export interface Line extends Marked {
  id: string;
  keys: string[];
}

export interface ChartRow extends Line {
  /** A string is both its words and what was typed. */
  cells: (Cell | string)[];
}

export interface Chart {
  captions: string[];
  across: string;
  /** One that was removed has no type. */
  columns: (Line & { type?: string })[];
  rows: ChartRow[];
  /** What a new row needs. */
  blanks: { caption: string; type?: string; is_key: boolean; may_be_empty: boolean }[];
}

/** Something that a condition can test. */
export interface Subject {
  id: string;
  words: string;
  group: string;
  type: string;
  description?: string;
}

export interface Rule {
  id: string;
  name: string;
  is_type: boolean;
  /** The word that declares it. */
  sort: string;
  file: string;
  line: number;
  parameters: string;
  /** Clauses can be added to it. */
  is_open: boolean;
  head: Row;
  rows: Row[];
  type?: string;
  subjects?: Subject[];
  chart?: Chart;
}

export interface Choice {
  value: string;
  words: string;
}

export interface ValueType {
  hint: string;
  is_number: boolean;
  choices?: Choice[];
  /** What a list may hold. */
  items?: Choice[];
  tests: { id: string; words: string }[];
}

export interface Chapter {
  title: string;
  rules: Rule[];
}

export interface View {
  status: "ok";
  chapters: Chapter[];
  layers: { letter: string; title: string; is_own: boolean }[];
  subjects: Subject[];
  types: Record<string, ValueType>;
}

export function said(words: Words): string {
  return typeof words === "string" ? words : words.map((run) => run.words).join("");
}

export function cellOf(cell: Cell | string): Cell {
  return typeof cell === "string" ? { text: cell, typed: cell } : cell;
}

export function ownMark({ marks }: Marked): Mark | undefined {
  return marks?.find((mark) => mark.is_own);
}

export function isStruck({ marks }: Marked): boolean {
  return marks?.at(-1)?.sort === "removed";
}

/** For styling: "yours", "struck". */
export function markClass(marked: Marked): string {
  return [ownMark(marked) && "yours", isStruck(marked) && "struck"].filter(Boolean).join(" ");
}

export function isRowChanged(row: ChartRow): boolean {
  return Boolean(ownMark(row)) || row.cells.some((cell) => typeof cell !== "string" && ownMark(cell));
}

/** By the user. */
export function isChanged({ head, rows, chart }: Rule): boolean {
  return [head, ...rows, ...(chart?.columns ?? [])].some(ownMark) || Boolean(chart?.rows.some(isRowChanged));
}

/** All that a search looks through. */
export function textOf({ head, rows, chart }: Rule): string {
  const parts = [head, ...rows].flatMap((row) => [row.name, row.description, row.condition, row.cite ?? ""]);
  const lines = chart ? [...chart.rows, ...chart.columns].flatMap((line) => line.keys) : [];
  return [...parts.map(said), ...lines].join(" ");
}
