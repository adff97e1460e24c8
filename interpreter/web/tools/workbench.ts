// Makes the parts of the workbench.

import { createHash } from "node:crypto";
import { bundle, engineBinary, put, solverBinary, version } from "./bundle";
import { carried, filled, serviceWorker } from "./page";

const page = await bundle("workbench/main.tsx");
const parts = {
  ...page,
  version,
  hash: createHash("sha256").update(page.script).digest("base64"),
  worker: (await bundle("workbench/engine/worker.ts", { format: "iife" })).script,
  engine: carried(engineBinary("whole")),
  solver: carried(solverBinary()),
};

put("workbench/workbench.html", filled("workbench/page.html", parts));
put("workbench/workbench.json", filled("workbench/manifest.json", parts));
put("workbench/workbench.js", await serviceWorker("workbench"));
