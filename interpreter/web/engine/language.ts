// The language server over files in memory, for a page's worker. It gives errors, but does not run `check`.

import { Engine, type Starter } from "./engine";
import type { Host } from "./host";

const folder = "/work";
const bundled = "file:///bundled/";

export const uriOf = (path: string) => `file://${folder}/${path.split("/").map(encodeURIComponent).join("/")}`;
/** Of one of the page's files, or of a bundled one. */
export const pathOf = (uri: string) => decodeURIComponent(uri.replace(/^file:\/\/\/\w+\//, ""));
export const isBundled = (uri: string) => uri.startsWith(bundled);

function hostOf(files: Map<string, string>): Host {
  const namesIn = (path: string) => {
    const inside = [...files.keys()].filter((other) => other.startsWith(`${path}/`));
    return [...new Set(inside.map((other) => other.slice(path.length + 1).split("/")[0]))];
  };
  return {
    read(path) {
      const bytes = files.get(path);
      return bytes === undefined ? undefined : { identity: path, bytes };
    },
    whatIs: (path) => (files.has(path) ? "file" : namesIn(path).length ? "folder" : "nothing"),
    namesIn,
  };
}

export class LanguageServer {
  #queue: string[] = [];

  private constructor(
    private readonly engine: Engine,
    private readonly files: Map<string, string>,
    private readonly send: (message: string) => void,
  ) {}

  static async start(starter: Starter, wasmBinary: ArrayBuffer | Uint8Array, send: (message: string) => void) {
    const files = new Map<string, string>();
    return new LanguageServer(await Engine.start(starter, wasmBinary, hostOf(files)), files, send);
  }

  /** All of them, by relative path. The documents that are open lie over these. */
  setFiles(files: Record<string, string>) {
    this.files.clear();
    for (const [path, text] of Object.entries(files)) this.files.set(`${folder}/${path.normalize()}`, text);
    this.receive(
      JSON.stringify({ jsonrpc: "2.0", method: "workspace/didChangeWatchedFiles", params: { changes: [] } }),
    );
  }

  /** Messages that come together are dealt with together, so that the errors are found once for them all. */
  receive(message: string) {
    if (this.#queue.push(message) === 1) setTimeout(() => this.engine.tell(this.#queue.splice(0), this.send));
  }
}
