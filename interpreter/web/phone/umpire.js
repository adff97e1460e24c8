// Puts requests to the engine, which runs in a worker so that nothing it does can freeze the page.

/** @import {Contents, Exchanges, Refusal} from "./types" */
import { byId } from "app/dom.js";

/** Work that is no longer wanted gets this many milliseconds to end, since a fresh worker is not free either. */
const grace = 120;

const script = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));
const packed = Uint8Array.from(atob(byId("engine").textContent), (byte) => byte.charCodeAt(0));
const binary = new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

export class Umpire {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue;

  constructor() {
    /** @type {Promise<Contents | Refusal>} */
    this.contents = this.#start();
    this.#queue = this.contents;
  }

  /**
   * Requests are answered in turn. One that is aborted rejects.
   * @template {keyof Exchanges} Want
   * @param {Want} want
   * @param {Exchanges[Want][0]} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<Exchanges[Want][1]>}
   */
  ask(want, request, signal) {
    const text = JSON.stringify({ want, ...request });
    const reply = this.#queue.then(async () => {
      if (!this.#worker) await this.#start();
      signal?.throwIfAborted();
      const answer = await this.#exchange({ request: text }, signal);
      signal?.throwIfAborted();
      return answer;
    });
    this.#queue = reply.catch(() => {});
    return reply;
  }

  async #start() {
    const message = { request: `{"want": "load", "pack": ${byId("pack").textContent}}`, binary: await binary };
    this.#worker = new Worker(script);
    return this.#exchange(message);
  }

  /**
   * @param {{request: string, binary?: ArrayBuffer}} message
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  #exchange(message, signal) {
    const worker = /** @type {Worker} */ (this.#worker);
    return new Promise((resolve) => {
      let timer = 0;
      const stop = (/** @type {string} */ why) => {
        worker.terminate();
        this.#worker = undefined;
        finish({
          status: "error",
          findings: [{ code: "limit", message: "This browser could not work that out.", hint: why }],
        });
      };
      const giveUp = () => (timer = window.setTimeout(stop, grace, "It was interrupted."));
      const finish = (/** @type {unknown} */ reply) => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", giveUp);
        resolve(reply);
      };
      signal?.addEventListener("abort", giveUp);
      worker.onmessage = ({ data }) => (data.crash ? stop(data.crash) : finish(data.reply));
      worker.onerror = (error) => stop(error.message);
      worker.postMessage(message);
    });
  }
}
