// The library's main module: rulings, odds and forms, from the small engine.

import type { Control, FormRuling, Index } from "../umpire/forms";
import { optionsOf, queueOn, settingsOf, textOfValue, type Source } from "./calling";
import { AdjutantError } from "./error";
import { prepare } from "./prepared";
import type { Input, Rules } from "./types";

export type { Finding, Odds, Outcome, Reason, Ruling } from "../engine/results";
export type * from "./types";
export { AdjutantError };

// Bundlers know these for files that must be copied.
const script = new URL("./small-worker.js", import.meta.url);
const engine = new URL("../small.wasm", import.meta.url);

/** Two workers, so that rulings never wait for heavy odds. */
const [umpire, reckoner] = [queueOn(script, engine), queueOn(script, engine)];

function inputOf(control: Control): Input {
  const { key, label, group, description, sort, choices, low, high, unit, usual, needed, error } = control;
  return { key, label, group, description, sort, choices, low, high, unit, usual, needed, error };
}

/**
 * Takes a rule file and then any layers beside it. `files` gives their texts, by path, and then nothing is read from
 * disk. It rejects if the rules do not compile.
 */
export async function load(
  paths: string | readonly string[],
  files?: Readonly<Record<string, string>>,
): Promise<Rules> {
  const source: Source = { paths: [paths].flat(), files: files && { ...files } };
  if (!source.paths.length) throw new TypeError("`load` needs the path of a rule file.");
  const rules = optionsOf({ rules: source.paths });
  const [file, ...layers] = source.paths;
  await umpire(source, ["form-contents", ...rules]);

  return {
    ...source,
    ask(query, given = {}, { seed, ...following } = {}) {
      const options = optionsOf({ with: layers, seed });
      return umpire(source, ["eval", ...options, "--", file, query, ...settingsOf(given)], following);
    },
    odds(query, given = {}, { approximate, ...following } = {}) {
      const options = optionsOf({ with: layers, approx: approximate });
      return reckoner(source, ["odds", ...options, "--", file, query, ...settingsOf(given)], following);
    },
    async questions() {
      const { questions } = await umpire<Index>(source, ["form-index", ...rules]);
      return questions.map(({ name, description, cite, rank, chapter }) => ({
        name,
        description,
        cite,
        rank,
        chapter,
      }));
    },
    async form(question, entries = {}) {
      const words = Object.entries(entries).flatMap(([key, value]) => [key, textOfValue(value)]);
      const form = await umpire<Required<FormRuling>>(source, ["form-ruling", ...rules, "--", question, ...words]);
      const inputs = form.controls.filter(({ section }) => section !== "agreed").map(inputOf);
      return { inputs, query: form.query, given: form.settings };
    },
    prepare: (preparation) => prepare(engine, source, preparation),
  };
}
