// The engine's names and sentences, as a player would have them.

import type { Finding } from "../engine/results";

/** `attacker.behind_wall` as "attacker behind wall", and `-2` with a true minus sign. */
export function spoken(text: string): string {
  return text.replace(/(?<=[\p{L}\d])(_|\.(?=\p{L}))/gu, " ").replace(/(?<![\p{L}\d"%])-(?=\d)/gu, "−");
}

export function capitalised(words: string): string {
  return words.replace(/^\p{Ll}(?!\d)/u, (letter) => letter.toUpperCase());
}

export function titled(name: string): string {
  return capitalised(spoken(name));
}

export function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

export const counted = (count: number, one: string, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** For searching: without case, accents or ligatures, so that "melee" finds "Mêlée". */
export function plain(text: string): string {
  const ligatures: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", "’": "'" };
  const bare = spoken(text).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return bare.replace(/[ßæœøłđ’]/g, (letter) => ligatures[letter]);
}

/** Whether a description says no more than the name that it stands beside. */
export function onlyRepeats(description: string, name: string): boolean {
  return plain(description).replace(/[.?!]$/, "") === plain(name);
}

/** The description, if it is worth showing beside the name. */
export const besideName = (name: string, description = "") => (onlyRepeats(description, name) ? "" : description);

/** Whether a text holds each of the words that were typed. */
export function matcherFor(typed: string): (text: string) => boolean {
  const words = plain(typed).split(/\s+/);
  return (text) => {
    const searched = plain(text);
    return words.every((word) => searched.includes(word));
  };
}

/** Sentences of the engine's, parted at the backticks around names. Nobody here can type a command. */
export function forPages(text: string): string[] {
  const sentences = text.split(/(?<=[.?])\s+(?=[\p{Lu}`])/u).filter((sentence) => !/`(--\w|adjutant )/.test(sentence));
  return sentences.join(" ").split("`");
}

export function Prose({ text }: { text: string }) {
  return <>{forPages(text).map((part, i) => (i % 2 ? <b>{spoken(part)}</b> : part))}</>;
}

export function Cite({ cite }: { cite?: string }) {
  return cite ? <span class="cite">{cite}</span> : null;
}

export function Findings({ findings }: { findings: Finding[] }) {
  return (
    <>
      {findings.map(({ message, hint }) => (
        <p class="finding">
          <Prose text={message} />
          <small>{hint && <Prose text={hint} />}</small>
        </p>
      ))}
    </>
  );
}
