// Makes the parts of the phone page. Each `{{made:name}}` is filled here, and each `{{slot:name}}` by service/app.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bundle, carried, engineBinary, noticesAsHtml, put, textAt, web } from "./bundle";

const page = await bundle("phone/main.tsx");
const parts: Record<string, string> = {
  script: page.script,
  style: page.style,
  worker: (await bundle("phone/worker.ts", { format: "iife" })).script,
  engine: carried(engineBinary("small")),
  icon: `data:image/png;base64,${readFileSync(join(web, "phone/icon.png")).toString("base64")}`,
  notices: noticesAsHtml(),
};

for (const name of ["page.html", "manifest.json"])
  put(
    `phone/${name}`,
    textAt(web, "phone", name).replace(/\{\{made:(\w+)\}\}/g, (_, part: string) => parts[part]),
  );
const banner = { js: "// Keeps Adjutant's phone page for use offline." };
put("phone/offline.js", (await bundle("phone/offline/offline.ts", { format: "iife", banner })).script);
