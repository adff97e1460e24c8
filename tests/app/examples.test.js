// Every example of every bundled game, asked of the page's engine and of the native one.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { after, test } from "node:test";
import { adjutant, bundledTops, finish, makePage, Player } from "./browser.js";

after(finish);

/** Runs in the page, with the page's own engine and rules. On the way, it sees that every question can be asked. */
async function answerEveryExample() {
  const { Umpire } = await import("app/umpire.js");
  const umpire = new Umpire();
  const contents = await umpire.contents;
  if ("findings" in contents) throw new Error(contents.findings[0].message);
  const layers = contents.layers.map(({ path }) => path);
  const listed = await umpire.ask("questions", { layers });
  if ("findings" in listed) throw new Error(listed.findings[0].message);
  for (const { name } of listed.questions) {
    const { controls, findings } = await umpire.ask("ruling", { question: name, layers, given: {} });
    if (!controls) throw new Error(`${name} cannot be asked: ${findings?.[0].message}`);
  }

  const answers = [];
  for (const { name } of contents.examples) {
    const example = await umpire.ask("example", { example: name });
    if ("findings" in example) throw new Error(example.findings[0].message);
    const enquiry = { layers: [example.layer], given: example.given };
    const expects = [];
    for (const question of example.expects) expects.push(await umpire.ask("ruling", { ...enquiry, question }));
    const subject = { ...enquiry, question: example.question };
    const thrown = await umpire.ask("ruling", { ...subject, seed: 1815 });
    const odds = thrown.has_dice ? await umpire.ask("odds", subject) : undefined;
    answers.push({ name, layer: example.layer, expects, thrown, odds });
  }
  return answers;
}

/** @type {(answer: any, fields: string[]) => unknown[]} */
const only = (answer, fields) => fields.map((field) => answer[field]);

/** Examples of a book that several pages hold are put to the native engine once. */
const compared = new Set();

for (const file of bundledTops()) {
  test(file, async () => {
    const path = makePage(file);
    assert.ok(statSync(path).size < 2_000_000);
    const player = await Player.open(path);
    assert.ok(await player.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    const answers = await player.page.evaluate(answerEveryExample);
    await player.leave();
    assert.equal(answers.length, adjutant("test", file).passed);

    for (const { name, layer, expects, thrown, odds } of answers) {
      for (const ruling of expects) assert.equal(ruling.text, "yes", `${name}: ${ruling.query}`);
      if (compared.has(`${layer} ${name}`)) continue;
      compared.add(`${layer} ${name}`);

      const given = Object.entries(thrown.settings ?? {}).map(([key, text]) => `${key}=${text}`);
      const words = ["--", layer, thrown.query ?? "", ...given];
      const fields = ["status", "text", "needs", "not_given", "assumed", "trace"];
      assert.deepEqual(only(thrown, fields), only(adjutant("eval", "--seed", "1815", ...words), fields), name);
      if (odds?.status !== "ok") {
        assert.equal(odds, undefined, name);
        continue;
      }
      const native = adjutant("odds", ...words).outcomes ?? [];
      assert.equal(odds.outcomes.length, native.length, name);
      odds.outcomes.forEach(({ text, chance, share }, i) => {
        assert.equal(text, native[i].text, name);
        if (chance) assert.equal(chance, native[i].chance, name);
        assert.ok(Math.abs(share - native[i].approx) < 1e-4, name);
      });
    }
  });
}
