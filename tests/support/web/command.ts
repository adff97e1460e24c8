// Runs the real command, in a scratch folder.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Odds, Ruling } from "../../../interpreter/web/engine/results";

/** The folder of the WebAssembly build. */
export const wasmBuild = resolve(process.env.ADJUTANT_WASM ?? "build/release/wasm");
export const program = resolve(process.env.ADJUTANT ?? "build/release/bin/adjutant");
/** Its name has spaces, as users' folders do. */
export const scratch = mkdtempSync(join(tmpdir(), "adjutant web "));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** What the native command answers. */
export function adjutant<Result = Ruling & Partial<Odds>>(...words: string[]): Result {
  const { stdout } = spawnSync(program, ["--json", ...words], { cwd: scratch, encoding: "utf8", maxBuffer: 1e8 });
  return JSON.parse(stdout) as Result;
}

/** Each bundled file that no other amends, so that all of them are reached. */
export function bundledTops(): string[] {
  const { games } = adjutant<{ games: { files: { file: string; amends: string[] }[] }[] }>("list");
  return games.flatMap(({ files }) => {
    const amended = files.flatMap(({ file, amends }) => amends.map((path) => join(dirname(file), path)));
    return files.filter(({ file }) => !amended.includes(file)).map(({ file }) => file);
  });
}

/** By path in the scratch folder. */
export function write(files: Record<string, string | Uint8Array>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, path)), { recursive: true });
    writeFileSync(join(scratch, path), text);
  }
}

let pagesMade = 0;

/** Takes what follows `app`, and gives the page's path. */
export function makePage(...words: string[]): string {
  const path = join(scratch, `page-${++pagesMade}.html`);
  assert.equal(adjutant("app", ...words, "-o", path).findings, undefined);
  return path;
}
