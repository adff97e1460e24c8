import start from "#z3";
import type { SolverParts } from "../../engine/solver";

/** The proof that needs it is under way and cannot yield, so the worker waits for it. */
export function solverAt(address: string): SolverParts {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`The solver is not at ${address}: status ${request.status}.`);
  return { start, module: new WebAssembly.Module(request.response as ArrayBuffer) };
}
