// Nothing is lost: each mishap gets a plain message, and the work remains.

import { strFromU8, unzipSync } from "fflate";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { finish } from "../support/web/browser";
import { Author, openWorkbench, volley } from "./author";
import { linkOfVersion1, storedOfVersion1 } from "./version1";

/** Lets a test fill the disk, and break the worker that is given a certain command. */
const mishaps = `
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (value) {
    if (globalThis.isFull) throw new DOMException("No room.", "QuotaExceededError");
    return put.call(this, value);
  };
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (request) {
    const fate = globalThis.fates?.[request.args?.[0] ?? (typeof request === "string" && "lsp")];
    if (fate === "dies") this.dispatchEvent(new ErrorEvent("error", { message: "Out of memory." }));
    else if (fate !== "hangs") post.call(this, request);
  };`;

const author = await openWorkbench({}, mishaps);
const { page } = author;
after(finish);

const textIn = (zip: Uint8Array, path: string) => strFromU8(unzipSync(zip)[path]);

/** As if another tab had saved them. */
const store = (...records: object[]) =>
  page.evaluate(async (records) => {
    const request = indexedDB.open("adjutant workbench");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction("works", "readwrite");
    for (const record of records) transaction.objectStore("works").put(record);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    dispatchEvent(new Event("focus"));
  }, records);

test("a reload in the middle of a line finds it as it was left", async () => {
  await author.openFiles(volley);
  await author.append("add cover.smoke: -1 wh");
  await author.saved();
  await page.reload();
  assert.match(await author.text(), /add cover.smoke: -1 wh$/);
  await author.sees("#check h2", "1 mistake to mend");
  await author.append("en range > 9\n");
  await author.sees("#check h2", "No gaps or conflicts");
});

