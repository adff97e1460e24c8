// Times a tap on the phone page of each bundled game: from the click until the ruling, its reasons and the odds
// are laid out. It sets up each worked example, and then taps the first switch of each group on and off.
// Arguments name the files to try.

import { statSync } from "node:fs";
import { Player } from "../app/player";
import { browser, finish } from "../support/web/browser";
import { bundledTops, makePage } from "../support/web/command";

/** The seconds of processor time that the open pages and their workers have used. */
async function processorTime() {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === "renderer" ? cpuTime : 0), 0);
}

/** Runs in the page. */
async function timeTaps() {
  const results = document.getElementById("results") as HTMLElement;
  const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];
  const tap = (element: HTMLElement): Promise<number> =>
    new Promise((resolve) => {
      const start = performance.now();
      const watcher = new MutationObserver(() => {
        if (results.ariaBusy !== "false") return;
        watcher.disconnect();
        results.getBoundingClientRect();
        resolve(performance.now() - start);
      });
      watcher.observe(results, { attributeFilter: ["aria-busy"] });
      element.click();
    });

  const times = [];
  for (let i = 0; ; ++i) {
    all("#question")[0].click();
    await new Promise(requestAnimationFrame);
    const example = all(".examples .entry").at(i);
    if (!example) return times;
    times.push({ example: example.firstChild?.textContent, time: await tap(example) });
    for (const toggle of all("#inputs .card > :nth-child(1 of .switch) input").flatMap((toggle) => [toggle, toggle])) {
      if (toggle.isConnected) times.push({ example: example.firstChild?.textContent, time: await tap(toggle) });
    }
  }
}

const rows = [];
for (const file of process.argv.length > 2 ? process.argv.slice(2) : bundledTops()) {
  const path = makePage(file);
  const player = await Player.open(path);
  const opening = await player.page.evaluate(() => performance.now());
  const before = await processorTime();
  const taps = (await player.page.evaluate(timeTaps)).sort((a, b) => a.time - b.time);
  const spent = (await processorTime()) - before;
  await player.leave();
  const at = (share: number) => Math.round(taps[Math.floor(share * (taps.length - 1))]?.time);
  rows.push({
    file,
    kB: Math.round(statSync(path).size / 1000),
    "opening ms": Math.round(opening),
    taps: taps.length,
    "mean CPU ms": Math.round((1000 * spent) / taps.length),
    "median ms": at(0.5),
    "99% ms": at(0.99),
    "slowest ms": at(1),
    "slowest in": taps.at(-1)?.example,
  });
}
console.table(rows);
await finish();
