// A page that the server makes of a file's layer, kept up with the text beside it.

import { basename } from "node:path/posix";
import {
  CancellationTokenSource,
  Disposable,
  ViewColumn,
  window,
  workspace,
  type Uri,
  type WebviewPanel,
} from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

export const pages = [
  { name: "sheet", title: "Sheet" },
  { name: "changes", title: "Changes" },
] as const;
type Page = (typeof pages)[number];

/** In milliseconds, after a keystroke. */
const pause = 500;
const gameFiles = "**/*.{rules,csv,tsv,txt,md}";

const asHtml = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const emptyPage = `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`;

/** An old page stays, so that the reader keeps their place, but is never taken for the present one. */
const notice = (words: string) => `
  <style>body > :not(#notice) { opacity: 0.35 }</style>
  <div id="notice" role="status" style="position: fixed; inset: 0 0 auto; z-index: 9; max-width: none; margin: 0;
    padding: 0.6em 1em; font: 14px var(--vscode-font-family); color: var(--vscode-notifications-foreground);
    background: var(--vscode-notifications-background); box-shadow: 0 1px 6px #0006">${asHtml(words)}</div>`;

export class Preview {
  static #shown = new Map<string, Preview>();

  #panel: WebviewPanel;
  #lastPage = emptyPage;
  #timer: NodeJS.Timeout | undefined;
  #asking: CancellationTokenSource | undefined;

  static show(client: LanguageClient, page: Page, file: Uri) {
    const key = `${page.name} ${file}`;
    const known = Preview.#shown.get(key);
    if (known) return known.#panel.reveal(undefined, true);
    const preview = new Preview(client, page, file);
    Preview.#shown.set(key, preview);
    preview.#panel.onDidDispose(() => Preview.#shown.delete(key));
  }

  private constructor(
    private readonly client: LanguageClient,
    private readonly page: Page,
    private readonly file: Uri,
  ) {
    this.#panel = window.createWebviewPanel(`adjutant.${page.name}`, `${page.title}: ${basename(file.path)}`, {
      viewColumn: ViewColumn.Beside,
      preserveFocus: true,
    });
    const watcher = workspace.createFileSystemWatcher(gameFiles);
    const later = () => this.#refresh(pause);
    const listeners = Disposable.from(
      watcher,
      watcher.onDidChange(later),
      watcher.onDidCreate(later),
      watcher.onDidDelete(later),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        const isOfGame = document.languageId === "adjutant" || /\.[ct]sv$/i.test(document.uri.path);
        if (isOfGame && contentChanges.length) later();
      }),
      this.#panel.onDidChangeViewState(() => this.#asking && later()),
    );
    this.#panel.onDidDispose(() => {
      listeners.dispose();
      this.#stop();
    });
    this.#refresh(0);
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#asking?.cancel();
  }

  /** The server does one thing at a time, so what it was asked is cancelled at once, to let the errors through. */
  #refresh(delay: number) {
    this.#stop();
    const asking = (this.#asking = new CancellationTokenSource());
    this.#panel.webview.html = this.#lastPage + notice("Working it out…");
    if (this.#panel.visible) this.#timer = setTimeout(() => void this.#ask(asking), delay);
  }

  async #ask({ token }: CancellationTokenSource) {
    let remark = "";
    try {
      // The server knows only the documents that are open.
      await workspace.openTextDocument(this.file);
      const textDocument = { uri: this.client.code2ProtocolConverter.asUri(this.file) };
      const made = await this.client.sendRequest<{ html: string }>(
        `adjutant/${this.page.name}`,
        { textDocument },
        token,
      );
      this.#lastPage = made.html;
    } catch (error) {
      remark = notice((error as Error).message);
    }
    if (token.isCancellationRequested) return;
    this.#asking = undefined;
    this.#panel.webview.html = this.#lastPage + remark;
  }
}
