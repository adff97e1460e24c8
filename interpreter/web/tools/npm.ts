// Lays out the npm package in the build's folder `package`, and packs it. It holds all that it needs, the solver too.

import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import ts from "typescript";
import { built, bundle, bundleAll, engineBinary, put, solverBinary, textAt, version, web, z3 } from "./bundle";

const root = join(web, "../..");
const banner = { js: "/*! Adjutant. NOTICES, in its package, has the notices that must go with every copy. */" };

async function putCommand() {
  const forNode = { platform: "node", minify: false } as const;
  put("package/adjutant.js", (await bundle("command/main.ts", forNode)).script, 0o755);
  put("package/work.js", (await bundle("command/work.ts", forNode)).script);
  for (const part of ["workbench.html", "workbench.json", "workbench.js"])
    put(`package/${part}`, textAt(built, "workbench", part));
}

async function putLibrary(platform: "node" | "browser") {
  const modules = readdirSync(join(root, "stdlib")).filter((name) => name.endsWith(".rules"));
  const texts = Object.fromEntries(modules.map((name) => [`stdlib/${name}`, textAt(root, "stdlib", name)]));
  const options = {
    platform,
    banner,
    define: { STANDARD_LIBRARY: JSON.stringify(texts) },
    alias: { "#platform": `./library/${platform}/platform.ts`, "#solver": `./library/${platform}/solver.ts` },
  };
  const workers = ["library/small-worker.ts", "library/whole-worker.ts"];
  for (const { path, text } of [
    ...(await bundleAll(["library/index.ts", "library/authoring.ts"], {
      ...options,
      splitting: true,
      chunkNames: "shared",
    })),
    ...(await bundleAll(workers, { ...options, format: platform === "node" ? "esm" : "iife" })),
  ])
    put(`package/${platform}/${basename(path)}`, text);
}

function putTypes() {
  for (const name of ["library/index", "library/authoring", "library/error", "library/types", "engine/results"]) {
    const { outputText, diagnostics = [] } = ts.transpileDeclaration(textAt(web, `${name}.ts`), {});
    if (diagnostics.length)
      throw new Error(`${name}: ${ts.flattenDiagnosticMessageText(diagnostics[0].messageText, " ")}`);
    // Node's way of finding modules wants their endings.
    put(`package/types/${name}.d.ts`, outputText.replace(/(from "\.[^"]*)"/g, '$1.js"'));
  }
}

const entry = (name: string) => ({
  types: `./types/library/${name}.d.ts`,
  node: `./node/${name}.js`,
  default: `./browser/${name}.js`,
});

const manifest = {
  name: "adjutant",
  version,
  description: "An interpreter for wargame rules as data",
  private: true,
  type: "module",
  bin: { adjutant: "adjutant.js" },
  exports: {
    ".": entry("index"),
    "./authoring": entry("authoring"),
    "./NOTICES": "./NOTICES",
    "./package.json": "./package.json",
  },
  engines: { node: ">=20.10" },
};

// What an earlier build left there would be packed too.
rmSync(join(built, "package"), { recursive: true, force: true });
await putCommand();
await putLibrary("node");
await putLibrary("browser");
putTypes();
put("package/small.wasm", engineBinary("small"));
put("package/whole.wasm", engineBinary("whole"));
put("package/z3.cjs", textAt(z3, "z3-built.js"));
put("package/z3.wasm", solverBinary());
put("package/NOTICES", textAt(root, "NOTICES"));
put("package/README.md", textAt(web, "library/README.md"));
put("package/package.json", `${JSON.stringify(manifest, null, 2)}\n`);
execFileSync("npm", ["pack", "--silent", "--offline", "./package"], { cwd: built });
