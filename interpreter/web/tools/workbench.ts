// Makes the parts of the workbench. Each `{{made:name}}` is filled here, and each `{{slot:name}}` by service/app.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bundle, carried, engineBinary, noticesAsHtml, put, solverBinary, textAt, version, web } from "./bundle";

const page = await bundle("workbench/main.tsx");
const early = await bundle("workbench/early.ts", { format: "iife" });
const parts: Record<string, string> = {
  version,
  script: page.script,
  early: early.script,
  hashes: [early, page]
    .map(({ script }) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`)
    .join(" "),
  style: page.style,
  worker: (await bundle("workbench/engine/worker.ts", { format: "iife" })).script,
  engine: carried(engineBinary("whole")),
  solver: carried(solverBinary()),
  icon: `data:image/png;base64,${readFileSync(join(web, "phone/icon.png")).toString("base64")}`,
  notices: noticesAsHtml(),
};

const made = (name: string) =>
  textAt(web, "workbench", name).replace(/\{\{made:(\w+)\}\}/g, (_, part: string) => parts[part]);
const banner = { js: "// Keeps Adjutant's workbench for use offline." };

put("workbench/workbench.html", made("page.html"));
put("workbench/workbench.json", made("manifest.json"));
put("workbench/workbench.js", (await bundle("phone/offline/offline.ts", { format: "iife", banner })).script);
