// Opens a phone page, as a file.

import { pathToFileURL } from "node:url";
import type { BrowserContextOptions } from "playwright-core";
import { browser, namingScript, Visitor } from "../support/web/browser";

/** Someone with a page open on a small phone. */
export class Player extends Visitor {
  static async open(path: string, fragment = "", options: BrowserContextOptions = {}) {
    const player = new Player(await browser.newPage({ viewport: { width: 360, height: 740 }, ...options }));
    await player.page.addInitScript(namingScript);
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
}
