// The engine's questions come as a verb, a subject and some bytes. These put each to the host.

import type { Channel, FoundFile, Host, SolverSession, Stream, Terminal } from "./host";
import { describe, foldCase } from "./unicode";

export type Answer = string | Uint8Array | undefined | void;
export type Verbs = Record<string, (subject: string, bytes: Uint8Array) => Answer>;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const textOf = (bytes: Uint8Array) => decoder.decode(bytes);
export const bytesOf = (data: string | Uint8Array) => (typeof data === "string" ? encoder.encode(data) : data);
const truth = (isTrue: boolean) => (isTrue ? "" : undefined);

function packed(file: FoundFile | undefined): Answer {
  if (!file) return undefined;
  const [head, body] = [bytesOf(`${file.identity}\0`), bytesOf(file.bytes)];
  const whole = new Uint8Array(head.length + body.length);
  whole.set(head);
  whole.set(body, head.length);
  return whole;
}

/** Things that the engine knows by number. */
class Handles<Thing extends { close(): void }> extends Map<string, Thing> {
  #last = 0;

  add(thing: Thing): string {
    this.set(String(++this.#last), thing);
    return String(this.#last);
  }

  close(handle: string) {
    this.get(handle)?.close();
    this.delete(handle);
  }
}

export function hostVerbs(host: Host): Verbs {
  const streams = new Handles<Stream>();
  const sessions = new Handles<SolverSession>();
  return {
    compose: (text) => text.normalize(),
    foldCase,
    describe: (code) => describe(Number(code)),

    read: (path, most) => packed(host.read?.(path, Number(textOf(most)))),
    readBundled: (path) => packed(host.readBundled?.(path)),
    readPart: (name) => host.readPart?.(name),
    whatIs: (path) => host.whatIs?.(path),
    namesIn: (folder) => host.namesIn?.(folder).join("\0"),
    wholePath: (folder) => host.wholePath?.(folder),
    requireWritable: (path) => host.requireWritable?.(path),
    open(path) {
      const stream = host.open?.(path);
      return stream ? streams.add(stream) : truth(!!host.open);
    },
    readMore: (handle) => streams.get(handle)?.readMore(),
    close: (handle) => streams.close(handle),

    openSolver: () => host.openSolver && sessions.add(host.openSolver()),
    runSolver(subject, commands) {
      const [handle, seconds] = subject.split(" ");
      return sessions.get(handle)?.run(commands, Number(seconds));
    },
    closeSolver: (handle) => sessions.close(handle),

    progress(subject, counts) {
      const [done, total] = textOf(counts).split(" ").map(Number);
      host.progress?.(subject, done, total);
    },
  };
}

export function terminalVerbs(terminal: Terminal): Verbs {
  return {
    print: (channel, text) => truth(terminal.print(channel as Channel, text)),
    widthOf: (channel) => terminal.widthOf(channel as Channel)?.toString(),
    hasColour: () => truth(terminal.hasColour),
    canConverse: () => truth(terminal.canConverse),
    readLine: (prompt) => terminal.readLine(prompt),
    waitForInput: (milliseconds) => truth(terminal.waitForInput(Number(milliseconds))),
    readInput: () => terminal.readInput(),
    watch: (form) => terminal.watch(form === "json"),
    write: (path, bytes) => terminal.write(path, bytes),
    writeNew: (path, bytes) => terminal.writeNew(path, bytes),
    writeInFolder: (path, bytes) => terminal.writeInFolder(path, bytes),
  };
}
