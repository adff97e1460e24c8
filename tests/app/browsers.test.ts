// A turn at the table in each browser that BROWSERS names: from a file, and from a site that then goes away.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { adjutant, makePage, scratch, write } from "../support/web/command";
import { drivers, shows, until, type Driver } from "../support/web/drivers";
import { host } from "../support/web/site";

const rules = (bonus: number) => `ruleset "Mêlée"
fact men: 1..40
value bonus: whole = ?
value strength = men + bonus + ${bonus}
value hits = count(d in dice(men, d6) where d >= 4)
`;

function publish(bonus: number) {
  write({ "game.rules": rules(bonus) });
  assert.equal(adjutant("app", "game.rules", "-o", "site").status, "ok");
}

async function playATurn(driver: Driver) {
  await shows(driver, "#answer", /1 more to set/);
  await driver.type("[data-key=men] input", "12");
  await shows(driver, "#answer", /The rules do not say/);
  await driver.type("[data-key='?bonus'] input", "3");
  await shows(driver, "#answer", /^15$/);

  await driver.click("#question");
  await until("the picker", () => driver.run("history.state.isDialog"));
  await driver.back();
  await until("the picker to close", () => driver.run("!document.querySelector('dialog')"));
}

async function throwDice(driver: Driver) {
  await driver.click("#question");
  await driver.type("#search", "hits");
  await driver.click("#questions > .entry:first-child");
  await shows(driver, "#odds", /Average 6/);
  await driver.click("#inputs .primary");
  await shows(driver, "#answer", /^\d+$/);
}

for (const name of (process.env.BROWSERS ?? "chromium").split(" ")) {
  test(name, async (context) => {
    publish(0);
    const site = await host();
    context.after(site.close);
    const driver = await drivers[name]();
    context.after(() => driver.quit());
    const reopen = async (address: string) => {
      await driver.go("about:blank");
      await driver.go(address);
    };

    await context.test("from a file", async () => {
      await driver.go(`${pathToFileURL(makePage("game.rules"))}#-ask=strength`);
      await playATurn(driver);
      await throwDice(driver);
    });

    await context.test("from a site, which is renewed and then cannot be reached", async () => {
      await driver.go(`${site.address}#-ask=strength`);
      await playATurn(driver);
      await shows(driver, "#offline", /open without a network/);

      publish(100);
      await reopen(site.address);
      await shows(driver, "#offline, #news", /new version|another version/);
      site.close();
      await reopen(`${site.address}index.html`);
      await shows(driver, "#answer", /^115$/);
      await throwDice(driver);
    });
  });
}

test("a folder's own files are left alone", () => {
  write({ "game.rules": rules(0), "club/index.html": "Welcome to the club" });
  assert.match(adjutant("app", "game.rules", "-o", "club").findings?.[0].message ?? "", /left alone/);
  assert.equal(readFileSync(join(scratch, "club/index.html"), "utf8"), "Welcome to the club");
  assert.ok(!existsSync(join(scratch, "club/offline.js")));
});
