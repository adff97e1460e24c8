// The commands of service/form, and what they answer.

import type { Service } from "../engine/remote";
import type { Odds, Ruling } from "../engine/results";

/** What a player has typed or tapped, by each control's key. */
export type Entries = Readonly<Record<string, string>>;

/** The key of a blank that was agreed starts with this, and that of a handful of dice with that. */
export const agreedSign = "?";
export const thrownSign = "!";

export interface Enquiry {
  question: string;
  /** The paths of those that are on. */
  layers: string[];
  given: Entries;
  /** Throws the dice that are still wanted. */
  seed?: number;
  usualOptions?: boolean;
}

export interface Layer {
  path: string;
  /** The same in every copy of the rules, wherever it lies. */
  name: string;
  /** Changes when its text does. */
  stamp: string;
  title: string;
  sort: "ruleset" | "errata" | "variant";
  amends: string[];
  date?: string;
  description?: string;
}

export interface Described {
  name: string;
  description?: string;
  cite?: string;
}

export interface Contents {
  /** Each after all that it amends. */
  layers: Layer[];
  examples: Described[];
  options: string[];
}

export interface Question extends Described {
  role: string;
  /** The rules list it under `questions`; or else it is what they build up to; or else a step on the way. */
  rank: "leading" | "main" | "step";
  chapter: string;
}

/** Something else that a player may search for. */
export interface Topic extends Described {
  sort: "clause" | "input" | "note";
  choices?: string[];
  /** Where it comes into play. */
  question?: string;
}

export interface Index {
  questions: Question[];
  /** The one to open with. */
  first?: string;
  topics: Topic[];
  sequences: (Described & { members: string[] })[];
}

export interface Example {
  layer: string;
  question: string;
  given: Entries;
  expects: string[];
}

export interface Names {
  question: string;
  /** Each key that the rules have, with what they call it now. */
  keys: Record<string, string>;
}

export interface Control {
  key: string;
  sort: "switch" | "choice" | "stepper" | "text";
  section: "facts" | "dice" | "by_hand" | "options" | "agreed";
  group: string;
  label: string;
  description?: string;
  choices: string[];
  /** Its choices are the sequence of play. */
  is_sequence?: boolean;
  /** The row of the roster's member that is chosen. */
  profile?: { name: string; value: string }[];
  faces: string[];
  unit?: string;
  low?: string;
  high?: string;
  whole?: boolean;
  value?: string;
  usual?: string;
  thrown?: string;
  /** The values one step away. */
  less?: string;
  more?: string;
  needed: boolean;
  error?: string;
}

/** The dice that one place in the rules throws for one name. */
export interface Handful {
  key: string;
  owner: string;
  /** The roll has a control of its own. */
  is_roll: boolean;
  /** The dice as the rules write them, and the rule where they do. */
  label: string;
  rule: string;
  /** Empty if they are too many for buttons. */
  faces: string[];
  /** All that lie on the table, as an entry that keeps each in its place. */
  entry: string;
  used: number;
  spare: number;
  wanted: number;
  error?: string;
}

/** A blank that was agreed, and that an answer rests on. */
export interface Agreement {
  label: string;
  /** The name of its line among the reasons, and of its clause beneath that. */
  line?: string;
  clause?: string;
}

/** All that `eval` gives, and more. A question that cannot be asked has no controls. */
export interface FormRuling extends Ruling {
  label?: string;
  /** Of a record. Where it is a changed copy of a fact, `of` names that, and `was` marks each change. */
  record?: { of?: string; fields: { name: string; value: string; was?: string }[] };
  controls?: Control[];
  handfuls?: Handful[];
  agreed?: Agreement[];
  /** For each reason of the trace, plain words for what quotes the rules there. */
  in_words?: { name?: string; detail?: string }[];
  has_dice?: boolean;
  /** The words that ask the command the same. */
  query?: string;
  settings?: Record<string, string>;
}

/** All that `odds` gives, and the words for it. */
export interface FormOdds extends Odds {
  words: {
    /** One for each outcome. `place` is a number, or a member's place. */
    outcomes: { label: string; percent: string; place?: number }[];
    is_number: boolean;
    mean?: string;
    unresolved?: { percent: string; approx: number };
  };
  /** The dice have settled the ruling, so these are the odds that the player faced. */
  before_throw: boolean;
  /** Names whose dice are only partly thrown, and which are taken as not thrown at all. */
  leaves_out: string[];
  agreed: Agreement[];
}

export class Forms {
  constructor(
    private readonly service: Service,
    private readonly paths: string[],
  ) {}

  contents() {
    return this.#ask<Contents>("contents", [], []);
  }

  index(layers: string[], signal?: AbortSignal) {
    return this.#ask<Index>("index", switchedOn(layers), [], signal);
  }

  example(name: string) {
    return this.#ask<Example>("example", [], [name]);
  }

  names(question: string, keys: string[]) {
    return this.#ask<Names>("names", [], [question || " ", ...keys]);
  }

  ruling(enquiry: Enquiry, signal?: AbortSignal): Promise<FormRuling> {
    return this.#enquire<FormRuling>("ruling", enquiry, signal);
  }

  odds(enquiry: Enquiry, signal?: AbortSignal) {
    return this.#enquire<FormOdds>("odds", enquiry, signal);
  }

  #enquire<Result>(job: string, { question, layers, given, seed, usualOptions }: Enquiry, signal?: AbortSignal) {
    const options = switchedOn(layers);
    if (seed !== undefined) options.push(`--seed=${seed}`);
    if (usualOptions) options.push("--usual-options");
    return this.#ask<Result>(job, options, [question, ...Object.entries(given).flat()], signal);
  }

  #ask<Result>(job: string, options: string[], words: string[], signal?: AbortSignal) {
    const rules = this.paths.map((path) => `--rules=${path}`);
    return this.service.ask<Result>([`form-${job}`, ...rules, ...options, "--", ...words], signal);
  }
}

function switchedOn(layers: string[]) {
  return layers.map((path) => `--on=${path}`);
}
