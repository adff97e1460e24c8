// Makes adjutant.vsix in the build's folder, around the command of the npm package, which is laid out first.

import { File } from "node:buffer";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { built, bundle, put, textAt, version, web } from "./bundle";

const folder = join(built, "extension");
const grammar = join(web, "../../grammar/vscode");
const files: Record<string, string | Uint8Array> = {
  "extension.cjs": (await bundle("extension/extension.ts", { platform: "node", format: "cjs", external: ["vscode"] }))
    .script,
  "README.md": textAt(web, "extension/README.md"),
  NOTICES: textAt(web, "../../NOTICES"),
};
for (const name of ["adjutant.tmLanguage.json", "language-configuration.json"]) files[name] = textAt(grammar, name);
for (const name of ["adjutant.js", "work.js", "whole.wasm", "z3.cjs", "z3.wasm"])
  files[`server/${name}`] = readFileSync(join(built, "package", name));

const manifest = { ...JSON.parse(textAt(web, "extension/manifest.json")), version, files: Object.keys(files) };
rmSync(folder, { recursive: true, force: true });
for (const [name, data] of Object.entries(files)) put(`extension/${name}`, data);
put("extension/package.json", `${JSON.stringify(manifest, null, 2)}\n`);

// vsce needs this global, which Node.js 18, that of Debian 12, lacks.
Object.assign(globalThis, { File });
const { createVSIX } = await import("@vscode/vsce");
await createVSIX({
  cwd: folder,
  packagePath: join(built, "adjutant.vsix"),
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
