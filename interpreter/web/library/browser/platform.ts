import type * as Platform from "#platform";
import { answering } from "../../engine/answering";

export const disk: typeof Platform.disk = {};

export const bytesAt: typeof Platform.bytesAt = async (address) => {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`Adjutant's engine is not at ${address}: status ${response.status}.`);
  return response.arrayBuffer();
};

export const startWorker: typeof Platform.startWorker = (script, setting) => {
  const worker = new Worker(script);
  worker.postMessage(setting);
  return worker;
};

export const answer: typeof Platform.answer = (starter, hostOf) => {
  onmessage = answering(starter, hostOf, (reply) => postMessage(reply));
};
