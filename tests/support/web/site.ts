// Serves the scratch folder `site`, as a club's web host would.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";
import { scratch } from "./command";

const types: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json" };

export async function host() {
  const server = createServer(({ url = "" }, response) => {
    const file = join(scratch, "site", url.endsWith("/") ? "index.html" : basename(url));
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types[extname(file)], "Cache-Control": "no-store" });
    response.end(readFileSync(file));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/club/`, close };
}
