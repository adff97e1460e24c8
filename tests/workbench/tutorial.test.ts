// Follows docs/tutorial.md step by step. With ADJUTANT_REFRESH=1 it also renews the pictures in docs/images.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import type { Locator } from "playwright-core";
import { finish } from "../support/web/browser";
import { openWorkbench } from "./author";

const docs = fileURLToPath(new URL("../../docs/", import.meta.url));
const tutorial = readFileSync(`${docs}tutorial.md`, "utf8");
const author = await openWorkbench({ viewport: { width: 1280, height: 720 } });
const { page } = author;
after(finish);

async function picture(name: string, of?: Locator) {
  await author.settled();
  if (!process.env.ADJUTANT_REFRESH) return;
  await page.mouse.move(0, 0);
  await (of ?? page).screenshot({ path: `${docs}images/${name}.png`, animations: "disabled" });
}

/** The tutorial quotes it, and the page shows it. */
async function quoted(selector: string, text: string) {
  assert.ok(tutorial.replace(/\s+/g, " ").includes(text), `The tutorial does not say: ${text}`);
  await author.settled();
  assert.ok((await author.read(selector)).includes(text), `${selector} says: ${await author.read(selector)}`);
}

const rule = (name: string) => page.locator(`[data-rule=${name}]`);
const field = (name: string) => page.locator("dialog").getByLabel(name, { exact: true });

test("1. change a number", async () => {
  await author.click(/^Hill Fight/);
  await author.click("Melee");
  await rule("melee_modifiers").locator("[data-clause=wall] button.value").click();
  await page.keyboard.type("-1\n");
  await page.locator(".odds-chart").waitFor();
  await author.sees(".moved[open] > summary", /^melee result.*%.*→.*%/);
  await picture("workbench");
});

test("2. add a rule", async () => {
  await rule("melee_modifiers").getByRole("button", { name: "Add a modifier" }).click();
  await field("What it depends on").selectOption({ label: "Something new…" });
  await field("The new fact").fill("muddy");
  await field("Modifier").fill("-1");
  await picture("tutorial-modifier", page.locator("dialog"));
  await author.click("Add it");
  await author.sees(".headline", "additions");
  await quoted(".headline", "1 correction and 2 additions");
});

test("3. start an argument", async () => {
  await author.click("Charges");
  await rule("may_charge").getByRole("button", { name: "Add a ban" }).click();
  await field("What it depends on").selectOption({ label: "Muddy" });
  await author.click("Add another test");
  await field("What it depends on").last().selectOption("attacker.arm");
  await field("Value").selectOption("cavalry");
  await field("In your own words").fill("Bogged");
  await author.click("Even where another line says otherwise", "checkbox");
  await author.click("Add it");
  await author.sees("#check h2", "1 fault found");
  await quoted("[data-code=conflict]", "led allows it, and bogged forbids it");
  assert.equal((await author.read("[data-clause=bogged] .wording")).match(/bogged/gi)?.length, 1);
  await picture("tutorial-conflict", page.locator("#check"));
  await page.locator("#check").getByRole("button", { name: "Try this situation" }).click();
  await author.sees("#ruling", "disagree");
  assert.equal(await author.read("[data-key=muddy] .words"), "Muddy");
});

test("4. settle it in the text", async () => {
  await author.click("Text", "tab");
  await page.locator(".cm-line", { hasText: "bogged" }).last().click();
  await page.keyboard.press("End");
  await page.keyboard.insertText(" overrides led");
  await quoted("#check h2", "No gaps or conflicts");
  const shown = /```rules house-rules.rules\n(.*?)\n```/s.exec(tutorial)?.[1];
  assert.equal((await author.text()).trim(), shown);

  await author.click("Keep as an example");
  await page.keyboard.type("the general cannot help\n");
  await author.sees("#editor", /example \w*general_cannot_help/);
  await quoted("#check h2", "No gaps or conflicts");
});

test("5. lay it on the errata, and take it to the club", async () => {
  await page.locator("#chain").click();
  await author.click("Errata", "checkbox");
  await author.sees("#chain", "Hill FightErrataHouse rules");
  await author.closeDialog();
  await quoted("#check h2", "No gaps or conflicts");
  await author.click("Make");
  assert.match(String((await author.download(/^The sheet/)).bytes), /muddy/i);
  await author.leave();
});
