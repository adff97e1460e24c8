// The engine lives as long as an app does, so it must give back all that each call takes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { Engine, type Starter } from "../../interpreter/web/engine/engine";
import { wasmBuild } from "../support/web/command";

const files = {
  "fire.rules": `fact range: inches 0..24
table to_hit: whole by range { | up to 6 | 4 |
  | over 12 | 6 | }
value hits = d6 >= to_hit`,
  "broken.rules": "value x = 1 +",
};

/** Each way that a call can end, with its exit status. */
const calls: [number, ...string[]][] = [
  [0, "eval", "fire.rules", "hits", "range=3", "--seed=1"],
  [0, "odds", "fire.rules", "hits", "range=20"],
  [0, "form-ruling", "--rules=fire.rules", "hits", "range", "4,5"],
  [1, "eval", "fire.rules", "to_hit", "range=10"],
  [2, "eval", "fire.rules", "hits", "range=30"],
  [2, "eval", "fire.rules", "hits +"],
  [2, "eval", "broken.rules", "x"],
  [3, "eval", "fire.rules", "hits"],
];

test("10,000 calls leave no byte behind", async () => {
  const start = createRequire(import.meta.url)(join(wasmBuild, "bin/adjutant_small.js")) as Starter;
  const binary = readFileSync(join(wasmBuild, "bin/adjutant_small.wasm"));
  const readBundled = (path: string) => ({
    identity: path,
    bytes: readFileSync(new URL(`../../${path}`, import.meta.url)),
  });
  const engine = await Engine.start(start, binary, { readBundled });
  const inUseAfter = (count: number) => {
    for (let i = 0; i < count; i++) {
      const [exit, ...args] = calls[i % calls.length];
      assert.equal(engine.serve({ args, files }).exit, exit, args.join(" "));
    }
    return engine.bytesInUse;
  };
  const settled = inUseAfter(80);
  // The allocator rounds sizes by where its free blocks lie. The least leak would be ten times this.
  const rounding = 2000;
  const grown = inUseAfter(10_000) - settled;
  assert.ok(settled > 0 && grown < rounding, `It has grown by ${grown} bytes.`);
});
