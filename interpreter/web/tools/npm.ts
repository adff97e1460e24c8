// Lays out the npm package in the build's folder `package`. It holds all that it needs, the solver too.

import { built, bundle, engineBinary, put, solverBinary, textAt, version, web, z3 } from "./bundle";

const forNode = { platform: "node", minify: false } as const;

put("package/adjutant.js", (await bundle("command/main.ts", forNode)).script, 0o755);
put("package/work.js", (await bundle("command/work.ts", forNode)).script);
put("package/whole.wasm", engineBinary("whole"));
put("package/z3.cjs", textAt(z3, "z3-built.js"));
put("package/z3.wasm", solverBinary());
for (const part of ["workbench.html", "workbench.json", "workbench.js"])
  put(`package/${part}`, textAt(built, "workbench", part));
put("package/NOTICES", textAt(web, "../../NOTICES"));

const manifest = {
  name: "adjutant",
  version,
  description: "An interpreter for wargame rules as data",
  type: "module",
  bin: { adjutant: "adjutant.js" },
  engines: { node: ">=20.10" },
};
put("package/package.json", `${JSON.stringify(manifest, null, 2)}\n`);
