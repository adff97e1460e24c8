import { strToU8, zipSync } from "fflate";
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { finish } from "../support/web/browser";
import { openWorkbench } from "./author";

after(finish);

/** A number in brackets is formatted as a date. */
function workbook(rows: (string | number | [number])[][], more = "") {
  const cell = (value: string | number | [number], place: string) =>
    typeof value === "string"
      ? `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`
      : `<c r="${place}" s="${Array.isArray(value) ? 1 : 0}"><v>${value}</v></c>`;
  const data = rows.map(
    (row, r) => `<row r="${r + 1}">${row.map((value, c) => cell(value, `${"ABCDE"[c]}${r + 1}`)).join("")}</row>`,
  );
  const relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${relations}"><sheets><sheet name="Units" sheetId="1" r:id="a"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="${relations}/worksheet" Target="worksheets/sheet1.xml"/><Relationship Id="b" Type="${relations}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs></styleSheet>`,
    "xl/worksheets/sheet1.xml": `<worksheet><sheetData>${data.join("")}${more}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])));
}

const units = [
  ["Name", "Pts", "Move"],
  ["&lt;i&gt;Scouts, light", 115, 6],
  ["Guns", 200, [45293] as [number]],
  ["Horse", 90, 12],
];

test("a workbook becomes a roster, and a points sheet then updates it", async () => {
  const author = await openWorkbench();
  const { page } = author;
  await page.locator("#opening").waitFor();
  await author.drop({ "units.xlsx": workbook(units) });
  await author.sees("#import .dates", "Row 3, under Move: 2024-01-02");
  assert.deepEqual(await author.barriers(), []);
  await page.getByLabel("should be").fill("1/2");
  await author.click("Mend");
  await author.sees("#import .preview", "1/2");
  await page.getByLabel("What is each row?").fill("Unit");
  await author.click("Bring it in");
  await author.sees(".rules-view tbody", "<i>Scouts, light");
  assert.match(await author.text(), /roster Unit from "units.csv" {\n {2}pts: whole\n {2}move: number\n}/);

  await author.click("Rules", "tab");
  const broken = '<row r="2"><c r="A2" t="str"><v>Horse</v></c><c r="B2" t="e"><v>#REF!</v></c></row>';
  await author.drop({ "spring.xlsx": workbook([["Name", "Pts"]], broken) });
  await author.sees("#import [role=alert]", /Row 2: .*#REF!/);
  await author.closeDialog();
  await author.drop({
    "spring.xlsx": workbook([
      ["Name", "Pts"],
      ["Horse", 95],
    ]),
  });
  await author.sees("#import label:has(:checked)", "An update to Unit: pts");
  await author.click("Bring it in");
  await author.sees(".rules-view td.yours", "95 was 90");
  await author.leave();
});

test("a workbook that is broken or too large is refused plainly", async () => {
  const author = await openWorkbench();
  await author.page.locator("#opening").waitFor();
  const refused: [Uint8Array, string][] = [
    [workbook(units).slice(0, 300), "cannot be"],
    [strToU8("Name,Pts"), "cannot be"],
    [workbook(units, " ".repeat(20_000_000)), "more than"],
    [workbook(units, '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "too large"],
  ];
  for (const [bytes, why] of refused) {
    await author.drop({ "army.xlsx": bytes });
    await author.sees("#import [role=alert]", why);
    await author.closeDialog();
  }
  await author.leave();
});
