// Makes the parts of the phone page.

import { bundle, engineBinary, put } from "./bundle";
import { carried, filled, serviceWorker } from "./page";

const parts = {
  ...(await bundle("phone/main.tsx")),
  worker: (await bundle("phone/worker.ts", { format: "iife" })).script,
  engine: carried(engineBinary("small")),
};

for (const path of ["phone/page.html", "phone/manifest.json"]) put(path, filled(path, parts));
put("phone/offline.js", await serviceWorker("phone page"));
