// Headless Chromium, for the tests of the pages.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium, type Page } from "playwright-core";

export const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});

export const finish = () => browser.close();

/** The TypeScript runner wraps each named function in this, those that are sent to the page too. */
export const namingScript = "globalThis.__name = (named) => named;";

/** Someone with a page open. */
export class Visitor {
  /** Errors of the page's scripts, and requests for anything outside it. */
  troubles: string[] = [];

  constructor(readonly page: Page) {
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 180_000));
    page.on("pageerror", (error) => this.troubles.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.troubles.push(message.text()));
    page.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url())) this.troubles.push(request.url());
    });
  }

  /** Empty if there is no such thing. */
  async read(selector: string) {
    return (await this.page.locator(selector).allTextContents()).join("\n");
  }

  async leave() {
    await this.page.close();
    assert.deepEqual(this.troubles, []);
  }
}
