// Each part of the workbench, as its users go through it.

import { unzipSync } from "fflate";
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { finish } from "../support/web/browser";
import { adjutant, scratch, write } from "../support/web/command";
import { Author, makeWorkbench, openWorkbench, volley, workbenchAddress } from "./author";

const author = await openWorkbench();
const { page } = author;
after(finish);

const chart = (within: string) =>
  page.$$eval(`${within} .odds-chart tbody tr`, (rows) =>
    rows.map((row) => [...row.children].map((cell) => cell.textContent).join("|")),
  );

test("the opening screen has no barriers", async () => {
  await author.sees(".games", "Hill Fight");
  assert.deepEqual(await author.barriers(), []);
});

test("a change shows its odds, and its situation can be tried and kept", async () => {
  await author.openFiles(volley);
  await author.sees(".headline", "1 correction. 2 rulings differ.");
  assert.match(String(await chart("#changes")), /yes\|\|(33.3%\|50.0%|16.7%\|33.3%)/);
  assert.deepEqual(await author.barriers(), []);

  await author.click("Try this situation");
  await page.locator("[data-key=shot] input[value='6']").click();
  await author.sees("#answer", /yes/i);
  assert.deepEqual(await author.barriers(), []);
  await author.click("Keep as an example");
  await page.locator("#name").fill("a six");
  await author.click("Keep");
  await author.sees("#notices", "Kept");
  assert.match(await author.text(), /example a_six \{.*walled = yes.*expect hits/s);
  await author.settled();
  assert.match(await author.read("#answer"), /yes/i);
  await author.click("What changes", "tab");
});

test("a fault comes with its situation, its place and its rule", async () => {
  await author.append("replace table to_hit: whole by range {\n  | 1-11 | 4 |\n}\n");
  await author.sees("#check h2", "1 fault found");
  await author.sees("[data-code=gap] .situation", "range 12");
  await page.locator("[data-code=gap]").getByRole("button", { name: "Try this situation" }).click();
  await author.sees("#ruling", /no row/);
  await page.locator("[data-code=gap]").getByRole("button", { name: "Go to the rule" }).click();
  assert.equal(await page.locator("#tab-rules").getAttribute("aria-selected"), "true");
  await page.locator("[data-code=gap]").getByRole("button", { name: "See the text" }).click();
  await author.sees(".cm-activeLine", "replace table");

  await page.keyboard.press("Control+z");
  await author.sees("#check h2", "No gaps or conflicts");
  await page.keyboard.press("Control+Shift+z");
  await author.sees("#check h2", "1 fault found");
  await author.click("Undo");
  await author.click("What changes", "tab");
});

test("the editor colours, completes, tidies, and follows and renames a name across files", async () => {
  await author.append("add   cover.smoke:-1 when ");
  await page.keyboard.type("walle");
  await page.locator(".cm-tooltip-autocomplete").getByText("walled").first().click();
  await author.click("Tidy");
  await author.sees(".cm-line", /^add cover.smoke: -1 when walled$/);
  assert.equal(await page.locator("[data-scope^=keyword]", { hasText: "when" }).count(), 1);

  await page.locator(".cm-line", { hasText: "cover.smoke" }).click();
  await page.keyboard.press("End");
  await page.keyboard.press("F2");
  await page.locator("#name").fill("fenced");
  await page.keyboard.press("Enter");
  await author.sees(".cm-line", "when fenced");
  await page.locator(".cm-line", { hasText: "cover.smoke" }).click();
  await page.keyboard.press("F12");
  await author.sees(".cm-activeLine", "fact fenced");
  assert.deepEqual(await author.barriers(), []);

  await author.click("Undo");
  assert.equal(await author.text(), volley["base.rules"]);
});

test("the movers come as a table, a heat map and a spreadsheet", async () => {
  await author.openFiles({
    "base.rules": `ruleset "Muster"
roster Unit from "units.csv" { skill: whole  armour: whole }
fact attacker: Unit
fact target: Unit
value kills = d6 + attacker.skill > target.armour
`,
    "units.csv": "name,skill,armour\nScouts,0,3\nGuards,1,4\nTank,2,6\n",
    "spring.rules": 'variant "Spring" amends "base.rules"\nchange Unit["Tank"].armour to 7 was 6\n',
  });
  await author.sees("#movers", "2 of 9 cases moved");
  assert.match(await author.read(".heat-map tbody tr"), /Guards[−-]16.7%/);
  const table = String((await author.download("Save all as a spreadsheet")).bytes);
  assert.equal(table.trim().split("\n").length, 3);
  assert.deepEqual(await author.barriers(), []);
});

test("the movers open on a matchup that differs, and never say that none moved on the way", async () => {
  await author.goHome();
  await page.evaluate(() => {
    const said = new Set<string>();
    const note = () => said.add(document.querySelector("#movers .document p")?.textContent ?? "");
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
    Object.assign(globalThis, { said });
  });
  await author.click(/Spring points/);
  await author.sees("#movers", /The mean of worth: \d+ of 3600 cases moved/);
  await author.settled();
  assert.doesNotMatch(await page.evaluate<string>("[...said].join()"), /none of/);

  const more = page.locator("#movers .sideways:has(+ * > .heat-map) button:enabled");
  await more.first().waitFor();
  const biggest = await page.locator(".heat-map .biggest").first().boundingBox();
  const view = await page.locator(".scroller:has(.heat-map)").boundingBox();
  assert.ok(biggest && view && biggest.x > view.x && biggest.x + biggest.width <= view.x + view.width + 1);

  await page.locator("#movers select").first().selectOption("models_shot");
  await author.sees("#movers", "none of 3600 cases moved");
});

test("all that Make gives is what the command makes from the zip", async () => {
  await author.openFiles(volley);
  await author.click("Make");
  const zip = await author.download(/^The files/);
  write(unzipSync(zip.bytes));
  for (const [button, command] of [
    [/^The sheet/, "sheet"],
    [/^The page of changes/, "diff"],
    [/^The phone page/, "app"],
  ] as const) {
    adjutant(command, "club.rules", "-o", "native.html");
    // The situations on a page of changes are the solver's choice.
    const gist = (html: string) => (command === "diff" ? html.split("Only when")[0].replace(/[\d.]+%/g, "") : html);
    const native = readFileSync(join(scratch, "native.html"), "utf8");
    assert.ok(gist(String((await author.download(button)).bytes)) === gist(native), command);
  }
  const errata = await author.download(/^The errata/);
  assert.equal(errata.name, "club-errata.md");
  assert.match(String(errata.bytes), /cover\.wall/);
  assert.deepEqual(await author.barriers(), []);
  await author.closeDialog();

  await author.click("Share");
  const link = await page.locator("#link").inputValue();
  await author.closeDialog();
  await author.append("# later\n");
  for (const open of [() => author.drop({ [zip.name]: zip.bytes }), () => author.openLink(link)]) {
    await open();
    await author.sees("#notices", "Opened as a copy");
    assert.equal(await author.text(), volley["club.rules"]);
    await author.click("Close");
  }
});

test("Compare takes an edition from outside, in words and side by side", async () => {
  await author.click("Compare", "tab");
  await author.sees("#comparison", "1 correction");
  const second = volley["base.rules"].replace("| 7-12 | 4 |", "| 7-12 | 5 |");
  const upload = { name: "base.rules", mimeType: "text/plain", buffer: Buffer.from(second) };
  await page.locator("#compare input[type=file]").nth(1).setInputFiles(upload);
  await author.sees("#comparison .marking", /4/);
  assert.deepEqual(await author.barriers(), []);
  await author.click("Side by side", "tab");
  await author.sees(".cm-merge-b .cm-changedLine", /7-12 *\| 5/);
  assert.equal(await author.text(), volley["club.rules"]);
});

test("house rules can be laid on errata", async () => {
  await author.drop({ "errata.rules": 'errata "Errata" amends "base.rules"\nchange cover.wall to -3 was -2\n' });
  await author.click("Add to this game");
  await page.locator("#chain").click();
  await author.click("Errata", "checkbox");
  await author.sees("#chain", "VolleyErrataClub");
  assert.deepEqual(await author.barriers(), []);
  await author.closeDialog();
  await page.locator("[data-code=stale]").waitFor();
});

test("markup in a file, a cell or a file's name stays text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  await author.openFiles({
    "base.rules": `## ${markup}\nruleset "${markup}"
## ${markup} [a](https://example.org/) ![b](https://example.org/b.png)
roster Unit from "${markup}.csv" { power: whole }
## ${markup} [a](https://example.org/) ![b](https://example.org/b.png)
fact unit: Unit
value blow = d6 + unit.power`,
    [`${markup}.csv`]: `name,power\n${markup},1\n`,
    [`${markup}.rules`]: `variant "</title>${markup}" amends "base.rules"
## ${markup}
change Unit["${markup}"].power to 2
value more = unit`,
  });
  await author.sees("#changes", markup);
  await author.click("Try it", "tab");
  await author.click("Text", "tab");
  const line = await page.locator(".cm-line", { hasText: "value more" }).boundingBox();
  await page.mouse.move(Number(line?.x) + 135, Number(line?.y) + 10);
  await author.sees(".cm-tooltip", markup);
  const intruders = () => page.locator("#workbench :is(img, a[href], script)").count();
  assert.equal(await intruders(), 0);
  await author.click("Compare", "tab");
  await author.sees("#comparison", markup);
  assert.equal(await intruders(), 0);
  await author.goHome();
  await author.sees(".works", markup);
  assert.equal(await intruders(), 0);
  assert.deepEqual(author.troubles, []);
});

