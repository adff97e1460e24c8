// Makes pages with the real command, and opens them in headless Chromium as files.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import {BrowserContextOptions, Page} from "playwright-core" */

const program = resolve(process.env.ADJUTANT ?? "build/release/bin/adjutant");
export const scratch = mkdtempSync(join(tmpdir(), "adjutant-app-"));

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});

/** The seconds of processor time that the open pages and their workers have used. */
export async function processorTime() {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === "renderer" ? cpuTime : 0), 0);
}

export async function finish() {
  await browser.close();
  rmSync(scratch, { recursive: true });
}

/**
 * What the native command answers.
 * @param {string[]} words
 * @returns {any}
 */
export function adjutant(...words) {
  return JSON.parse(
    spawnSync(program, ["--json", ...words], { cwd: scratch, encoding: "utf8", maxBuffer: 1e8 }).stdout,
  );
}

/** @returns {string[]} Each bundled file that no other amends, so that all of them are reached. */
export function bundledTops() {
  /** @type {{name: string, files: {file: string, amends: string[]}[]}[]} */
  const games = adjutant("list").games;
  return games.flatMap(({ files }) => {
    const amended = files.flatMap(({ file, amends }) => amends.map((path) => join(dirname(file), path)));
    return files.filter(({ file }) => !amended.includes(file)).map(({ file }) => file);
  });
}

/** @param {Record<string, string>} files By path in the scratch folder. */
export function write(files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, path)), { recursive: true });
    writeFileSync(join(scratch, path), text);
  }
}

let pagesMade = 0;

/**
 * @param {string[]} words What follows `app`.
 * @returns {string} The page's path.
 */
export function makePage(...words) {
  const path = join(scratch, `page-${++pagesMade}.html`);
  assert.equal(adjutant("app", ...words, "-o", path).findings, undefined);
  return path;
}

/** Someone with a page open on a small phone. */
export class Player {
  /** @type {string[]} Errors of the page's scripts, and requests for anything outside it. */
  troubles = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => this.troubles.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.troubles.push(message.text()));
    page.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url())) this.troubles.push(request.url());
    });
  }

  /**
   * @param {string} path
   * @param {string} [fragment]
   * @param {BrowserContextOptions} [options]
   */
  static async open(path, fragment = "", options = {}) {
    const player = new Player(await browser.newPage({ viewport: { width: 360, height: 740 }, ...options }));
    await player.page.goto(pathToFileURL(path) + fragment);
    await player.settled();
    return player;
  }

  /** Until the ruling and the odds have followed the last tap. */
  async settled() {
    await this.page.waitForFunction(() => document.getElementById("results")?.ariaBusy === "false");
  }

  /** @param {string} words */
  async pick(words) {
    await this.page.locator("#question").click();
    await this.page.getByRole("searchbox").fill(words);
    await this.page.keyboard.press("Enter");
    await this.settled();
  }

  /** @type {(name: string, choice: string) => Promise<void>} */
  async choose(name, choice) {
    await this.page
      .getByRole("radiogroup", { name, exact: true })
      .getByRole("radio", { name: choice, exact: true })
      .click();
    await this.settled();
  }

  /** @type {(name: string, text: string) => Promise<void>} */
  async type(name, text) {
    await this.page.getByRole("textbox", { name, exact: true }).fill(text);
    await this.settled();
  }

  /** @type {(role: "button" | "switch", name: string) => Promise<void>} */
  async tap(role, name) {
    await this.page.getByRole(role, { name, exact: true }).click();
    await this.settled();
  }

  /** @param {string} selector */
  async read(selector) {
    return (await this.page.locator(selector).textContent()) ?? "";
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

  async leave() {
    await this.page.close();
    assert.deepEqual(this.troubles, []);
  }
}
