// What `sheet-survey` answers.

export interface Reading {
  id: string;
  words: string;
  /** What becomes of the cells that do not fit it. */
  remark: string;
}

/** A roster's column; or a chart's cells, or one of its keys. */
export interface Part {
  caption: string;
  name: string;
  /** The likeliest first. */
  readings: Reading[];
}

export interface Proposal {
  sort: "roster" | "table" | "change" | "add";
  name: string;
  parts: Part[];
}

/** A cell that looks like a date. */
export interface Dated {
  row: number;
  column: number;
  text: string;
  line: number;
  caption: string;
}

export interface Survey {
  status: "ok";
  /** The captions, and the first rows. */
  rows: string[][];
  row_count: number;
  dates: Dated[];
  date_count: number;
  /** The likeliest first. */
  proposals: Proposal[];
}
