// The script of every worker. Its first message brings the engine, and says what it is for.

import start from "#whole-engine";
import z3 from "#z3";
import { answering } from "../../engine/answering";
import { solverOf } from "../../engine/solver";
import { servingLanguage } from "../text/serving";

interface Setting {
  isLanguageServer?: boolean;
  solver?: WebAssembly.Module;
}

const hostOf = ({ solver }: Setting) => (solver ? { openSolver: solverOf(() => ({ start: z3, module: solver })) } : {});

onmessage = (first: MessageEvent<Setting>) => {
  const handle = first.data.isLanguageServer
    ? servingLanguage(start, (message) => postMessage(message))
    : answering(start, hostOf, (reply) => postMessage(reply));
  onmessage = handle;
  void handle(first);
};
