import { resolve } from "node:path";

/** The folder of the WebAssembly build. */
export const wasmBuild = resolve(process.env.ADJUTANT_WASM ?? "build/release/wasm");
