// A page's worker with the whole engine. Its files are those of each request, and the bundled games.

import start from "#whole-engine";
import z3 from "#z3";
import { gunzipSync } from "fflate";
import { answering } from "./answering";
import { fromBase64 } from "./carried";
import type { Host } from "./host";
import { solverOf } from "./solver";

declare const FileReaderSync: new () => { readAsText(blob: Blob): string };

/** `solver` holds the text that the page carries. It is unpacked only when a proof needs it. */
function hostOf({ solver }: { solver?: Blob }): Host {
  if (!solver) return {};
  const unpacked = () => gunzipSync(fromBase64(new FileReaderSync().readAsText(solver))) as Uint8Array<ArrayBuffer>;
  return { openSolver: solverOf(() => ({ start: z3, module: new WebAssembly.Module(unpacked()) })) };
}

onmessage = answering(start, hostOf, (reply) => postMessage(reply));
