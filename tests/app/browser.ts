// Opens pages in headless Chromium, as files.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium, type BrowserContextOptions, type Page } from "playwright-core";

export const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});

export const finish = () => browser.close();

/** Someone with a page open on a small phone. */
export class Player {
  /** Errors of the page's scripts, and requests for anything outside it. */
  troubles: string[] = [];

  constructor(readonly page: Page) {
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => this.troubles.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.troubles.push(message.text()));
    page.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url())) this.troubles.push(request.url());
    });
  }

  static async open(path: string, fragment = "", options: BrowserContextOptions = {}) {
    const player = new Player(await browser.newPage({ viewport: { width: 360, height: 740 }, ...options }));
    // The TypeScript runner wraps each named function in this, those that are sent to the page too.
    await player.page.addInitScript("globalThis.__name = (named) => named");
    await player.page.goto(pathToFileURL(path) + fragment);
    await player.settled();
    return player;
  }

  /** Until the ruling and the odds have followed the last tap. */
  async settled() {
    await this.page.waitForFunction(() => document.getElementById("results")?.ariaBusy === "false");
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Opens the page afresh, with no link. */
  async reopen() {
    const address = this.page.url().split("#")[0];
    await this.page.goto("about:blank");
    await this.page.goto(address);
    await this.settled();
  }

  async search(words: string) {
    await this.page.locator("#question").click();
    await this.page.getByRole("searchbox").fill(words);
  }

  async pick(words: string) {
    await this.search(words);
    await this.page.keyboard.press("Enter");
    await this.settled();
  }

  async choose(name: string, choice: string) {
    const group = this.page.getByRole("radiogroup", { name, exact: true });
    await group.getByRole("radio", { name: choice, exact: true }).click();
    await this.settled();
  }

  field(name: string) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  async type(name: string, text: string) {
    await this.field(name).fill(text);
    await this.settled();
  }

  async tap(role: "button" | "switch", name: string) {
    await this.page.getByRole(role, { name, exact: true }).click();
    await this.settled();
  }

  /** The link that Share offers. */
  async link() {
    await this.tap("button", "Share");
    const link = await this.page.locator("#link").inputValue();
    await this.page.keyboard.press("Escape");
    return link;
  }

  async paste(link: string) {
    await this.tap("button", "Share");
    await this.page.getByLabel("Or paste a link").fill(link);
    await this.tap("button", "Open");
  }

  /** Empty if there is no such thing. */
  async read(selector: string) {
    return (await this.page.locator(selector).allTextContents()).join("\n");
  }

  /** Each row of the chart: the outcome, its chance, and its chance by the book. */
  odds() {
    return this.page.$$eval("#odds tbody tr", (rows) =>
      rows.map((row) => [...row.querySelectorAll("th, .figure")].map((cell) => cell.textContent).join(" ")),
    );
  }

  /** The keys of the controls on show. */
  keys() {
    return this.page.$$eval("[data-key]", (rows) => rows.map((row) => row.getAttribute("data-key")));
  }

  /** What reaches past the edge of the screen, or of its own box. */
  overflowing() {
    return this.page.$$eval("html, header, .card:not(#odds), .row, #dock, dialog", (boxes) =>
      boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.outerHTML.slice(0, 80)),
    );
  }

  async leave() {
    await this.page.close();
    assert.deepEqual(this.troubles, []);
  }
}
