// Unpacks the .vsix outside the checkout, and plays the editor to the server inside it.

import { unzipSync } from "fflate";
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-jsonrpc/node";
import { scratch, wasmBuild, write } from "../support/web/command";

interface Published {
  uri: string;
  version?: number;
  diagnostics: { code: string; message: string }[];
}

const vsix = readFileSync(join(wasmBuild, "adjutant.vsix"));
write(unzipSync(vsix));
const extension = join(scratch, "extension");

test("It holds each file that its manifest names, and the notices", () => {
  const { main, contributes } = JSON.parse(readFileSync(join(extension, "package.json"), "utf8"));
  for (const name of [main, contributes.grammars[0].path, contributes.languages[0].configuration, "NOTICES"])
    assert.ok(existsSync(join(extension, name)), name);
});

test("Its server gives errors, then findings and pages, and ends when it is told to", async (context) => {
  write({
    "our game/base.rules": "fact men: 1..100000\nfact guns: 1..100000\nvalue spare = 1\n",
    "our game/club.rules": "",
  });
  const uri = pathToFileURL(join(scratch, "our game/club.rules")).href;
  const server = spawn(process.execPath, [join(extension, "server/adjutant.js"), "lsp"], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  context.after(() => server.kill());
  const editor = createMessageConnection(server.stdout, server.stdin);
  editor.listen();

  const header = 'variant "Club" amends "base.rules"\n';
  const problemAt = (version: number, code: string) =>
    new Promise<string>((resolve) =>
      editor.onNotification("textDocument/publishDiagnostics", (published: Published) => {
        const found = published.diagnostics.find((problem) => problem.code === code);
        if (found && published.uri === uri && published.version === version) resolve(found.message);
      }),
    );

  await editor.sendRequest("initialize", { rootUri: pathToFileURL(join(scratch, "our game")).href, capabilities: {} });
  const error = problemAt(1, "name");
  const text = `${header}value état = gunz\n`;
  await editor.sendNotification("textDocument/didOpen", { textDocument: { uri, version: 1, text } });
  assert.match(await error, /Did you mean `guns`\?/);

  // Only the solver finds these numbers.
  const finding = problemAt(2, "claim");
  await editor.sendNotification("textDocument/didChange", {
    textDocument: { uri, version: 2 },
    contentChanges: [
      {
        text: `${header}## Two will do.\nchange spare to 2\nclaim apart: 3 * men + guns != 170000 or men - guns != 10000\n`,
      },
    ],
  });
  assert.match(await finding, /When: men = 45000, guns = 35000/);

  for (const page of ["sheet", "changes"]) {
    const { html } = await editor.sendRequest<{ html: string }>(`adjutant/${page}`, { textDocument: { uri } });
    assert.match(html, /Two will do\./);
  }

  const ended = once(server, "exit");
  await editor.sendRequest("shutdown");
  await editor.sendNotification("exit");
  assert.deepEqual(await ended, [0, null]);
  editor.dispose();
});
