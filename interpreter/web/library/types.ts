// All that the library promises, beside the command's JSON.

import type { Odds, Ruling } from "../engine/results";

/** A text is read as it is after `name=` in a command: `elite`, `7/2`, `12"`, `[6, 5, 2]`. */
export type Value = string | number | boolean;
export type Given = Readonly<Record<string, Value>>;

export interface Following {
  /** Ends the work, and rejects with the signal's reason. */
  signal?: AbortSignal;
  /** `total` is 0 where it is not known. */
  onProgress?: (progress: { done: number; total: number }) => void;
}

export interface Question {
  name: string;
  description?: string;
  cite?: string;
  /** The rules list it under `questions`; or else it is what they build up to; or else a step on the way. */
  rank: "leading" | "main" | "step";
  chapter: string;
}

/** One field of a form. */
export interface Input {
  /** What its entry goes under. */
  key: string;
  label: string;
  /** The unit or list that it belongs to, if any. */
  group: string;
  description?: string;
  sort: "switch" | "choice" | "stepper" | "text";
  choices: string[];
  low?: string;
  high?: string;
  unit?: string;
  /** Its default. */
  usual?: string;
  /** The answer waits for it. */
  needed: boolean;
  /** Why its entry was refused. */
  error?: string;
}

export interface Form {
  inputs: Input[];
  /** What the entries come to, for `ask` and `odds`. */
  query: string;
  given: Record<string, string>;
}

export interface Preparation {
  queries: readonly string[];
  /** The facts, fields, options, rolls and values that are given anew each time. */
  inputs: readonly string[];
  /** What is the same each time. */
  given?: Given;
}

export interface Prepared {
  /**
   * Takes a value for each input and gives an answer for each query, in the order prepared: a boolean, a member's name,
   * a whole number, or else the text of an exact number, such as `7/2`. Measures are left off.
   * It gives nothing unless all are known, and `Rules.ask` then says why.
   */
  ask(values: readonly Value[]): Value[] | undefined;
}

/** Whatever cannot run at all rejects with an AdjutantError. */
export interface Rules {
  readonly paths: readonly string[];
  readonly files?: Readonly<Record<string, string>>;
  /** What `adjutant eval --json` prints. A `seed` throws the dice that were not given. */
  ask(query: string, given?: Given, options?: Following & { seed?: number }): Promise<Ruling>;
  /** What `adjutant odds --json` prints. */
  odds(query: string, given?: Given, options?: Following & { approximate?: boolean }): Promise<Odds>;
  questions(): Promise<Question[]>;
  /** The inputs that bear on a question, given what has been entered so far. */
  form(question: string, entries?: Given): Promise<Form>;
  prepare(preparation: Preparation): Promise<Prepared>;
}
