// From the library's arguments to the words of a command, and from its reply to a result.

import { bytesAt, startWorker } from "#platform";
import type { Reply } from "../engine/engine";
import { RemoteService } from "../engine/remote";
import type { Refusal } from "../engine/results";
import { AdjutantError } from "./error";
import type { Following, Given, Rules, Value } from "./types";

export type Source = Pick<Rules, "paths" | "files">;

export const textOfValue = (value: Value) => (typeof value === "boolean" ? (value ? "yes" : "no") : String(value));
export const settingsOf = (given: Given) =>
  Object.entries(given).map(([name, value]) => `${name}=${textOfValue(value)}`);

/** A list repeats its option, a truth is a switch, and what is undefined is left out. */
export function optionsOf(options: Record<string, Value | readonly string[] | undefined>): string[] {
  return Object.entries(options).flatMap(([name, values]) =>
    [values ?? []]
      .flat()
      .flatMap((value) => (value === false ? [] : value === true ? `--${name}` : `--${name}=${value}`)),
  );
}

export function resultOf<Result>({ exit, result }: Reply): Result {
  const couldNotRun = 2;
  if (exit === couldNotRun) throw new AdjutantError((result as Refusal).findings);
  return result as Result;
}

/** Gives a way to run commands in turn, in a worker that starts with the first. All rules share it. */
export function queueOn(script: URL, engine: URL, solver?: URL) {
  const [onDisk, inMemory] = [true, false].map(
    (readsDisk) =>
      new RemoteService(async () =>
        startWorker(script, { binary: await bytesAt(engine), solver: solver?.href, readsDisk }),
      ),
  );
  return async <Result>({ files }: Source, args: string[], following?: Following) =>
    resultOf<Result>(await (files ? inMemory : onDisk).reply({ args, files }, following));
}