test("the page's policy stops a script that is not its own, and any request", async () => {
  const stopped = await page.evaluate(async () => {
    document.body.append(Object.assign(document.createElement("script"), { text: "globalThis.hasRun = true" }));
    return [
      !("hasRun" in globalThis),
      await fetch("data:,x").then(
        () => false,
        () => true,
      ),
    ];
  });
  assert.deepEqual(stopped, [true, true]);
  author.troubles = [];
});

test("a new game can be made by keyboard, in the dark, on a phone", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: "dark" });
  assert.deepEqual(await author.barriers(), []);
  await page.getByRole("button", { name: "Start a new game…" }).press("Enter");
  await page.keyboard.type("Pike and Shot\n");
  await author.sees("#chain", "Pike and Shot");
  await page.locator("#tab-rules").press("ArrowRight");
  await page.locator("#editor").waitFor();
  await author.append("change fire_modifiers.wall to -9 was -5");
  await author.sees("#handle", "to mend");
  await page.locator("#handle").press("Enter");
  await page.locator(".found").waitFor();
  assert.deepEqual(await author.barriers(), []);
  await author.leave();
});

test("a club's own rules open in the page that it hands out", async () => {
  write({ "books/volley/base.rules": volley["base.rules"] });
  write({ "ours/club.rules": `# </script><!--\n${volley["club.rules"].replace("base", "../books/volley/base")}` });
  const member = await Author.arrive(await page.context().browser()!.newContext(), makeWorkbench("ours/club.rules"));
  await member.sees(".headline", "1 correction");
  assert.match(await member.text(), /^# <\/script>/);
  assert.equal(await member.read("#text option"), "books/volley/base.rules\nours/club.rules");
  await member.leave();
  assert.match(adjutant("workbench", "nowhere.rules", "-o", "w.html").findings?.[0].message ?? "", /cannot find/);
});

test("the one file is under 16 MB", () => {
  const { size } = statSync(new URL(workbenchAddress()));
  assert.ok(size < 16_000_000, `It has ${size} bytes.`);
});
