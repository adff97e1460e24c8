// The VS Code extension. Its server is the npm package's command, run by the editor's own Node.

import { commands, window, workspace, type ExtensionContext, type Uri } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { pages, Preview } from "./preview";

/** Of the games and modules that are built into the server. */
const bundled = "adjutant";

let client: LanguageClient | undefined;

function clientFor(context: ExtensionContext): LanguageClient {
  const server = {
    command: process.execPath,
    args: [context.asAbsolutePath("server/adjutant.js"), "lsp"],
    options: { env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" } },
  };
  return new LanguageClient("adjutant", "Adjutant", server, {
    documentSelector: [
      { scheme: "file", language: "adjutant" },
      { scheme: "untitled", language: "adjutant" },
      { scheme: "file", pattern: "**/*.{csv,tsv}" },
    ],
    initializationOptions: () => ({
      check: workspace.getConfiguration("adjutant").get<boolean>("check"),
      bundledUri: `${bundled}:/`,
    }),
  });
}

export async function activate(context: ExtensionContext) {
  const own = (client = clientFor(context));
  context.subscriptions.push(
    workspace.registerTextDocumentContentProvider(bundled, {
      provideTextDocumentContent: ({ path }) => own.sendRequest<string>("adjutant/bundled", { path: path.slice(1) }),
    }),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("adjutant.check") && own.restart()),
    ...pages.map((page) =>
      commands.registerCommand(`adjutant.${page.name}`, (file?: Uri) => {
        const uri = file ?? window.activeTextEditor?.document.uri;
        if (uri) Preview.show(own, page, uri);
        else void window.showInformationMessage("Open a .rules file first.");
      }),
    ),
  );
  await own.start();
}

export const deactivate = () => client?.stop();
