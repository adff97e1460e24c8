// Standard input, output and error.

import fs from "node:fs";
import type { Channel } from "../engine/host";
import { readSome } from "../engine/node/disk";
import { whenReady } from "../engine/node/waiting";
import { bytesOf, textOf } from "../engine/verbs";

/** What only the main thread can find out. A width is missing unless a person sees the channel. */
export interface Looks {
  widths: Partial<Record<Channel, number>>;
  hasColour: boolean;
  canConverse: boolean;
}

const descriptors = { out: 1, error: 2 };
const clearLine = "\r\x1b[K";

export class Screen {
  /** Some of the answer could not be written, and not because its reader had gone. */
  isFull = false;
  #isOpen = { out: true, error: true };
  #started = performance.now();
  #shown = 0;

  print(channel: Channel, text: string | Uint8Array): boolean {
    if (this.#shown) this.#write("error", clearLine);
    this.#shown = 0;
    return this.#write(channel, text);
  }

  /** After a second, and then five times in each. */
  progress(activity: string, done: number, total: number) {
    const now = performance.now();
    if (now < this.#started + 1000 || now < this.#shown + 200) return;
    this.#shown = now;
    const seconds = Math.floor((now - this.#started) / 1000);
    this.#write("error", `${clearLine}${activity}…${total ? ` ${done} of ${total},` : ""} ${seconds} s`);
  }

  startClock() {
    this.#started = performance.now();
  }

  /** A terminal gives a line at a time. */
  readLine(prompt: string): string | undefined {
    this.print("out", prompt);
    const line = textOf(readSome(0));
    if (!line) this.print("out", "\n");
    return line ? line.replace(/\r?\n$/, "") : undefined;
  }

  #write(channel: Channel, text: string | Uint8Array): boolean {
    try {
      for (let rest = bytesOf(text); rest.length && this.#isOpen[channel];)
        rest = rest.subarray(whenReady(() => fs.writeSync(descriptors[channel], rest)));
    } catch (error) {
      this.#isOpen[channel] = false;
      this.isFull ||= channel === "out" && (error as NodeJS.ErrnoException).code !== "EPIPE";
    }
    return this.#isOpen[channel];
  }
}
