// The WebAssembly engine, on the thread that calls it.

import { FileError, type Host, type Terminal } from "./host";
import { bytesOf, hostVerbs, terminalVerbs, textOf, type Answer, type Verbs } from "./verbs";

interface Instance {
  HEAPU8: Uint8Array;
  _serve(): void;
  /** Only the whole engine has it. */
  _run(): number;
  _lsp(): void;
  /** Only the small one has it. */
  _ask_prepared(): number;
  _bytes_in_use(): number;
}

/** The script that Emscripten writes beside a module. */
export type Starter = (settings: object) => Promise<Instance>;

/** One line of `adjutant serve`. */
export interface Request {
  args: string[];
  files?: Record<string, string>;
  despite_errors?: boolean;
}

export interface Reply<Result = unknown> {
  exit: number;
  result: Result;
}

export class Engine {
  #instance!: Instance;
  #verbs: Verbs;
  /** The answer that the engine has been told the size of, and will take next. */
  #pending: Uint8Array = new Uint8Array();

  private constructor(private readonly always: Verbs) {
    this.#verbs = always;
  }

  static async start(starter: Starter, wasmBinary: ArrayBuffer | Uint8Array, host: Host): Promise<Engine> {
    const engine = new Engine(hostVerbs(host));
    engine.#instance = await starter({
      wasmBinary,
      hostAsk: (...spans: number[]) => engine.#answer(spans),
      hostTake: (place: number) => engine.#instance.HEAPU8.set(engine.#pending, place),
    });
    return engine;
  }

  /** If it throws, the engine has run out of stack or memory, and is not to be used again. */
  serve<Result>(request: Request): Reply<Result> {
    let reply = "";
    this.#verbs = { ...this.always, request: () => JSON.stringify(request), reply: (text) => void (reply = text) };
    this.#instance._serve();
    return JSON.parse(reply) as Reply<Result>;
  }

  /** Runs a command line, and gives its exit status. */
  run(args: string[], terminal: Terminal): number {
    const request = () => args.map((word) => `${word}\0`).join("");
    this.#verbs = { ...this.always, ...terminalVerbs(terminal), request };
    return this.#instance._run();
  }

  /** Hands the language server some messages. All that it has to say is sent before this returns. */
  tell(messages: string[], send: (message: string) => void) {
    const unread = messages.values();
    this.#verbs = { ...this.always, request: () => unread.next().value, reply: (text) => void send(text) };
    this.#instance._lsp();
  }

  /** Says whether the prepared question has put its answers into `memory`. */
  askPrepared(): boolean {
    return this.#instance._ask_prepared() !== 0;
  }

  /** It is replaced whenever it grows. */
  get memory(): ArrayBufferLike {
    return this.#instance.HEAPU8.buffer;
  }

  get bytesInUse(): number {
    return this.#instance._bytes_in_use();
  }

  #answer(spans: number[]): number {
    const [verb, subject, bytes] = [0, 2, 4].map((i) =>
      this.#instance.HEAPU8.subarray(spans[i], spans[i] + spans[i + 1]),
    );
    let answer: Answer;
    try {
      answer = this.#verbs[textOf(verb)]?.(textOf(subject), bytes);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      this.#pending = bytesOf(`${error.message}\0${error.hint}`);
      return -2 - this.#pending.length;
    }
    if (answer === undefined) return -1;
    this.#pending = bytesOf(answer);
    return this.#pending.length;
  }
}
