// What the scripts of this folder share. CMake runs each with the WebAssembly build's folder and the version.

import { build, type BuildOptions } from "esbuild";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const web = fileURLToPath(new URL("..", import.meta.url));
export const built = resolve(process.argv[2]);
export const version = process.argv[3];

export const z3 = join(web, "node_modules/z3-solver/build");

export const textAt = (...parts: string[]) => readFileSync(join(...parts), "utf8");
export const engineBinary = (size: "small" | "whole") => readFileSync(join(built, `bin/adjutant_${size}.wasm`));

export const solverBinary = () => readFileSync(join(z3, "z3-built.wasm"));

export function put(path: string, data: string | Uint8Array, mode?: number) {
  mkdirSync(dirname(join(built, path)), { recursive: true });
  writeFileSync(join(built, path), data, { mode });
}

export async function bundleAll(entryPoints: string[], { alias, ...options }: BuildOptions = {}) {
  const { outputFiles = [] } = await build({
    absWorkingDir: web,
    entryPoints,
    outdir: built,
    write: false,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    jsx: "automatic",
    jsxImportSource: "preact",
    alias: {
      "#small-engine": join(built, "bin/adjutant_small.js"),
      "#whole-engine": join(built, "bin/adjutant_whole.js"),
      "#z3": join(z3, "z3-built.js"),
      ...alias,
    },
    // The solver's script asks for these only under Node.
    external: ["fs", "path", "os", "crypto", "worker_threads", "perf_hooks", "node:*"],
    logLevel: "warning",
    ...options,
  });
  return outputFiles;
}

/** Gives the script, and its style sheet if it has one. */
export async function bundle(entry: string, options: BuildOptions = {}) {
  const outputFiles = await bundleAll([entry], options);
  const made = (ending: string) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  return { script: made(".js"), style: made(".css") };
}
