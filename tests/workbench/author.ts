// Opens the workbench in headless Chromium, as a file.

import axe from "axe-core";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { BrowserContext, BrowserContextOptions } from "playwright-core";
import { browser, namingScript, Visitor } from "../support/web/browser";
import { adjutant, scratch } from "../support/web/command";

let pagesMade = 0;

/** Takes the files to hand out, and gives the page's address. */
export function makeWorkbench(...files: string[]): string {
  const path = join(scratch, `workbench-${++pagesMade}.html`);
  assert.equal(adjutant("workbench", ...files, "-o", path).findings, undefined);
  return pathToFileURL(path).href;
}

let plainPage: string | undefined;
export const workbenchAddress = () => (plainPage ??= makeWorkbench());

/** Someone at the workbench, in one tab. */
export class Author extends Visitor {
  /** In a new tab of a browser that may have others. */
  static async arrive(context: BrowserContext, address = workbenchAddress()) {
    const author = new Author(await context.newPage());
    await author.page.goto(address);
    return author;
  }

  click(name: string | RegExp, role: "button" | "tab" | "checkbox" | "radio" = "button") {
    return this.page.getByRole(role, { name, exact: true }).first().click();
  }

  /** Until Check and What changes have followed the last change. */
  async settled() {
    await this.page.waitForFunction(
      () =>
        document.getElementById("check")?.ariaBusy === "false" &&
        !document.querySelector(".pane:not([inert]) :is([aria-busy=true], .is-working, .outdated)"),
    );
  }

  /** Until an element has this in its text. */
  async sees(selector: string, text: string | RegExp) {
    try {
      await this.page.locator(selector, { hasText: text }).first().waitFor();
    } catch {
      assert.fail(`${selector} never showed ${text}, but: ${await this.read(selector)}`);
    }
  }

  async goHome() {
    if (await this.page.locator("#home").count()) await this.click("All games");
  }

  /** As if they were dragged onto the page. */
  drop(files: Record<string, string | Uint8Array>) {
    const held = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
    return this.page.evaluate((held) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of held)
        dataTransfer.items.add(new File([Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, held);
  }

  /** As a piece of work of their own. */
  async openFiles(files: Record<string, string | Uint8Array>) {
    await this.goHome();
    await this.page.locator("#opening").waitFor();
    await this.drop(files);
    await this.settled();
  }

  async openLink(link: string) {
    await this.page.evaluate((hash) => (location.hash = hash), link.slice(link.indexOf("#")));
  }

  /** At the end of the file that Text shows. */
  async append(text: string) {
    await this.click("Text", "tab");
    await this.page.locator("#editor .cm-content").click();
    await this.page.keyboard.press("Control+End");
    await this.page.keyboard.insertText(text);
  }

  /** Of the file that Text shows, which must be short enough to be all on the screen. */
  async text() {
    await this.click("Text", "tab");
    await this.page.locator("#editor .cm-content").waitFor();
    return this.read("#editor .cm-line");
  }

  saved() {
    return this.sees("#saved", "Saved");
  }

  /** What clicking the button downloads. */
  async download(name: string | RegExp) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(name)]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async closeDialog() {
    await this.page.keyboard.press("Escape");
    await this.page.waitForFunction(() => !document.querySelector("dialog") && !history.state?.isDialog);
  }

  /** What axe-core finds wrong with the screen, and what reaches past its edge. */
  async barriers() {
    if (await this.page.evaluate("typeof axe === 'undefined'")) await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
    const wide = await this.page.$$eval("html, #band, #views, #panels, #compare, dialog", (boxes) =>
      boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => `too wide: ${box.id || box.tagName}`),
    );
    return [...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), ...wide];
  }
}

/** A browser that has stored nothing. `script` runs in each page before the page's own. */
export async function newBrowser(options: BrowserContextOptions = {}, script = "") {
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
  await context.addInitScript(namingScript + script);
  return context;
}

export async function openWorkbench(options: BrowserContextOptions = {}, script = "") {
  return Author.arrive(await newBrowser(options, script));
}

export const volley = {
  "base.rules": `ruleset "Volley"
fact walled: yes/no = no
fact range: 1..12
table to_hit: whole by range {
  | 1-6  | 3 |
  | 7-12 | 4 |
}
modifiers cover {
  wall: -2 when walled
}
roll shot = d6
value hits = shot + cover >= to_hit
`,
  "club.rules": `variant "Club" amends "base.rules"
change cover.wall to -1 was -2
`,
};
