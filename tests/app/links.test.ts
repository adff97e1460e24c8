// A situation travels as a link, and nothing that takes its place loses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { finish } from "../support/web/browser";
import { makePage, write } from "../support/web/command";
import { Player } from "./player";

after(finish);

const book = `ruleset "Volley"
fact moved: yes/no = no
fact men: 1..40
modifiers aim { hasty: -1 when moved }
value shots = men + aim
example standing { given men = 3  expect shots = 3 }
example running { given men = 3, moved = yes  expect shots = 2 }
`;
const club = (path: string, amount = -3) => `variant "Club" amends "${path}"\nchange aim.hasty to ${amount} was -1\n`;
write({
  "ann/base.rules": book,
  "ann/club.rules": club("base.rules"),
  "bob/book/volley.rules": book,
  "bob/house/ours.rules": club("../book/volley.rules"),
  "bob/house/newer.rules": club("../book/volley.rules", -4),
});
const ann = makePage("ann/club.rules");
const game = "#-ask=shots&men=10&moved=yes";

test("one link gives one ruling from any copy of the rules, and says where the rules differ", async () => {
  const player = await Player.open(ann, game);
  const withClub = await player.link();
  await player.tap("switch", "Club");
  const withoutClub = await player.link();
  await player.leave();

  const bob = await Player.open(makePage("bob/book/volley.rules", "--with", "bob/house/ours.rules"));
  await bob.paste(withoutClub);
  assert.deepEqual([await bob.read("#answer"), await bob.read("#news")], ["9", ""]);
  await bob.paste(withClub);
  assert.equal(await bob.read("#answer"), "7");
  await bob.paste(withClub.replace(/&-with=Club.*/, ""));
  assert.match(await bob.read("#news"), /cut short/);
  await bob.paste(`${game}&horses=2&-off=lost.rules`);
  assert.match(await bob.read("#news"), /switches off “lost.rules”.*no “horses”/);
  await bob.leave();

  for (const [file, news] of [
    ["bob/house/newer.rules", /another version of “Club”/],
    ["bob/book/volley.rules", /played with “Club”, which this page lacks/],
  ] as const) {
    const other = await Player.open(makePage(file), withClub.replace(/^[^#]*/, ""));
    assert.match(await other.read("#news"), news);
    await other.leave();
  }
});

test("the game survives a reload, and comes back after examples, a link or Clear", async () => {
  const player = await Player.open(ann, game);
  await player.type("Men", "20");
  await player.reload();
  assert.deepEqual([await player.read("#answer"), await player.read("#news")], ["17", ""]);
  await player.reopen();
  assert.equal(await player.read("#answer"), "17");

  await player.pick("standing");
  await player.pick("running");
  assert.equal(await player.read("#answer"), "0");
  await player.tap("button", "Undo");
  assert.equal(await player.read("#answer"), "17");

  await player.tap("button", "Clear");
  await player.tap("button", "Undo");
  assert.equal(await player.read("#answer"), "17");

  const address = player.page.url().split("#")[0];
  await player.page.goto("about:blank");
  await player.page.goto(`${address}#-ask=shots&men=1`);
  await player.settled();
  await player.type("Men", "2");
  await player.reload();
  await player.tap("button", "Share");
  await player.page.getByRole("button", { name: /men 20/ }).click();
  await player.settled();
  assert.equal(await player.read("#answer"), "17");
  await player.leave();
});

test("Back closes the picker, and leaves the page and the game as they are", async () => {
  const player = await Player.open(ann, game);
  await player.pick("aim");
  await player.page.waitForFunction(() => !history.state.isDialog);
  await player.search("");
  await player.page.waitForFunction(() => history.state.isDialog);
  await player.page.goBack();
  await player.page.locator("dialog").waitFor({ state: "detached" });
  assert.equal(await player.read("#answer"), "−3");
  assert.match(player.page.url(), /-ask=aim/);
  await player.leave();
});

test("without a clipboard or storage, it says how to copy and still undoes", async () => {
  const player = await Player.open(ann, game);
  await player.page.addInitScript(() => {
    Object.defineProperty(navigator, "clipboard", { value: undefined });
    Storage.prototype.setItem = Storage.prototype.getItem = () => {
      throw new DOMException("Refused", "SecurityError");
    };
  });
  await player.reload();
  await player.pick("standing");
  await player.tap("button", "Undo");
  assert.equal(await player.read("#answer"), "7");
  await player.tap("button", "Share");
  await player.tap("button", "Copy");
  assert.match(await player.read("#sharing"), /Hold the link to copy it/);
  await player.leave();
});

interface Release {
  words: string[];
  links: { link: string; answer: string }[];
  storage: {
    /** By what follows `adjutant` and the page's path. */
    kept: Record<string, string>;
    answer: string;
    recent: string[];
    /** The answer in the earlier situation, if one was kept. */
    earlier?: string;
  };
}

async function openAllOf(release: string) {
  const folder = resolve(import.meta.dirname, "../release", release);
  const { words, links, storage } = JSON.parse(readFileSync(`${folder}/links.json`, "utf8")) as Release;
  const page = makePage(...words.map((word) => (word.startsWith("-") ? word : `${folder}/files/${word}`)));
  for (const { link, answer } of links) {
    const player = await Player.open(page, link);
    assert.deepEqual([await player.read("#answer"), await player.read("#news")], [answer, ""], link);
    await player.leave();
  }

  const player = await Player.open(page);
  await player.page.evaluate((kept) => {
    localStorage.clear();
    for (const [name, text] of Object.entries(kept)) localStorage.setItem(`adjutant ${location.pathname}${name}`, text);
  }, storage.kept);
  await player.reopen();
  assert.deepEqual([await player.read("#answer"), await player.read("#news")], [storage.answer, ""]);
  await player.search("");
  assert.deepEqual((await player.read("#picker .chip")).split("\n"), storage.recent);
  if (storage.earlier) {
    await player.page.keyboard.press("Escape");
    await player.page.waitForFunction(() => !history.state.isDialog);
    await player.tap("button", "Share");
    await player.page.locator("#sharing .entry").click();
    await player.settled();
    assert.equal(await player.read("#answer"), storage.earlier);
  }
  await player.leave();
}

for (const release of ["1.0.0", "1.1.0"])
  test(`the links of version ${release}, and the work that it kept, open whole`, () => openAllOf(release));
