// What the commands answer under `--json`. docs/commands.md describes each field.

export interface Finding {
  code: string;
  severity?: "error" | "warning" | "note" | "accepted";
  message: string;
  hint?: string;
  name?: string;
  file?: string;
  line?: number;
  column?: number;
  label?: string;
  other_places?: { file: string; line: number; column: number; message: string }[];
  /** What to ask, and in what situation, to see the problem. */
  query?: string;
  witness?: Record<string, string>;
}

/** Any request may get this in place of its result. */
export interface Refusal {
  status: "error";
  findings: Finding[];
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

export interface Ruling {
  status: "ok" | "unknown" | "error";
  text?: string;
  value?: unknown;
  value_is_rounded?: boolean;
  seed?: string;
  needs?: string[];
  not_given?: string[];
  assumed?: Record<string, string>;
  findings?: Finding[];
  /** Its form may change between releases. */
  trace?: { reasons: Reason[]; complete: boolean };
}

export interface Outcome {
  text: string;
  /** A fraction, unless the odds are approximate. */
  chance: string;
  approx: number;
}

export interface Odds {
  status: "ok" | "unknown" | "error";
  outcomes: Outcome[];
  mean?: string;
  approximate?: boolean;
  /** The chance of no answer. The four lists say why. */
  unresolved?: string;
  needs?: string[];
  not_given?: string[];
  never_stops?: string[];
  findings?: Finding[];
  assumed?: Record<string, string>;
  ruled_out?: { assumption: string; chance?: string }[];
}

export interface Check {
  findings: Finding[];
}

/** One version's answer in a situation where two differ. */
export interface Replay {
  query: string;
  given: Record<string, string>;
  status?: Ruling["status"];
  text?: string;
  outcomes?: Outcome[];
}

export interface ClauseChange {
  id: string;
  change: "added" | "removed" | "changed" | "reworded" | "renamed";
  old?: { text: string };
  new?: { text: string };
  old_id?: string;
  cells?: { keys: string[]; old?: string; new?: string }[];
  amendments: { layer?: string; was?: string; reason?: string }[];
}

export interface Diff {
  clauses: ClauseChange[];
  rulings: {
    name: string;
    verdict: "same" | "differs" | "undecided";
    only_when?: Record<string, string>;
    old?: Replay;
    new?: Replay;
    causes?: string[];
    odds?: { query: string; given: Record<string, string>; outcomes: { text: string; old: string; new: string }[] };
  }[];
  examples: Finding[];
}

export interface Movers {
  clauses: ClauseChange[];
  cases_compared: number;
  cases_moved: number;
  /** `needs` and `not_given` say what they wait for. */
  cases_unanswered: number;
  needs?: string[];
  not_given?: string[];
  /** The values that only one version has, and the number of cases that it refuses. */
  left_out?: Record<"old" | "new", { only: Record<string, string[]>; refused: number; findings: Finding[] }>;
  /** The biggest movers first. */
  comparisons: {
    given: Record<string, string>;
    shift?: string;
    old: Odds;
    new: Odds;
    /** What each change does alone. */
    changes?: { id: string; shift?: string; needs?: string[] }[];
  }[];
}

export function refusal(code: string, message: string, hint?: string): Refusal {
  return { status: "error", findings: [{ code, severity: "error", message, hint }] };
}

export function isRefusal(answer: object): answer is Refusal {
  return "status" in answer && answer.status === "error";
}

/** For an engine that has died or been ended. */
export function breakdown(why: string): Refusal {
  return refusal("limit", "That could not be worked out on this device.", why);
}
