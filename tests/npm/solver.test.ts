import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { solverOf } from "../../interpreter/web/engine/solver";
import { wasmBuild } from "../support/web/command";

const openSolver = solverOf(() => ({
  start: createRequire(import.meta.url)(join(wasmBuild, "package/z3.cjs")),
  module: new WebAssembly.Module(readFileSync(join(wasmBuild, "package/z3.wasm"))),
}));

function ask(truth: string, seconds: number): string {
  const numbers = [..."xyz"].map((name) => `(declare-const ${name} Int)(assert (> ${name} 0))`).join("");
  const commands = `(push 1)${numbers}(declare-const goal Bool)(assert (=> goal ${truth}))(check-sat-assuming (goal))`;
  return openSolver().run(new TextEncoder().encode(commands), seconds);
}

test("the solver gives up a question that has no end, and answers the next", () => {
  assert.equal(ask("(= (+ (* x x x) (* y y y)) (* z z z))", 0), "");
  assert.equal(ask("(< (+ x y z) 3)", 60), "unsat\n");
});
