import type * as Platform from "#platform";
import { readFile } from "node:fs/promises";
import { parentPort, Worker } from "node:worker_threads";
import { answering } from "../../engine/answering";
import type { EngineWorker, WorkerReply } from "../../engine/remote";

export { disk } from "../../engine/node/disk";

export const bytesAt: typeof Platform.bytesAt = (address) => readFile(address);

export const startWorker: typeof Platform.startWorker = (script, setting) => {
  const thread = new Worker(script, { execArgv: [], resourceLimits: { stackSizeMb: 64 } });
  // The thread keeps the program alive only while it has work.
  const worker: EngineWorker = {
    onmessage: null,
    onerror: null,
    terminate: () => void thread.terminate(),
    postMessage(message) {
      thread.ref();
      thread.postMessage(message);
    },
  };
  thread.on("message", (data: WorkerReply) => {
    if (!("progress" in data)) thread.unref();
    worker.onmessage?.({ data } as MessageEvent);
  });
  thread.on("error", ({ message }) => worker.onerror?.({ message } as ErrorEvent));
  thread.postMessage(setting);
  thread.unref();
  return worker;
};

export const answer: typeof Platform.answer = (starter, hostOf) => {
  const handle = answering(starter, hostOf, (reply) => parentPort?.postMessage(reply));
  parentPort?.on("message", (data) => handle({ data }));
};
