// The worker's side of the language server.

import type { Starter } from "../../engine/engine";
import { LanguageServer } from "../../engine/language";
import type { Files } from "../model/bench";

export type ServerNews = string | { crash: string };

/** Gives the worker's handler. `starter` has the engine. After the first message, each is the files or a request. */
export function servingLanguage(starter: Starter, send: (news: ServerNews) => void) {
  let server: Promise<LanguageServer> | undefined;
  return async ({ data }: { data: unknown }) => {
    try {
      if (!server) server = LanguageServer.start(starter, new Uint8Array(), send);
      else if (typeof data === "string") (await server).receive(data);
      else (await server).setFiles(data as Files);
    } catch (error) {
      send({ crash: String(error) });
    }
  };
}
