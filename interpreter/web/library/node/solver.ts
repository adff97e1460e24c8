import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { SolverParts } from "../../engine/solver";

/** Its script lies beside it. */
export function solverAt(address: string): SolverParts {
  return { start: createRequire(address)("./z3.cjs"), module: new WebAssembly.Module(readFileSync(new URL(address))) };
}
