// The worker's side of the language server, over files in memory. It gives errors, but does not run `check`.

import { Engine, type Starter } from "../../engine/engine";
import type { Host } from "../../engine/host";
import type { Files } from "../model/bench";
import { folder } from "./uris";

export type ServerNews = string | { crash: string };

const filesChanged = { jsonrpc: "2.0", method: "workspace/didChangeWatchedFiles", params: { changes: [] } };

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

/** Gives the worker's handler. `starter` has the engine. Each message is the protocol's, or else all of the files. */
export function servingLanguage(starter: Starter, send: (news: ServerNews) => void) {
  const files = new Map<string, string>();
  const engine = Engine.start(starter, new Uint8Array(), hostOf(files));
  const queue: string[] = [];
  const tell = () =>
    engine.then((started) => started.tell(queue.splice(0), send)).catch((error) => send({ crash: String(error) }));

  return ({ data }: { data: string | Files }) => {
    if (typeof data !== "string") {
      files.clear();
      for (const [path, text] of Object.entries(data)) files.set(`${folder}/${path.normalize()}`, text);
    }
    // Messages that come together are dealt with together, so that the errors are found once for them all.
    if (queue.push(typeof data === "string" ? data : JSON.stringify(filesChanged)) === 1) setTimeout(tell);
  };
}
