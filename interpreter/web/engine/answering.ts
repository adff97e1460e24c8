// The worker's side of RemoteService.

import { Engine, type Request, type Starter } from "./engine";
import type { Host } from "./host";
import type { WorkerReply } from "./remote";

/** Milliseconds between two reports of progress. */
const pause = 100;

/** Gives the worker's handler of messages. The first brings the engine and a setting, and each later one a request. */
export function answering<Setting>(
  starter: Starter,
  hostOf: (setting: Setting) => Host,
  send: (reply: WorkerReply) => void,
) {
  let engine: Promise<Engine> | undefined;
  let reported = 0;
  const progress = (subject: string, done: number, total: number) => {
    if (performance.now() < reported + pause) return;
    reported = performance.now();
    send({ progress: { subject, done, total } });
  };

  return async ({ data }: { data: unknown }) => {
    if (!engine) {
      const setting = data as Setting & { binary: ArrayBuffer };
      engine = Engine.start(starter, setting.binary, { progress, ...hostOf(setting) });
      return;
    }
    try {
      send((await engine).serve(data as Request));
    } catch (error) {
      send({ crash: String(error) });
    }
  };
}
