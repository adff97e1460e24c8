import assert from "node:assert/strict";
import { after, test } from "node:test";
import { finish } from "../support/web/browser";
import { openWorkbench, volley, type Author } from "./author";

after(finish);

const rules = (author: Author) => author.page.locator(".rules-view");

function paste(author: Author, text: string) {
  return author.page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement?.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);
}

test("a book is changed by clicks, and each can be taken back", async () => {
  const author = await openWorkbench();
  const { page } = author;
  await author.openFiles({ "base.rules": volley["base.rules"] });
  await author.click("wall: −2");
  await page.keyboard.type("banana\n");
  await author.sees(".rules-view [role=alert]", "banana");
  await page.keyboard.press("Enter");
  await page.keyboard.type("-1\n");
  await author.sees(".rules-view .mark.yours", "was −2");
  await author.click("Say why: wall");
  await page.getByLabel("Why did you change it?").fill("<b>Too</b> strong");
  await author.click("Keep");
  await author.sees(".rules-view .why", "<b>Too</b> strong");

  await author.click("Add a modifier");
  await page.getByLabel("What it depends on").selectOption("range");
  await page.getByLabel("Test", { exact: true }).selectOption("<=");
  await page.getByLabel("Value", { exact: true }).fill("2");
  await page.getByLabel("Modifier", { exact: true }).fill("1");
  await page.getByLabel("In your own words").fill("Point blank");
  assert.deepEqual(await author.barriers(), []);
  await author.click("Add it");
  await author.sees(".rules-view .condition", "if range is 2 or less");

  await rules(author).getByRole("rowheader", { name: "1–6" }).click();
  for (const key of ["ArrowDown", "ArrowRight", "5", "Enter"]) await page.keyboard.press(key);
  await author.sees(".rules-view td.yours", "5 was 4");
  await author.settled();
  assert.deepEqual(await author.barriers(), []);
  assert.match(
    await author.text(),
    /## <b>Too<\/b> strong\nchange cover.wall to -1 was -2\n\n## Point blank\nadd cover.point_blank: \+1 when range <= 2\n\nchange to_hit\[7-12\] to 5 was 4/,
  );

  await author.click("Rules", "tab");
  await author.click("More for wall");
  await author.click("Strike out");
  await author.sees(".rules-view .clause.struck", "Wall");
  await author.click("Put back: wall");
  await rules(author).getByRole("button", { name: "wall: −2" }).waitFor();
  assert.doesNotMatch(await author.text(), /cover\.wall/);
  await author.leave();
});

test("a roster of 1,000 rows sorts, filters, scrolls and takes a pasted block", async () => {
  const author = await openWorkbench({ colorScheme: "dark" });
  const { page } = author;
  const units = Array.from({ length: 1000 }, (_, i) => `unit ${i},${(i * 7) % 1000}\n`).join("");
  await author.openFiles({
    "base.rules": 'ruleset "Host"\nroster Unit from "units.csv" { points: whole }\n',
    "units.csv": `name,points\n${units}`,
  });
  const names = rules(author).getByRole("rowheader");
  await author.sees(".rules-view .filters", "1000 rows");
  assert.ok((await names.count()) < 50);
  await author.click("Points");
  await author.click("Points");
  await author.sees(".rules-view tbody tr:first-child", "unit 857");
  await names.first().click();
  await page.keyboard.press("Control+End");
  await author.sees(".rules-view th:focus", /^unit 0 $/);

  await page.getByLabel("Filter Unit").fill("unit 857");
  await author.sees(".rules-view .filters", "2 of 1000 rows");
  await rules(author).getByRole("gridcell", { name: "999" }).click();
  await paste(author, "10\r\n20\r\n30\r\n");
  await author.sees(".rules-view [role=alert]", "room for 2 rows");
  await paste(author, "10\r\n20\r\n");
  await author.sees(".rules-view td.yours", "10 was 999");
  await author.settled();
  assert.deepEqual(await author.barriers(), []);
  assert.match(
    await author.text(),
    /\["unit 857"\].points to 10 was 999\nchange Unit\["unit 551"\].points to 20 was 857/,
  );
  await author.leave();
});
