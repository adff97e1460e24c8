// Z3, from npm's z3-solver. Only its plain C functions are called: its own interface starts threads, which a page
// without special headers cannot have.

import type { SolverSession } from "./host";

interface Z3 {
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  _malloc(size: number): number;
  _free(address: number): void;
  _Z3_mk_config(): number;
  _Z3_del_config(config: number): void;
  _Z3_mk_context_rc(config: number): number;
  _Z3_del_context(context: number): void;
  _set_noop_error_handler(context: number): void;
  _Z3_eval_smtlib2_string(context: number, commands: number): number;
  _Z3_get_error_code(context: number): number;
}

export interface SolverParts {
  /** The script z3-built.js. */
  start: (settings: object) => Promise<unknown>;
  module: WebAssembly.Module;
}

/** The first questions are slow while the browser still compiles the solver. */
const fewestSeconds = 2;

/**
 * Z3's own time limit needs a thread. But it makes most of its calls by way of these imports, so they look at the
 * clock now and then, and throw once it `isLate`.
 */
function watchClock(imports: WebAssembly.ModuleImports, isLate: () => boolean) {
  const callsBetweenLooks = 10_000;
  let calls = 0;
  for (const name of ["invoke_ii", "invoke_iii", "invoke_vi", "invoke_vii"]) {
    const invoke = imports[name] as (callee: number, a: number, b?: number) => unknown;
    imports[name] = (callee: number, a: number, b?: number) => {
      calls = (calls + 1) % callsBetweenLooks;
      if (calls === 0 && isLate()) throw new Error("The solver is out of time.");
      return invoke(callee, a, b);
    };
  }
}

/** It reserves the 2 GB that its module demands, but only what is used takes up room. */
function startZ3({ start, module }: SolverParts, isLate: () => boolean): Z3 {
  const z3 = {
    printErr: () => {},
    // Given an instance at once, the script is ready when it returns, and so a proof can start it in mid-stride.
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: object, module: object) => unknown) {
      watchClock(imports.env, isLate);
      return receive(new WebAssembly.Instance(module, imports), module);
    },
  };
  void start(z3).catch(() => {});
  return z3 as unknown as Z3;
}

/** Gives a host's `openSolver`. `load` is called only when a proof first needs the solver. */
export function solverOf(load: () => SolverParts): () => SolverSession {
  let parts: SolverParts | undefined;
  let running: Z3 | undefined;
  let deadline = Infinity;
  return () => {
    const z3 = (running ??= startZ3((parts ??= load()), () => performance.now() > deadline));
    const config = z3._Z3_mk_config();
    const context = z3._Z3_mk_context_rc(config);
    z3._Z3_del_config(config);
    z3._set_noop_error_handler(context);

    const run = (commands: Uint8Array) => {
      const text = z3._malloc(commands.length + 1) >>> 0;
      z3.HEAPU8.set(commands, text);
      z3.HEAPU8[text + commands.length] = 0;
      const reply = z3.UTF8ToString(z3._Z3_eval_smtlib2_string(context, text));
      z3._free(text);
      return z3._Z3_get_error_code(context) === 0 ? reply : "";
    };
    return {
      run(commands, seconds) {
        deadline = performance.now() + 1000 * Math.max(seconds, fewestSeconds);
        try {
          return z3 === running ? run(commands) : "";
        } catch {
          // It has run out of time, memory or stack. The question is undecided, and the next gets a new solver.
          running = undefined;
          return "";
        } finally {
          deadline = Infinity;
        }
      },
      close: () => void (z3 === running && z3._Z3_del_context(context)),
    };
  };
}
