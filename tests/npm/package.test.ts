// The tarball as its users have it: installed in an empty folder outside the checkout.

import assert from "node:assert/strict";
import { spawnSync, type SpawnSyncOptions } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build, preview } from "vite";
import { browser } from "../support/web/browser";
import { adjutant, scratch, wasmBuild, write } from "../support/web/command";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const tools = here("../node_modules");

function run(program: string, args: string[], options: SpawnSyncOptions = {}) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: scratch, maxBuffer: 1e8, ...options });
  return { status, stdout: String(stdout), stderr: String(stderr) };
}

function succeed(program: string, ...args: string[]): string {
  const { status, stdout, stderr } = run(program, args);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

const { version } = adjutant<{ version: string }>("--version");
write({ "package.json": '{"private": true, "type": "module"}' });
const tarball = join(wasmBuild, `adjutant-${version}.tgz`);
succeed("npm", "install", "--offline", "--ignore-scripts", "--no-audit", "--cache=npm-cache", tarball);
cpSync(here("consumer"), scratch, { recursive: true });
const command = join(scratch, "node_modules/.bin/adjutant");

test("the package brings its notices, and needs nothing else", () => {
  const installed = (name: string) => readFileSync(join(scratch, "node_modules/adjutant", name), "utf8");
  assert.equal(installed("NOTICES"), readFileSync(here("../../NOTICES"), "utf8"));
  const { scripts, dependencies } = JSON.parse(installed("package.json"));
  assert.deepEqual([scripts, dependencies], [undefined, undefined]);
});

test("its command answers as the native one does", () => {
  for (const words of [
    ["--help"],
    ["eval", "fire.rules", "hits", "range=3", "men=5", "--seed", "7"],
    ["odds", "highest(30d10, 7) * 1000000007"],
    ["diff", "club.rules"],
    ["eval", "missing.rules", "hits"],
  ])
    assert.deepEqual(JSON.parse(run(command, [...words, "--json"]).stdout), adjutant(...words), words.join(" "));
});

test("its command writes files, reads pipes and serves", () => {
  succeed(command, "new", "mon équipe.rules", "--amends", "fire.rules");
  assert.match(readFileSync(join(scratch, "mon équipe.rules"), "utf8"), /amends "fire.rules"/);
  assert.equal(run(command, ["new", "mon équipe.rules", "--amends", "fire.rules"]).status, 2);
  succeed(command, "app", "club.rules", "-o", "site");
  assert.ok(existsSync(join(scratch, "site/offline.js")));

  const rows = run(command, ["eval", "fire.rules", "to_hit", "--each", "-"], { input: "range\r\n3\r\n20\r\n" });
  assert.match(rows.stdout, /^3,4\s+20,6\s*$/m);
  const served = run(command, ["serve"], { input: 'nonsense\n{"id": 7, "args": ["odds", "2d6"]}' });
  const [refused, answered] = served.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual([refused.exit, answered.id, answered.result.mean], [2, 7, "7"]);
});

test("its command is a language server", () => {
  const input = [
    { id: 1, method: "initialize", params: { capabilities: {} } },
    { id: 2, method: "shutdown" },
    { method: "exit" },
  ]
    .map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }))
    .map((text) => `Content-Length: ${text.length}\r\n\r\n${text}`);
  const { status, stdout } = run(command, ["lsp"], { input: input.join("") });
  assert.match(stdout, /hoverProvider/);
  assert.equal(status, 0);
});

test("TypeScript takes its types, and the manual's examples print what the page says", () => {
  const page = readFileSync(here("../../docs/embedding.md"), "utf8");
  for (const [, name, text] of page.matchAll(/^```rules (\S+)\n(.*?)^```/gms)) write({ [name]: text });
  const examples = [...page.matchAll(/^```ts\n(.*?)^```\s+```text\n(.*?)^```/gms)];
  assert.equal(examples.length, page.match(/^```ts$/gm)?.length);
  examples.forEach(([, code], i) => write({ [`example-${i}.ts`]: code }));

  mkdirSync(join(scratch, "node_modules/@types"));
  symlinkSync(join(tools, "@types/node"), join(scratch, "node_modules/@types/node"));
  succeed(join(tools, ".bin/tsc"), "-p", ".");
  examples.forEach(([, , printed], i) => assert.equal(succeed(process.execPath, `out/example-${i}.js`), printed));
  // It must end by itself, though it has started workers.
  assert.match(succeed(process.execPath, "out/library.js"), /^All is as it should be/);
});

test("a program written against release 1.1.0 prints what it did", () => {
  // The test above compiled it.
  const program = join(scratch, "out/release-1.1.0.js");
  const { status, stdout, stderr } = run(process.execPath, [program], { cwd: here("../release/1.1.0/files") });
  assert.equal(status, 0, stderr);
  assert.equal(stdout, readFileSync(here("../release/1.1.0/library.txt"), "utf8"));
});

test("a page bundled with Vite asks, and fetches the solver only for a proof", async (context) => {
  context.after(() => browser.close());
  const page = await browser.newPage();
  const fetched: string[] = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  const open = async (name: string) => {
    const settings = { root: join(scratch, name), configFile: false, logLevel: "warn" } as const;
    await build(settings);
    const server = await preview({ ...settings, preview: { host: "127.0.0.1", port: 0 } });
    context.after(() => server.close());
    await page.goto(server.resolvedUrls?.local[0] ?? "");
  };
  const shown = (selector: string) => page.locator(`${selector}:not(:empty)`).textContent({ timeout: 120_000 });

  await open("asking");
  assert.equal(await shown("output"), "4 1/8 6");
  const assets = join(scratch, "asking/dist/assets");
  const size = readdirSync(assets).reduce((sum, name) => sum + gzipSync(readFileSync(join(assets, name))).length, 0);

  await open("proving");
  assert.match((await shown("#sheet")) ?? "", /Fire/);
  assert.ok(fetched.some((address) => /whole.*\.wasm/.test(address)));
  assert.ok(!fetched.some((address) => /z3.*\.wasm/.test(address)));
  await page.getByRole("button").click();
  assert.equal(await shown("#findings"), "gap");
  assert.ok(fetched.some((address) => /z3.*\.wasm/.test(address)));

  context.diagnostic(`An app that only asks is ${size} bytes gzipped.`);
  assert.ok(size < 1_000_000);
});
