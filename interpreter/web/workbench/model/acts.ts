// Acts, as interpreter/service/amending/act.hpp has them. The service writes the text; this only keeps it.

import { refusal, type Refusal } from "../../engine/results";
import { capitalised } from "../../page/words";
import type { Bench, Files } from "./bench";

export interface Term {
  text?: string;
  new_fact?: string;
  subject?: string;
  test?: string;
  value?: string;
}

export interface Address {
  rule?: string;
  is_type?: boolean;
  clause?: string;
  row?: string;
  column?: string;
}

export interface Act extends Address {
  verb:
    | "set"
    | "paste"
    | "condition"
    | "strike"
    | "restore"
    | "reason"
    | "add-clause"
    | "add-row"
    | "add-fact"
    | "example"
    | "import"
    | "start";
  value?: string;
  words?: string;
  terms?: Term[];
  is_any?: boolean;
  prevails?: boolean;
  rows?: string[];
  columns?: string[];
  cells?: string[];
  sort?: string;
  query?: string;
  settings?: Record<string, string>;
  file?: string;
  choices?: { name: string; reading: string }[];
}

export interface Amended {
  status: "ok";
  layer: string;
  label: string;
  files: Files;
}

export function rulesOf({ top }: Bench): string[] {
  return top ? ["--rules", top] : [];
}

export function ownRulesOf(bench: Bench): string[] {
  return [...rulesOf(bench), ...(bench.layer === undefined ? [] : ["--own"])];
}

/** What an act would write, with `added` among the files. */
export function tryAct(bench: Bench, act: Act, added: Files = {}, signal?: AbortSignal): Promise<Amended | Refusal> {
  const files = { ...bench.files, ...added };
  return bench.ask<Amended>(["rules-edit", ...ownRulesOf(bench), JSON.stringify(act)], { files, signal });
}

/** Says whether anything changed, or else why it could not. */
export async function perform(bench: Bench, act: Act, added: Files = {}): Promise<boolean | Refusal> {
  const amended = await tryAct(bench, act, added);
  if (amended.status === "error") return amended;
  if (!Object.keys(amended.files).length) return false;
  const label = capitalised(amended.label);
  const isMade = bench.commit({
    label,
    files: { ...added, ...amended.files },
    layer: amended.layer === bench.layer ? undefined : amended.layer,
    basis: bench.files,
  });
  // What these change may be out of sight.
  if (isMade && ["paste", "import", "add-row", "add-fact"].includes(act.verb)) bench.tell(`${label}.`);
  return isMade || refusal("usage", "The rules changed meanwhile, so this was not done.", "Try again.");
}

export function refusalIn(outcome: boolean | Refusal): Refusal | undefined {
  return typeof outcome === "boolean" ? undefined : outcome;
}

export async function startLayer(bench: Bench, title: string): Promise<Refusal | undefined> {
  return refusalIn(await perform(bench, { verb: "start", words: title }));
}

export async function keepExample(
  bench: Bench,
  example: { name: string; query: string; settings: Record<string, string>; expect: string },
): Promise<Refusal | undefined> {
  const { name, query, settings, expect } = example;
  return refusalIn(await perform(bench, { verb: "example", words: name, query, settings, value: expect }));
}
