// All that a player has set. A situation never changes: each of these makes a new one.

import type { Enquiry, Entries, Layer } from "./forms";

export interface Situation {
  readonly question: string;
  readonly given: Entries;
  /** The paths of the layers that are switched off. */
  readonly off: readonly string[];
  /** Dice are in the air. Once they have fallen they are entries like any other, and this is gone. */
  readonly seed?: number;
}

export const untouched: Situation = { question: "", given: {}, off: [] };

/** An empty text takes an entry back. */
export function withEntries(situation: Situation, entries: Entries): Situation {
  const given = Object.entries({ ...situation.given, ...entries }).filter(([, text]) => text.trim());
  return { ...situation, given: Object.fromEntries(given) };
}

export function without(situation: Situation, isDropped: (key: string) => boolean): Situation {
  const given = Object.entries(situation.given).filter(([key]) => !isDropped(key));
  return { ...situation, given: Object.fromEntries(given) };
}

/** A key is the author's word, and may be `constructor`. */
export function entryOf({ given }: Situation, key: string): string | undefined {
  return Object.hasOwn(given, key) ? given[key] : undefined;
}

/** A layer cannot be on without those that it amends, and the book is always on. */
export function withLayer(situation: Situation, layers: Layer[], path: string, isOn: boolean): Situation {
  const layer = layers.find((other) => other.path === path);
  if (!layer?.amends.length || situation.off.includes(path) !== isOn) return situation;
  const off = isOn ? situation.off.filter((other) => other !== path) : [...situation.off, path];
  const above = layers.filter((other) => other.amends.includes(path)).map((other) => other.path);
  return (isOn ? layer.amends : above).reduce<Situation>((now, other) => withLayer(now, layers, other, isOn), {
    ...situation,
    off,
  });
}

export function enquiryOf({ question, given, off, seed }: Situation, layers: Layer[]): Enquiry {
  return { question, given, seed, layers: layers.map(({ path }) => path).filter((path) => !off.includes(path)) };
}

/** What to set beside the rules in play: the book with its errata or, where that is all there is, without them. */
export function bookFor(enquiry: Enquiry, layers: Layer[], hasOwnOptions: boolean) {
  const official: Layer[] = [];
  for (const layer of layers) {
    const standsOnBook = layer.amends.every((path) => official.some((lower) => lower.path === path));
    if (enquiry.layers.includes(layer.path) && standsOnBook && layer.sort !== "variant") official.push(layer);
  }
  const printed = official.filter((layer) => !layer.amends.length);
  const under = (some: Layer[]): Enquiry => ({ ...enquiry, layers: some.map(({ path }) => path), usualOptions: true });
  if (official.length < enquiry.layers.length || hasOwnOptions)
    return { ours: "Your rules", title: "The book", enquiry: under(official) };
  if (printed.length < official.length)
    return { ours: "With errata", title: "As first printed", enquiry: under(printed) };
  return undefined;
}
