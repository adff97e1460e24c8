// The three families of browser, behind as little as a test needs of each.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratch } from "./command";

export interface Driver {
  go(address: string): Promise<unknown>;
  /** The value of an expression in the page. */
  run<Result>(expression: string): Promise<Result>;
  click(selector: string): Promise<unknown>;
  type(selector: string, text: string): Promise<unknown>;
  back(): Promise<unknown>;
  quit(): Promise<unknown>;
}

export async function until(what: string, holds: () => Promise<unknown>) {
  for (const deadline = Date.now() + 90_000; !(await holds()); await sleep(100))
    if (Date.now() > deadline) throw new Error(`Waited in vain for ${what}.`);
}

export function shows(driver: Driver, selector: string, pattern: RegExp) {
  const text = `document.querySelector(${JSON.stringify(selector)})?.textContent ?? ""`;
  let seen = "";
  return until(`${selector} to show ${pattern}`, async () =>
    pattern.test((seen = await driver.run<string>(text))),
  ).catch((error) => Promise.reject(new Error(`${error.message} It showed: ${seen}`)));
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Starts a WebDriver server, in a process group and a home of its own. */
async function webDriver(words: string[], capabilities: object): Promise<Driver> {
  const port = await freePort();
  const env = { ...process.env, HOME: mkdtempSync(join(scratch, "home-")) };
  const server = spawn(words[0], [...words.slice(1), `--port=${port}`], { env, stdio: "ignore", detached: true });
  await once(server, "spawn");
  const stop = () => process.kill(-Number(server.pid));
  const headers = { "Content-Type": "application/json" };
  const call = async (path: string, body?: object, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.message}`);
    return value;
  };
  let session: string;
  try {
    await until(words[0], () => call("/status").catch(() => false));
    session = `/session/${(await call("/session", { capabilities: { alwaysMatch: capabilities } })).sessionId}`;
  } catch (error) {
    stop();
    throw error;
  }
  const run = (expression: string) => call(`${session}/execute/sync`, { script: `return ${expression}`, args: [] });
  const element = async (value: string) => {
    await run(`document.querySelector(${JSON.stringify(value)}).scrollIntoView({ block: "center" })`);
    return `${session}/element/${Object.values(await call(`${session}/element`, { using: "css selector", value }))[0]}`;
  };
  return {
    run,
    go: (url) => call(`${session}/url`, { url }),
    click: async (selector) => call(`${await element(selector)}/click`, {}),
    type: async (selector, text) => call(`${await element(selector)}/value`, { text }),
    back: () => run("history.back()"),
    quit: () => call(session, undefined, "DELETE").finally(stop),
  };
}

async function chromium(): Promise<Driver> {
  const { browser } = await import("./browser");
  const page = await browser.newPage();
  return {
    go: (address) => page.goto(address),
    run: (expression) => page.evaluate(expression),
    click: (selector) => page.locator(selector).click(),
    type: (selector, text) => page.locator(selector).pressSequentially(text),
    back: () => page.goBack(),
    quit: () => browser.close(),
  };
}

function firefox() {
  const binary = execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"], { encoding: "utf8" });
  return webDriver(["geckodriver"], { "moz:firefoxOptions": { binary: binary.trim(), args: ["-headless"] } });
}

export const drivers: Record<string, () => Promise<Driver>> = {
  chromium,
  firefox,
  webkit: () => webDriver(["xvfb-run", "--auto-servernum", "WebKitWebDriver"], {}),
};
