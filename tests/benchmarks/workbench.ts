// Times the workbench in Chromium: opening it, a click on Hill Fight, and typing in a game of real size.
// The argument is the folder that `make-muster 300` wrote.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { browser, finish } from "../support/web/browser";
import { Author, newBrowser, workbenchAddress } from "../workbench/author";

const muster = process.argv[2];
const system = await browser.newBrowserCDPSession();
const renderers = async () =>
  (await system.send("SystemInfo.getProcessInfo")).processInfo.filter(({ type }) => type === "renderer");
const processorTime = async () => (await renderers()).reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0);
const median = (figures: number[]) => figures.toSorted((a, b) => a - b)[figures.length >> 1].toFixed(0);

/** `work` gives its milliseconds. The processor time is that of the page and all its workers, until they rest. */
async function measure(name: string, times: number, work: (turn: number) => Promise<number>) {
  const [walls, costs]: number[][] = [[], []];
  for (let turn = 0; turn < times; turn++) {
    const before = await processorTime();
    walls.push(await work(turn));
    costs.push((await processorTime()) - before);
  }
  console.log(`  ${name.padEnd(54)} ${median(walls).padStart(8)} ${median(costs).padStart(8)}`);
}

/** From the key that `act` presses last, until the page has something that matches each selector. */
async function untilShown(act: () => Promise<unknown>, ...selectors: string[]): Promise<number> {
  await page.evaluate((selectors) => {
    const timing = new Promise((resolve) => {
      let [start, hasGone] = [0, false];
      addEventListener("keydown", ({ timeStamp }) => (start = timeStamp), true);
      new MutationObserver((_, watcher) => {
        const isThere = selectors.every((selector) => document.querySelector(selector));
        hasGone ||= !isThere;
        if (!isThere || !hasGone) return;
        watcher.disconnect();
        resolve(performance.now() - start);
      }).observe(document.body, { subtree: true, childList: true, attributes: true });
    });
    Object.assign(globalThis, { timing });
  }, selectors);
  await act();
  return page.evaluate("timing");
}

const address = workbenchAddress();
console.log(`The workbench: one file of ${(statSync(fileURLToPath(address)).size / 1e6).toFixed(1)} MB`);
console.log(`  ${"".padEnd(54)}       ms   CPU ms`);
const author = new Author(await (await newBrowser()).newPage());
const { page } = author;
page.setDefaultTimeout(600_000);

await measure("opening, until the games are listed", 1, async () => {
  await page.goto(address);
  await page.locator(".game").first().waitFor();
  return page.evaluate(() => performance.now());
});
await measure("picking Hill Fight, until it is checked", 1, async () => {
  const start = performance.now();
  await author.click(/^Hill Fight/);
  await author.settled();
  return performance.now() - start;
});

const answered = ["#check[aria-busy=false]", "#changes[aria-busy=false] :not(.outdated) > .rulings .odds-chart"];
async function click(amount: number) {
  await page.locator("[data-clause=flank] button.value").first().click();
  await page.keyboard.insertText(String(amount));
  return untilShown(() => page.keyboard.press("Enter"), ...answered);
}
await measure("the first click, until its check and its odds", 1, () => click(1));
await measure("a later click", 5, (turn) => click(3 + turn));

if (muster) {
  const names = readdirSync(muster).filter((name) => /\.(rules|csv)$/.test(name) && name !== "faulty.rules");
  await measure("opening make-muster 300, until all is worked out", 1, async () => {
    const start = performance.now();
    await author.openFiles(Object.fromEntries(names.map((name) => [name, readFileSync(join(muster, name))])));
    await page.locator(".heat-map").waitFor();
    return performance.now() - start;
  });
  await author.append("\nvalue extra = 1");
  await author.settled();

  await measure("a mistake typed there, until it is underlined", 5, async () => {
    const time = await untilShown(() => page.keyboard.press("x"), ".cm-lintRange-error");
    await page.keyboard.press("Backspace");
    await page.locator(".cm-lintRange-error").waitFor({ state: "detached" });
    return time;
  });
  await measure("a keystroke while the engine works, until it is drawn", 9, async () => {
    await page.evaluate(`globalThis.timing = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp))), { once: true })); 0`);
    await page.keyboard.press("0");
    return page.evaluate("timing");
  });
}

const peak = ({ id }: { id: number }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]);
console.log(`  The page held at most ${(Math.max(...(await renderers()).map(peak)) / 1000).toFixed(0)} MB.`);
await finish();
