// A short sitting in each browser that BROWSERS names: from a file, and from a site that is renewed and then goes away.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { adjutant, scratch, write } from "../support/web/command";
import { drivers, shows, until, type Driver } from "../support/web/drivers";
import { host } from "../support/web/site";

/** The gap lies among too many situations to try them all, so only the solver finds it. */
const rules = (title: string) => `ruleset "${title}"
fact range: inches 0..24
fact walled: yes/no = no
modifiers cover {
  wall: -2 when walled
}
table to_hit: whole by range {
  | up to 6 | 3 |
  | 7-24    | 4 |
}
roll shot = d6
value hits = shot + cover >= 4
`;

function publish(title: string, to: string) {
  write({ "game.rules": rules(title) });
  assert.equal(adjutant("workbench", "game.rules", "-o", to).status, "ok");
}

async function changeARule(driver: Driver) {
  await shows(driver, "[data-code=gap]", /no row/);
  await shows(driver, "[data-clause=wall]", /Wall/);
  await driver.click("[data-clause=wall] button.value");
  await driver.run(`document.querySelector("[data-clause=wall] input").value = ""`);
  await driver.type("[data-clause=wall] input", "-1");
  await driver.click("#check h2");
  await shows(driver, ".odds-chart", /yes16.7%33.3%/);
  await shows(driver, "#saved", /Saved/);
}

for (const name of (process.env.BROWSERS ?? "chromium").split(" ")) {
  test(name, async (context) => {
    const site = await host();
    context.after(site.close);
    const driver = await drivers[name]();
    context.after(() => driver.quit());
    const reopen = async (address: string) => {
      await driver.run("window.isOld = true");
      await driver.go(address);
      await until("the page to open again", () => driver.run("!window.isOld"));
    };

    await context.test("from a file", async () => {
      publish("Volley", "volley.html");
      const address = pathToFileURL(join(scratch, "volley.html")).href;
      await driver.go(address);
      await changeARule(driver);
      await reopen(address);
      await shows(driver, "#chain", /House rules/);
      await driver.click("#tab-text");
      await shows(driver, "#editor", /change cover.wall to -1 was -2/);
    });

    await context.test("from a site, which is renewed and then cannot be reached", async () => {
      publish("Volley", "site");
      await driver.go(site.address);
      await changeARule(driver);
      await until("the page to be kept", () => driver.run("!!navigator.serviceWorker.controller"));

      publish("Second edition", "site");
      await reopen(site.address);
      await shows(driver, "#notices", /new release/);
      site.close();
      await reopen(`${site.address}index.html`);
      await shows(driver, ".odds-chart", /yes16.7%33.3%/);
      await driver.click("#home");
      await shows(driver, ".games", /Second edition/);
      await shows(driver, ".works", /Volley ▸ House rules/);
    });
  });
}

test("a folder's own files are left alone", () => {
  write({ "club/index.html": "Welcome to the club" });
  assert.match(adjutant("workbench", "-o", "club").findings?.[0].message ?? "", /left alone/);
  assert.equal(readFileSync(join(scratch, "club/index.html"), "utf8"), "Welcome to the club");
});
