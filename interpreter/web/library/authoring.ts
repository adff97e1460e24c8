// What needs the whole engine. It is a module apart, so that an app which only asks does not carry that, nor the solver.

import type { Check, Diff, Movers } from "../engine/results";
import { optionsOf, queueOn, settingsOf } from "./calling";
import type { Following, Given, Rules } from "./types";

export type { Check, ClauseChange, Diff, Movers, Replay } from "../engine/results";

const author = queueOn(
  new URL("./whole-worker.js", import.meta.url),
  new URL("../whole.wasm", import.meta.url),
  new URL("../z3.wasm", import.meta.url),
);

export interface Proving extends Following {
  /** Works so many times as hard before it leaves anything undecided. */
  budget?: number;
}

export interface Comparing extends Following {
  /** The file of the older version. Without it, that is what the rules amend. */
  against?: string;
  /** Narrows the comparison to such situations. */
  given?: Given;
}

const wordsOf = (rules: Rules, { against, given = {} }: Comparing = {}) =>
  [optionsOf({ with: rules.paths.slice(1) }), "--", against ?? [], rules.paths[0], settingsOf(given)].flat();

/** What `adjutant check --json` prints. */
export function check(rules: Rules, options: Proving = {}): Promise<Check> {
  return author(rules, ["check", ...optionsOf({ budget: options.budget }), ...wordsOf(rules)], options);
}

/** What `adjutant diff --json` prints. */
export function diff(rules: Rules, options: Comparing & Proving = {}): Promise<Diff> {
  return author(rules, ["diff", ...optionsOf({ budget: options.budget }), ...wordsOf(rules, options)], options);
}

/** What `adjutant diff --ask QUERY --json` prints. Each of `vary` is as after `--vary`: `cover`, or `men=4..8`. */
export function movers(
  rules: Rules,
  query: string,
  options: Comparing & { vary?: readonly string[]; top?: number; byChange?: boolean } = {},
): Promise<Movers> {
  const { vary, top, byChange } = options;
  const asking = optionsOf({ ask: query, vary, top, "by-change": byChange });
  return author(rules, ["diff", ...asking, ...wordsOf(rules, options)], options);
}

/** The page that `adjutant sheet` writes, with `--clean` and `--brief` if they are set. */
export async function sheet(
  rules: Rules,
  options: Following & { clean?: boolean; brief?: boolean } = {},
): Promise<string> {
  const args = ["sheet", ...optionsOf({ clean: options.clean, brief: options.brief }), ...wordsOf(rules)];
  return (await author<{ html: string }>(rules, args, options)).html;
}
