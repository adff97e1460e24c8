// The page answers as the native command does, over the bundled games.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Finding, Odds } from "../../interpreter/web/engine/results";
import { linkTo } from "../../interpreter/web/workbench/files/link";
import { finish } from "../support/web/browser";
import { adjutant, bundledTops } from "../support/web/command";
import { openWorkbench } from "./author";

interface Asked {
  args: string[];
  result: Odds & { findings: Finding[]; undecided: number; query: string; settings: Record<string, string> };
}

interface Difference {
  findings?: Finding[];
  rulings: { name: string; verdict: string }[];
}

/** Keeps each request that the page puts to a worker, with its answer. */
const eavesdropping = `globalThis.asked = [];
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (request) {
    const hear = ({ data }) => {
      if (data.progress) return;
      this.removeEventListener("message", hear);
      asked.push({ args: request.args, result: data.result });
    };
    if (request.args) this.addEventListener("message", hear);
    post.call(this, request);
  };`;

const author = await openWorkbench({}, eavesdropping);
const { page } = author;
after(finish);

const last = async (command: string) =>
  (await page.evaluate<Asked | undefined>(`asked.findLast(({ args }) => args[0] === "${command}")`))?.result;
const attribute = (name: string) =>
  page.$$eval(`#side [${name}]`, (all, name) => all.map((one) => one.getAttribute(name)).sort(), name);

/** The two builds have different releases of the solver, which may pick different situations and give up on others. */
function assertSameFindings(ours: Finding[], theirs: Finding[]) {
  const open = [...ours, ...theirs].filter(({ code }) => code === "undecided").map(({ name }) => name);
  const gist = (findings: Finding[]) =>
    findings
      .filter(({ name }) => !open.includes(name))
      .map(({ code, severity, name, file, line }) => `${severity} ${code} ${name} ${file}:${line}`)
      .sort();
  assert.deepEqual(gist(ours), gist(theirs));
}

let oddsCompared = 0;

async function compareOdds(top: string) {
  const moved = page.locator(".moved[open]:has(.odds-chart)");
  if (!(await moved.count())) return;
  await page.evaluate("asked.length = 0");
  await moved.getByRole("button", { name: "Try this situation" }).click();
  await page.locator("#desk").waitFor();
  await author.settled();
  // The rules in play are asked first, and then the book.
  const first = (command: string) => page.evaluate<Asked>(`asked.find(({ args }) => args[0] === "${command}")`);
  const { query, settings } = (await first("form-ruling")).result;
  const native = adjutant<Odds>("odds", top, query, ...Object.entries(settings).map((entry) => entry.join("=")));
  assert.deepEqual((await first("form-odds")).result.outcomes, native.outcomes);
  oddsCompared += Number(native.outcomes.length > 0);
}

for (const top of bundledTops()) {
  test(top, async () => {
    await author.goHome();
    await author.openLink(linkTo({ version: 1, top, files: {}, beneath: [] }));
    await page.locator("#frame").waitFor();
    const { findings } = adjutant<{ findings: Finding[] }>("check", top);
    const difference = adjutant<Difference>("diff", top);
    if (!difference.findings) await page.locator(".headline").waitFor();
    await author.settled();

    const checked = await last("check");
    assert.ok(checked);
    assertSameFindings(checked.findings, findings);
    const errors = checked.findings.filter(({ severity }) => severity === "error");
    assert.deepEqual(await attribute("data-code"), errors.map(({ code }) => code).sort());
    if (difference.findings) return assert.match(await author.read("#changes"), /Click a number/);

    for (const more of await page.getByText(/^\d+ more rulings?$/).all()) await more.click();
    const named = (wanted: string) =>
      difference.rulings.filter(({ verdict }) => verdict === wanted).map(({ name }) => name);
    const shown = await attribute("data-ruling");
    assert.deepEqual(
      shown.filter((name) => ![...named("differs"), ...named("undecided")].includes(String(name))),
      [],
    );
    const missed = named("differs").filter((name) => !shown.includes(name));
    assert.ok(missed.length <= Number((await last("bench-digest"))?.undecided), `It misses ${missed}.`);
    await compareOdds(top);
  });
}

test("odds were among what was compared, and nothing went wrong in the page", async () => {
  assert.ok(oddsCompared > 0);
  await author.leave();
});
