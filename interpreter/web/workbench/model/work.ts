// A piece of work: some files, and which of them is in play.

import type { Files } from "./bench";

export interface Work {
  readonly files: Files;
  readonly top: string;
  readonly layer?: string;
}

export const noWork: Work = { files: {}, top: "" };

export function isSameWork(one: Work, other: Work): boolean {
  const paths = Object.keys(one.files);
  return (
    one.top === other.top &&
    one.layer === other.layer &&
    paths.length === Object.keys(other.files).length &&
    paths.every((path) => one.files[path] === other.files[path])
  );
}

/** Whether something from storage, or from a stranger, has the right shape. */
export function isWork(thing: unknown): thing is Work {
  const { files, top, layer } = Object(thing) as Record<string, unknown>;
  return (
    typeof files === "object" &&
    files !== null &&
    Object.values(files).every((text) => typeof text === "string") &&
    typeof top === "string" &&
    (layer === undefined || (layer === top && Object.hasOwn(files, top)))
  );
}

export const isRuleFile = (path: string) => /\.rules$/i.test(path);
export const ruleFilesOf = (files: Files) => Object.keys(files).filter(isRuleFile).sort();

/** "Thursday club" as `thursday-club`. */
export function slugOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\d]+/gu) ?? ["rules"];
  return words.join("-").slice(0, 80);
}
