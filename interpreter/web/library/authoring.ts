// What needs the whole engine. It is a module apart, so that an app which only asks does not carry that, nor the solver.

import type { Check, Diff } from "../engine/results";
import { layersOf, queueOn, settingsOf } from "./calling";
import type { Following, Given, Rules } from "./types";

export type { Check, Diff } from "../engine/results";

const author = queueOn(
  new URL("./whole-worker.js", import.meta.url),
  new URL("../whole.wasm", import.meta.url),
  new URL("../z3.wasm", import.meta.url),
);

/** What `adjutant check --json` prints. */
export function check(rules: Rules, options?: Following): Promise<Check> {
  return author(rules, ["check", ...layersOf(rules), "--", rules.paths[0]], options);
}

/**
 * What `adjutant diff --json` prints. The older version is the file `against`, or else what the rules amend.
 * `given` narrows the comparison to such situations.
 */
export function diff(rules: Rules, options: Following & { against?: string; given?: Given } = {}): Promise<Diff> {
  const { against = [], given = {} } = options;
  return author(rules, ["diff", ...layersOf(rules), "--", against, rules.paths[0], settingsOf(given)].flat(), options);
}

/** The page that `adjutant sheet` writes, with `--clean` and `--brief` if they are set. */
export async function sheet(
  rules: Rules,
  options: Following & { clean?: boolean; brief?: boolean } = {},
): Promise<string> {
  const switches = (["clean", "brief"] as const).flatMap((name) => (options[name] ? `--${name}` : []));
  const args = ["sheet", ...switches, ...layersOf(rules), "--", rules.paths[0]];
  return (await author<{ html: string }>(rules, args, options)).html;
}
