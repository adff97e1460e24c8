// Standard input for a command that must not block on it. Only the main thread can wait for it with a time limit, so
// that reads it, and passes it on.

import { MessageChannel, parentPort, receiveMessageOnPort, type MessagePort } from "node:worker_threads";

interface Feed {
  port: MessagePort;
  /** How many pieces have been posted. */
  posted: Int32Array;
}

/** On the main thread. An empty piece is the end. */
export function feedInput({ port, posted }: Feed) {
  const post = (piece: Uint8Array) => {
    port.postMessage(piece);
    Atomics.add(posted, 0, 1);
    Atomics.notify(posted, 0);
  };
  const end = () => post(new Uint8Array());
  process.stdin.on("data", post).on("end", end).on("error", end);
  port.on("close", () => process.stdin.destroy()).start();
}

export class Input {
  #port: MessagePort;
  #posted = new Int32Array(new SharedArrayBuffer(4));
  #taken = 0;

  constructor() {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    parentPort?.postMessage({ port: port2, posted: this.#posted } satisfies Feed, [port2]);
  }

  /** Says whether a piece has come. */
  wait(milliseconds: number): boolean {
    Atomics.wait(this.#posted, 0, this.#taken, milliseconds < 0 ? Infinity : milliseconds);
    return Atomics.load(this.#posted, 0) !== this.#taken;
  }

  read(): Uint8Array {
    while (!this.wait(-1));
    this.#taken += 1;
    return receiveMessageOnPort(this.#port)?.message as Uint8Array;
  }
}
