// What every view of the workbench is given.

import type { Refusal } from "../../engine/results";

/** Text by path. It is never changed in place, so two are compared with `===`. */
export type Files = Readonly<Record<string, string>>;

/** One step that Undo takes back. */
export interface Change {
  /** Such as "Behind a wall: −1". */
  label: string;
  /** The whole new text of each file that changes. Null removes the file. */
  files: Readonly<Record<string, string | null>>;
  /** Becomes `top` and `layer`. */
  layer?: string;
  /** The files that the change was worked out from. If they are no longer current, it is refused. */
  basis?: Files;
}

/** Somewhere in the rules. */
export interface Place {
  /** A declaration or a clause, as the engine names it. */
  name?: string;
  file?: string;
  line?: number;
  column?: number;
}

export interface Asking {
  signal?: AbortSignal;
  /** In place of the current files. */
  files?: Files;
  despiteErrors?: boolean;
}

export interface Bench {
  /** The user's own and those that were opened. Bundled games are not among them. */
  readonly files: Files;
  /** What to give a command as FILE: one of `files`, or a bundled game's. Empty while there are no rules at all. */
  readonly top: string;
  /** The file that clicks write to. It is `top`, unless that is a book which is not to be altered. */
  readonly layer: string | undefined;
  /** Takes the words that follow `adjutant`, for work that is quick. A request that is aborted rejects. */
  ask<Result>(args: string[], asking?: Asking): Promise<Result | Refusal>;
  /** Says whether it was made. */
  commit(change: Change): boolean;
  showText(place: Place): void;
  /** A sentence for the user, at the foot of the page. */
  tell(sentence: string): void;
}
