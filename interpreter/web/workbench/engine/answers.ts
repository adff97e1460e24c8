// What the commands of service/bench answer, and the fields of others that the workbench reads.

import type { Finding } from "../../engine/results";

export type Words = { words: string; tone?: "strong" | "faint" | "emphasis" | "good" | "bad" | "warning" | "blank" }[];

export interface Mark {
  sort: "added" | "changed" | "removed";
  words: Words;
}

export interface Paragraph {
  sort: "paragraph";
  head: Words;
  body: Words;
  marks: Mark[];
  is_aside: boolean;
}

export interface Cell {
  text: Words;
  marks: Mark[];
  is_figure?: boolean;
  /** A chance; in a heat map, a shade from -1 to 1. */
  share?: number;
}

export interface Grid {
  sort: "grid";
  style: "columns" | "chart" | "sides" | "heat" | "clauses";
  has_captions: boolean;
  /** So many columns at the left name the rows. */
  keys: number;
  across: Words;
  rows: { cells: Cell[]; marks: Mark[]; notes: Paragraph[] }[];
}

export interface Section {
  sort: "section";
  is_chapter: boolean;
  is_folded: boolean;
  title: Words;
  summary: Words;
  marks: Mark[];
  content: Page;
}

export type Page = (Paragraph | Grid | Section | { sort: "quotation"; head: Words; lines: Words[] })[];

export interface Layer {
  path: string;
  title: string;
  sort: "ruleset" | "errata" | "variant";
  description: string;
  amends: string[];
  /** Its own, and then its parts and charts. */
  files: string[];
  /** Changes when any of those does. */
  stamp: string;
}

export interface Layers {
  layers: Layer[];
}

export interface Catalogue {
  games: { name: string; files: { file: string; sort: Layer["sort"]; title: string; description?: string }[] }[];
}

/** A question in a situation, as `eval` takes them. */
export interface Trial {
  query: string;
  given: Record<string, string>;
}

export interface MovedRuling extends Trial {
  name: string;
  title: Words;
  /** Players ask for it. The rest lead up to these. */
  leads: boolean;
  brief: Words;
  card: Page;
}

export interface Digest {
  /** "2 corrections and 1 addition". Empty if no rule has changed. */
  tally: string;
  rulings: MovedRuling[];
  /** How many rulings the changes reach, and how many of those were not decided. */
  reached: number;
  undecided: number;
  /** Of those that were not shown to differ. */
  verdicts: Page;
  examples: Finding[];
}

export interface Question {
  name: string;
  leads: boolean;
  needs: string[];
  axes: { name: string; is_roster: boolean }[];
}

export interface Questions {
  questions: Question[];
}
