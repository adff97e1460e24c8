import { useMemo, useState } from "preact/hooks";
import type { Layer } from "../engine/answers";
import type { Draft } from "../model/draft";
import { chainOf, paired, type Pairing } from "../model/layers";

export interface Against {
  choices: { key: string; title: string }[];
  key: string;
  choose(key: string): void;
  /** Missing while there is nothing to compare. */
  pairing?: Pairing;
}

/** The version that the rules in play are measured against: unless the user says otherwise, what they amend. */
export function useAgainst(draft: Draft, layers: Layer[]): Against {
  const [chosen, choose] = useState<string>();
  const { work, opened } = draft;
  const amends = chainOf(work.top, layers).at(-1)?.amends ?? [];
  const beneath = layers.filter(({ path }) => amends.includes(path));
  const others = layers.filter(({ path }) => path !== work.top && String(amends) !== path);
  const choices = [
    ...(beneath.length ? [{ key: "beneath", title: beneath.map(({ title }) => title).join(" + ") }] : []),
    { key: "opened", title: "These rules as you opened them" },
    ...others.map(({ path, title }) => ({ key: path, title })),
  ];
  const { key } = choices.find((choice) => choice.key === chosen) ?? choices[0];
  const isKnown = layers.some(({ path }) => path === work.top);
  const pairing = useMemo(() => {
    if (!isKnown || (key === "opened" && work === opened)) return undefined;
    if (key === "beneath") return { words: [work.top], files: work.files };
    return paired(key === "opened" ? opened : { files: work.files, top: key }, work);
  }, [work, key, isKnown]);
  return { choices, key, choose, pairing };
}
