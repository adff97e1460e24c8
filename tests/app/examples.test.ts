// Every example of every bundled game, asked of the page's engine and of the native one.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { after, test } from "node:test";
import { unpacked } from "../../interpreter/web/engine/carried";
import type { Refusal } from "../../interpreter/web/engine/results";
import { Forms } from "../../interpreter/web/umpire/forms";
import { finish } from "../support/web/browser";
import { adjutant, bundledTops, makePage } from "../support/web/command";
import { Player } from "./player";

after(finish);

/** Runs in the page, and starts one more worker from the page's own engine and rules. */
async function startWorker(engine: string) {
  const part = (id: string) => document.getElementById(id)?.textContent ?? "";
  const binary = Uint8Array.from(atob(engine), (byte) => byte.charCodeAt(0)).buffer;
  const worker = new Worker(URL.createObjectURL(new Blob([part("worker")])));
  worker.postMessage({ binary, pack: part("pack") });
  return worker;
}

async function formsOf({ page }: Player) {
  const engine = await unpacked((await page.locator("#engine").textContent()) ?? "");
  const handle = await page.evaluateHandle(startWorker, Buffer.from(engine).toString("base64"));
  const exchange = (worker: Worker, args: string[]) =>
    new Promise<string>((resolve) => {
      worker.onmessage = ({ data }) => resolve(JSON.stringify(data.result));
      worker.postMessage({ args });
    });
  const ask = async (args: string[]) => JSON.parse(await handle.evaluate(exchange, args));
  return new Forms({ ask }, JSON.parse((await page.locator("#pack").textContent()) ?? "").paths);
}

function sound<Result extends object>(result: Result | Refusal): Result {
  assert.ok(!("findings" in result), JSON.stringify(result));
  return result as Result;
}

function only(answer: object, fields: string[]) {
  return Object.fromEntries(Object.entries(answer).filter(([field]) => fields.includes(field)));
}

/** Examples of a book that several pages hold are asked once. */
const asked = new Set<string>();

async function compareExample(forms: Forms, name: string) {
  const { layer, given, question, expects } = sound(await forms.example(name));
  if (asked.has(`${layer} ${name}`)) return;
  asked.add(`${layer} ${name}`);
  const enquiry = { layers: [layer], given, question };
  for (const expected of expects)
    assert.equal((await forms.ruling({ ...enquiry, question: expected })).text, "yes", `${name}: ${expected}`);

  const thrown = await forms.ruling({ ...enquiry, seed: 1815 });
  const settings = Object.entries(thrown.settings ?? {}).map(([key, text]) => `${key}=${text}`);
  const words = ["--", layer, thrown.query ?? "", ...settings];
  const fields = ["status", "text", "needs", "not_given", "assumed", "trace"];
  assert.deepEqual(only(thrown, fields), only(adjutant("eval", "--seed", "1815", ...words), fields), name);
  if (!thrown.has_dice) return;
  const odds = await forms.odds(enquiry);
  assert.ok("outcomes" in odds, name);
  if (odds.before_throw) return;
  const shape = ["status", "outcomes", "mean", "unresolved", "needs", "not_given"];
  assert.deepEqual(only(odds, shape), only(adjutant("odds", ...words), shape), name);
}

for (const file of bundledTops()) {
  test(file, async () => {
    const path = makePage(file);
    assert.ok(statSync(path).size < 2_000_000);
    const player = await Player.open(path);
    assert.deepEqual(await player.overflowing(), []);
    const forms = await formsOf(player);
    const contents = sound(await forms.contents());
    const layers = contents.layers.map((layer) => layer.path);
    for (const { name } of sound(await forms.index(layers)).questions)
      assert.ok((await forms.ruling({ question: name, layers, given: {} })).controls, name);
    assert.ok(contents.examples.length);
    for (const { name } of contents.examples) await compareExample(forms, name);
    await player.leave();
  });
}
