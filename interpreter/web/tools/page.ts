// What the phone page and the workbench are made with.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { toBase85 } from "../engine/carried";
import { bundle, textAt, web } from "./bundle";

/** A module as a page carries it, for engine/carried.ts. */
export const carried = (binary: Uint8Array) => toBase85(gzipSync(binary));

const common = {
  icon: `data:image/png;base64,${readFileSync(join(web, "page/icon.png")).toString("base64")}`,
  notices: textAt(web, "../../NOTICES").replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};

/** Each `{{made:name}}` is filled here, and each `{{slot:name}}` later, by service/app. */
export function filled(template: string, own: Record<string, string>): string {
  const parts: Record<string, string> = { ...common, ...own };
  return textAt(web, template).replace(/\{\{made:(\w+)\}\}/g, (_, name: string) => parts[name]);
}

/** service/app knows its own file by the first line. */
export async function serviceWorker(page: string): Promise<string> {
  const banner = { js: `// Keeps Adjutant's ${page} for use offline.` };
  return (await bundle("page/service-worker/offline.ts", { format: "iife", banner })).script;
}
