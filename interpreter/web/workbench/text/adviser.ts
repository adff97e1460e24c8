// The page's side of the language server: the same one that a desktop editor speaks to.

import { hoverTooltips, LSPClient, serverCompletion, serverDiagnostics, type Transport } from "@codemirror/lsp-client";
import type { Engines } from "../engine/engines";
import type { Files } from "../model/bench";
import type { ServerNews } from "./serving";
import { folder } from "./uris";

const harmless = new Set("P PRE CODE EM STRONG DEL UL OL LI BR HR TABLE THEAD TBODY TR TH TD".split(" "));

/** The server escapes what users wrote. Even so, nothing but plain layout comes through. */
function withoutMarkup(html: string): string {
  const holder = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const element of holder.content.querySelectorAll("*")) {
    if (!harmless.has(element.tagName)) element.replaceWith(element.textContent);
    for (const name of element.getAttributeNames()) element.removeAttribute(name);
  }
  return holder.innerHTML;
}

export class Adviser {
  readonly client = new LSPClient({
    rootUri: `file://${folder}`,
    timeout: 60_000,
    sanitizeHTML: withoutMarkup,
    extensions: [serverDiagnostics(), serverCompletion({ override: true }), hoverTooltips()],
  });
  #worker: Promise<Worker> | undefined;
  #files: Files = {};

  constructor(
    private readonly engines: Engines,
    private readonly tell: (sentence: string) => void,
  ) {}

  /** For what has changed outside the editor. */
  show(files: Files) {
    this.#files = files;
    void this.#worker?.then((worker) => worker.postMessage(files));
  }

  /** Starts the server, unless it is running. One that has died is not started again until the text changes. */
  wake() {
    if (this.#worker) return;
    const listeners = new Set<(message: string) => void>();
    const worker = (this.#worker = this.engines.startLanguageServer());
    const die = () => {
      if (this.#worker !== worker) return;
      this.stop();
      this.tell("Help with typing has stopped, and starts again with your next keystroke. Your text is safe.");
    };
    void worker.then((started) => {
      started.onerror = die;
      started.onmessage = ({ data }: MessageEvent<ServerNews>) =>
        typeof data === "string" ? listeners.forEach((listener) => listener(data)) : die();
    });
    const transport: Transport = {
      send: (message) => void worker.then((started) => started.postMessage(message)),
      subscribe: (listener) => void listeners.add(listener),
      unsubscribe: (listener) => void listeners.delete(listener),
    };
    this.show(this.#files);
    this.client.connect(transport);
  }

  stop() {
    void this.#worker?.then((worker) => worker.terminate());
    this.#worker = undefined;
    this.client.disconnect();
  }
}
