// Links, zips and files, as they come from strangers. No browser is needed to read them.

import { gzipSync, strToU8, zipSync, type ZipOptions } from "fflate";
import assert from "node:assert/strict";
import { test } from "node:test";
import { fromBase85, toBase85 } from "../../interpreter/web/engine/carried";
import { takeIn } from "../../interpreter/web/workbench/files/intake";
import { Unreadable } from "../../interpreter/web/workbench/files/limits";
import { linkTo, readLink } from "../../interpreter/web/workbench/files/link";
import type { Parcel } from "../../interpreter/web/workbench/files/parcel";
import { linkOfVersion1, parcelOfVersion1 } from "./version1";

const picked = (files: Record<string, string | Uint8Array>) =>
  takeIn(new Map(Object.entries(files).map(([name, bytes]) => [name, new Blob([bytes as BlobPart])])));
const zipOf = (files: Record<string, string>, options: ZipOptions = {}) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), options);
const spaces = " ".repeat(17_000_000);

test("a link of version 1 is read", async () => {
  assert.deepEqual(await readLink(`https://club.example/${linkOfVersion1}`), parcelOfVersion1);
});

test("a link that is cut short or altered anywhere is never taken for rules", async () => {
  for (let end = "#rules=".length; end < linkOfVersion1.length; end += 7)
    await assert.rejects(readLink(linkOfVersion1.slice(0, end)), /cut short/);
  for (let place = 30; place < linkOfVersion1.length - 2; place += 11) {
    const other = linkOfVersion1[place] === "A" ? "B" : "A";
    await assert.rejects(readLink(linkOfVersion1.slice(0, place) + other + linkOfVersion1.slice(place + 1)), /damaged/);
  }
});

test("a link with the wrong things in it is refused", async () => {
  const altered = (change: object) => readLink(linkTo({ ...parcelOfVersion1, ...change } as Parcel));
  await assert.rejects(altered({ version: 2 }), /later release/);
  for (const change of [
    { files: { "../up.rules": "" }, layer: undefined },
    { files: { "start.exe": "" }, layer: undefined },
    { files: { "mud.rules": 7 } },
    { files: null },
    { top: "--with=x.rules", layer: undefined },
    { layer: "elsewhere.rules" },
    { beneath: [null] },
  ])
    await assert.rejects(altered(change), /does not hold rules/);
  await assert.rejects(readLink(`#rules=${Buffer.from(gzipSync(strToU8(spaces))).toString("base64url")}`), /16 MB/);
});

test("a zip that unpacks past the limit is refused, whatever its directory says", async () => {
  const zip = Buffer.from(zipOf({ "big.rules": spaces }));
  await assert.rejects(picked({ "big.zip": zip }), /more than 16 MB/);
  zip.writeUInt32LE(10, zip.lastIndexOf("PK\x01\x02") + 24);
  await assert.rejects(picked({ "big.zip": zip }), /more than 16 MB/);
  const many = Object.fromEntries(Array.from({ length: 600 }, (_, i) => [`${i}.rules`, ""]));
  await assert.rejects(picked({ "many.zip": zipOf(many) }), /more than 500 files/);
});

test("a broken zip is named", async () => {
  const zip = zipOf({ "a.rules": "value a = 1\n".repeat(50), "b.rules": "value b = 2\n" });
  for (const bytes of [zip.slice(0, zip.length - 30), zip.slice(0, 40), strToU8("no zip"), new Uint8Array()])
    await assert.rejects(picked({ "club.zip": bytes }), /“club.zip” cannot be unzipped/);
  await assert.rejects(picked({ "club.zip": zipOf({ "../a.rules": "" }) }), /cannot keep a file/);
});

test("a zip that is altered anywhere never gives a wrong text", async () => {
  const files: Record<string, string> = {
    "a.rules": "value a = 1\n".repeat(9),
    "map.png": "",
    "b.rules": "value b = 2\n",
  };
  for (const level of [0, 9] as const) {
    const zip = zipOf(files, { level });
    assert.deepEqual(Object.keys((await picked({ "club.zip": zip })).files), ["a.rules", "b.rules"]);
    for (let place = 0; place < zip.length; place++) {
      const altered = zip.with(place, zip[place] ^ 1);
      const opened = await picked({ "club.zip": altered }).catch((error) => assert.ok(error instanceof Unreadable));
      for (const [path, text] of Object.entries(opened?.files ?? {})) assert.equal(text, files[path], `byte ${place}`);
    }
  }
});

test("a zip as a Mac makes it gives the same files as a clean one", async () => {
  const zip = zipOf({
    "Game/me\u0302le\u0301e.rules": "\ufeffvalue a = 1\r\n",
    "Game/charts/units.csv": "name\n",
    "Game/.DS_Store": "",
    "Game/map.png": "",
    "__MACOSX/Game/._base.rules": "\0",
  });
  const { files, sheets } = await picked({ "Game.zip": zip });
  assert.deepEqual(files, { "mêlée.rules": "\ufeffvalue a = 1\r\n", "charts/units.csv": "name\n" });
  assert.deepEqual(sheets, []);
});

test("a spreadsheet that comes alone is for the user to explain", async () => {
  const { files, sheets } = await picked({ "units.csv": "name\n", "points.xlsx": "PK" });
  assert.deepEqual([files, sheets.map(({ name }) => name)], [{}, ["units.csv", "points.xlsx"]]);
});

test("what cannot be read says why", async () => {
  await assert.rejects(picked({ "old.rules": Buffer.from("# Mêlée", "latin1") }), /“old.rules” is not saved as UTF-8/);
  await assert.rejects(picked({ "rules.pdf": "" }), /opens .rules, .csv/);
});

test("what a page carries comes back byte for byte, whatever its length", () => {
  for (const byteAt of [() => 0, () => 255, (i: number) => i * 37 + 11]) {
    for (let length = 0; length < 40; length++) {
      const bytes = Uint8Array.from({ length }, (_, i) => byteAt(i));
      assert.deepEqual(fromBase85(toBase85(bytes)), bytes);
      assert.doesNotMatch(toBase85(bytes), /[<{}~?\\]/);
    }
  }
});
