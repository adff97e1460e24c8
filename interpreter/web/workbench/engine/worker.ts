// The script of every worker. Its first message brings the engine, and says what it is for.

import startWhole from "#whole-engine";
import z3 from "#z3";
import { answering } from "../../engine/answering";
import type { Starter } from "../../engine/engine";
import { solverOf } from "../../engine/solver";
import { servingLanguage } from "../text/serving";

interface Setting {
  engine: WebAssembly.Module;
  isLanguageServer?: boolean;
  solver?: WebAssembly.Module;
}

const hostOf = ({ solver }: Setting) => (solver ? { openSolver: solverOf(() => ({ start: z3, module: solver })) } : {});

onmessage = (first: MessageEvent<Setting>) => {
  // It comes compiled, so its script has no use for the bytes.
  const instantiateWasm = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => {
    const instance = new WebAssembly.Instance(first.data.engine, imports);
    receive(instance);
    return instance.exports;
  };
  const start: Starter = (settings) => startWhole({ ...settings, instantiateWasm });
  if (first.data.isLanguageServer) onmessage = servingLanguage(start, (news) => postMessage(news));
  else void (onmessage = answering(start, hostOf, (reply) => postMessage(reply)))(first);
};
