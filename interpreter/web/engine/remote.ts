// Puts requests to an engine in a worker, so that nothing it does can freeze the page.

import type { Request } from "./engine";
import { refusal, type Refusal } from "./results";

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
export type WorkerReply = { progress: Progress } | { result: unknown } | { crash: string };

export class RemoteService implements Service {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /**
   * `start` makes a worker that has its files. It is called again after one is ended or dies. Work that is no longer
   * wanted gets `grace` milliseconds to end, since a fresh worker is not free either.
   */
  constructor(
    private readonly start: () => Promise<Worker>,
    private readonly grace = 120,
  ) {}

  ask<Result>(args: string[], signal?: AbortSignal): Promise<Result | Refusal> {
    return this.serve({ args }, { signal });
  }

  /** Requests are answered in turn. */
  serve<Result>(request: Request, following: Following = {}): Promise<Result | Refusal> {
    const { signal } = following;
    const reply = this.#queue.then(async () => {
      signal?.throwIfAborted();
      this.#worker ??= await this.start();
      signal?.throwIfAborted();
      const result = await this.#exchange(this.#worker, request, following);
      signal?.throwIfAborted();
      return result as Result | Refusal;
    });
    this.#queue = reply.catch(() => {});
    return reply;
  }

  #exchange(worker: Worker, request: Request, { signal, onProgress }: Following): Promise<unknown> {
    return new Promise((resolve) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const finish = (result: unknown) => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", giveUp);
        resolve(result);
      };
      const stop = (why: string) => {
        worker.terminate();
        this.#worker = undefined;
        finish(refusal("limit", "This browser could not work that out.", why));
      };
      const giveUp = () => (timer = setTimeout(stop, this.grace, "It was interrupted."));
      signal?.addEventListener("abort", giveUp);
      worker.onmessage = ({ data }: MessageEvent<WorkerReply>) => {
        if ("progress" in data) onProgress?.(data.progress);
        else if ("crash" in data) stop(data.crash);
        else finish(data.result);
      };
      worker.onerror = (error) => stop(error.message);
      worker.postMessage(request);
    });
  }
}
