// What the page and the engine say to each other. form/desk.cpp writes the replies.

export interface Enquiry {
  question: string;
  /** The paths of those that are on. */
  layers: string[];
  given: Record<string, string>;
  seed?: number;
  usual_options?: boolean;
}

export interface Finding {
  code: string;
  message: string;
  hint?: string;
}

/** Any request may get this in place of its reply. */
export interface Refusal {
  status: "error";
  findings: Finding[];
}

export interface Layer {
  path: string;
  title: string;
  sort: "ruleset" | "errata" | "variant";
  amends: string[];
  date?: string;
  description?: string;
}

export interface Contents {
  /** Each after all that it amends. */
  layers: Layer[];
  examples: { name: string; description?: string }[];
  options: string[];
}

export interface Question {
  name: string;
  role: string;
  /** Another question reads it. */
  is_step: boolean;
  /** The longest chain of rules beneath it. */
  depth: number;
  has_dice: boolean;
  file: string;
  title?: string;
  description?: string;
  cite?: string;
}

export interface Example {
  layer: string;
  question: string;
  given: Record<string, string>;
  expects: string[];
}

export interface Control {
  key: string;
  sort: "switch" | "choice" | "stepper" | "text";
  section: "facts" | "dice" | "by_hand" | "options";
  group: string;
  label: string;
  description?: string;
  choices: string[];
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

export interface Reason {
  sort:
    | "working"
    | "cell"
    | "given"
    | "assumed"
    | "counted"
    | "set_aside"
    | "open"
    | "unmet"
    | "cap"
    | "dice"
    | "round"
    | "items";
  depth: number;
  main: boolean;
  name?: string;
  value?: string;
  detail?: string;
  description?: string;
  cite?: string;
  layer?: string;
  layer_cite?: string;
  was?: string;
  reason?: string;
}

/** All that `eval --json` gives, and more. A question that cannot be asked has only a Refusal's fields. */
export interface Ruling {
  status: "ok" | "unknown" | "error";
  text?: string;
  label?: string;
  needs?: string[];
  not_given?: string[];
  findings?: Finding[];
  trace?: { reasons: Reason[]; complete: boolean };
  controls?: Control[];
  has_dice?: boolean;
  /** The words that ask the command the same. */
  query?: string;
  settings?: Record<string, string>;
}

export interface Chance {
  /** From 0 to 1, for drawing. */
  share: number;
  percent: string;
  /** The exact fraction, unless it is very long. */
  chance?: string;
}

export interface Outcome extends Chance {
  text: string;
  label: string;
  /** A number, or a member's place. */
  place?: number;
}

export interface Odds {
  status: "ok";
  is_number: boolean;
  outcomes: Outcome[];
  mean?: string;
  unresolved?: Chance & { needs: string[]; not_given: string[]; never_stops: string[]; findings: Finding[] };
}

export interface Exchanges {
  questions: [{ layers: string[] }, { questions: Question[] } | Refusal];
  example: [{ example: string }, Example | Refusal];
  ruling: [Enquiry, Ruling];
  odds: [Enquiry, Odds | Refusal];
}

/** The answer under the rules in play, or under the book's. */
export interface Side {
  title: string;
  enquiry: Enquiry;
  ruling: Ruling;
  /** Missing until they are worked out, and where there are no dice. */
  odds?: Odds | Refusal;
}
