// Puts requests to an engine in a worker, so that nothing it does can freeze the page.

import type { Reply, Request } from "./engine";
import { breakdown, type Refusal } from "./results";

export interface Service {
  /** Takes the words that follow `adjutant`. A request that is aborted rejects. */
  ask<Result>(args: string[], signal?: AbortSignal): Promise<Result | Refusal>;
}

export interface Progress {
  subject: string;
  done: number;
  /** Zero if it is not known. */
  total: number;
}

export interface Following {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** What a worker sends back for each request: any amount of progress, and then one of the others. */
export type WorkerReply = { progress: Progress } | Reply | { crash: string };

export type EngineWorker = Pick<Worker, "terminate"> & {
  onmessage: ((event: MessageEvent<WorkerReply>) => void) | null;
  onerror: ((event: ErrorEvent) => void) | null;
  postMessage(request: Request): void;
};

export class RemoteService implements Service {
  #worker: EngineWorker | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /**
   * `start` makes a worker that has its files. It is called again after one is ended or dies. Work that is no longer
   * wanted gets `grace` milliseconds to end, since a fresh worker is not free either.
   */
  constructor(
    private readonly start: () => Promise<EngineWorker>,
    private readonly grace = 120,
  ) {}

  ask<Result>(args: string[], signal?: AbortSignal): Promise<Result | Refusal> {
    return this.serve({ args }, { signal });
  }

  async serve<Result>(request: Request, following?: Following): Promise<Result | Refusal> {
    return (await this.reply(request, following)).result as Result | Refusal;
  }

  /** Requests are answered in turn. */
  reply(request: Request, following: Following = {}): Promise<Reply> {
    const { signal } = following;
    if (signal?.aborted) return Promise.reject(signal.reason);
    const reply = this.#queue.then(async () => {
      signal?.throwIfAborted();
      this.#worker ??= await this.start();
      signal?.throwIfAborted();
      const answer = await this.#exchange(this.#worker, request, following);
      signal?.throwIfAborted();
      return answer;
    });
    this.#queue = reply.catch(() => {});
    if (!signal) return reply;
    // One that is aborted need not wait for those ahead of it.
    return new Promise((resolve, reject) => {
      const abort = () => reject(signal.reason);
      signal.addEventListener("abort", abort);
      void reply.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    });
  }

  #exchange(worker: EngineWorker, request: Request, { signal, onProgress }: Following): Promise<Reply> {
    return new Promise((resolve) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const finish = (reply: Reply) => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", giveUp);
        resolve(reply);
      };
      const stop = (why: string) => {
        worker.terminate();
        this.#worker = undefined;
        finish({ exit: 2, result: breakdown(why) });
      };
      const giveUp = () => (timer = setTimeout(stop, this.grace, "It was interrupted."));
      signal?.addEventListener("abort", giveUp);
      worker.onmessage = ({ data }) => {
        if ("progress" in data) onProgress?.(data.progress);
        else if ("crash" in data) stop(data.crash);
        else finish(data);
      };
      worker.onerror = (error) => stop(error.message);
      worker.postMessage(request);
    });
  }
}