test("two tabs follow each other, and if both change the rules at once both are kept", async () => {
  await author.sees("#chain", "VolleyClub");
  const other = await Author.arrive(page.context());
  await other.click(/^Volley ▸ Club/);
  await other.append("# second tab\n");
  await author.sees("#editor", "# second tab");

  await page.evaluate("globalThis.isFull = true");
  await author.append("# only here\n");
  await author.sees("#unsaved", "no more room");
  await other.append("# only there\n");
  await other.saved();
  await page.evaluate("globalThis.isFull = false");
  await author.click("Try again");
  await author.sees("#notices", "Both are kept");
  await author.saved();

  await other.page.reload();
  assert.match(await other.text(), /second tab\n# only there\n$/);
  await other.goHome();
  await other.page.locator(".works > li").nth(1).waitFor();
  await other.click(/^Volley ▸ Club/);
  assert.match(await other.text(), /second tab\n# only here\n$/);
  await other.leave();
});

test("a full store is told at once, with the zip on offer", async () => {
  await page.evaluate("globalThis.isFull = true");
  await author.append("# precious\n");
  await author.sees("#unsaved", "not being saved");
  assert.match(textIn((await author.download("Save a zip")).bytes, "club.rules"), /# precious/);
  await author.goHome();
  await author.click(/^The rules that you had open/);
  assert.match(await author.text(), /# precious/);

  await page.evaluate("globalThis.isFull = false");
  await author.append("# more\n");
  await page.locator("#unsaved").waitFor({ state: "detached" });
});

test("a worker that dies gives no verdict, and the next attempt does", async () => {
  await page.evaluate("globalThis.fates = { check: 'dies', lsp: 'dies' }");
  await author.append("# again\n");
  await author.sees("#check", "could not be worked out");
  assert.equal(await author.read("#check h2"), "!Could not be checked");
  await author.sees("#notices", "Your text is safe");
  await page.evaluate("globalThis.fates = {}");
  await page.locator("#check").getByRole("button", { name: "Try again" }).click();
  await author.sees("#check h2", "No gaps or conflicts");
  await author.append("value wrong = nonesuch");
  await page.locator(".cm-lintRange-error").waitFor();
  await author.click("Undo");
});

test("long work shows no old verdict, and can be stopped", async () => {
  await author.settled();
  await page.evaluate("globalThis.fates = { check: 'hangs', 'bench-digest': 'hangs' }");
  await author.append("# slow\n");
  assert.equal(await author.read("#check h2"), "Checking…");
  assert.equal(await page.locator(".outdated[inert] .headline").count(), 1);
  await page.locator("#check").getByRole("button", { name: "Stop" }).click();
  await author.sees("#check h2", "Not checked");
  await page.evaluate("globalThis.fates = {}");
  await author.append("# quick\n");
  await author.settled();
  await author.sees("#check h2", "No gaps or conflicts");
});

test("a rule that hits a limit is named, and can be undone", async () => {
  await author.append(`value vast = ${"9".repeat(1001)}\n`);
  await author.sees("#check", /1,?000 digits/);
  await author.click("Undo");
  await author.sees("#check h2", "No gaps or conflicts");
});

test("a broken zip or workbook, or half a link, leaves the work as it is", async () => {
  const before = await author.text();
  await author.drop({ "club.zip": "PK\x03\x04 and no more" });
  await author.sees("#notices", "“club.zip” cannot be unzipped");
  await author.openLink(linkOfVersion1.slice(0, -40));
  await author.sees("#notices", "That link was cut short");
  await author.drop({ "units.xlsx": "PK\x03\x04 and no more" });
  await author.sees("dialog", /damaged|cannot|could not/);
  await author.closeDialog();
  assert.equal(await author.text(), before);
});

test("a link of version 1 opens as a copy, and says that the book has changed since", async () => {
  await author.openLink(linkOfVersion1);
  await author.sees("#notices", "made for another version of “Hill Fight”");
  assert.match(await author.text(), /^variant "Mud"/);
  await author.saved();
  await author.goHome();
  await page.locator(".works > li").nth(2).waitFor();
});

test("work that version 1 stored opens, and a later release's is left alone", async () => {
  await store(storedOfVersion1, { version: 2, id: "later", title: "From the future", saved: 0 });
  await author.sees(".works > li", /From the future.*A later release/);

  await page.locator(".works > li", { hasText: "Stored long ago" }).getByRole("button", { name: "Remove" }).click();
  await author.click("Put it back");
  await author.click(/^Stored long ago/);
  assert.equal(await author.text(), storedOfVersion1.files["old.rules"]);
});

test("the work that release 1.1.0 stored, its link and its zip open whole", async () => {
  const released = (name: string) => readFileSync(new URL(`../release/1.1.0/${name}`, import.meta.url));
  const { link, stored } = JSON.parse(String(released("work.json"))) as { link: string; stored: object };
  await store(stored);
  for (const open of [
    () => author.click(/^Muster ▸ Club/),
    () => author.openLink(link),
    () => author.drop({ "work.zip": released("work.zip") }),
  ]) {
    await author.goHome();
    await page.locator("#opening").waitFor();
    await open();
    await author.sees("#chain", "MusterClub");
    await author.click("Share");
    const { bytes } = await author.download("Save a zip");
    for (const name of ["muster.rules", "units.csv", "club.rules"])
      assert.equal(textIn(bytes, name), String(released(`files/${name}`)));
    assert.equal(JSON.parse(textIn(bytes, "workbench.json")).layer, "club.rules");
    await author.closeDialog();
  }
  await author.leave();
});

test("a browser that refuses storage says so before any work is done, and still works", async () => {
  const guest = await openWorkbench({}, "indexedDB.open = () => { throw new DOMException('No.', 'SecurityError') }");
  await guest.sees("#opening", "will not save your work");
  await guest.openFiles(volley);
  await guest.sees("#unsaved", "will not save your work");
  assert.equal(textIn((await guest.download("Save a zip")).bytes, "base.rules"), volley["base.rules"]);
  await guest.leave();
});
