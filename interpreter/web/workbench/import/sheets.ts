// From a file as it was dropped to sheets of text, which the service reads.

import { strToU8, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { Unreadable } from "../files/limits";
import { unzipped } from "../files/zip";

export interface Sheet {
  /** In its workbook. */
  title: string;
  /** What it would be kept as. */
  path: string;
  text: string;
}

/** Empty ones included: the reader makes room for all up to the furthest. */
const mostCells = 2_000_000;
const saveAsCsv = "Save the sheet that you need as CSV, and open that.";

/** A rule file names it between quotation marks, and from its own folder. */
function fileName(words: string): string {
  return words.replace(/[^\p{L}\p{N}._ ()-]+/gu, "-").replace(/^[-. ]+/, "") || "sheet";
}

function columnNumber(letters: string): number {
  return [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
}

/** Its own parts alone, unpacked within the limits, so that the reader meets no surprise. */
async function withinLimits(name: string, bytes: Uint8Array): Promise<Uint8Array> {
  const parts: Record<string, Uint8Array> = {};
  let cells = 0;
  for (const [path, part] of unzipped(name, bytes, (path) => /\.(xml|rels)$/.test(path))) {
    // The reader would take a formula's error, such as #REF!, for an empty cell.
    const text = (await part.text()).replace(/(?<=\st=["'])e(?=["'])/g, "str");
    parts[path] = strToU8(text);
    let rows = 0;
    let columns = 1;
    for (const [, letters, row] of text.matchAll(/\sr=["']([A-Z]*)(\d+)["']/g)) {
      rows = Math.max(rows, Number(row));
      columns = Math.max(columns, columnNumber(letters));
    }
    cells += rows * columns;
  }
  if (cells > mostCells) throw new Unreadable("This workbook is too large to open here.");
  return zipSync(parts, { level: 0 });
}

function cellText(value: unknown): string {
  if (value instanceof Date) return value.toISOString().slice(0, 10);
  // A spreadsheet shows fifteen digits, which hides what binary fractions leave over.
  const text = typeof value === "number" ? String(Number(value.toPrecision(15))) : String(value ?? "");
  return /[",;|\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

async function sheetsOfWorkbook(name: string, bytes: Uint8Array): Promise<Sheet[]> {
  const workbook = new Blob([(await withinLimits(name, bytes)) as BlobPart]);
  const sheets = (await readWorkbook(workbook)).filter(({ data }) => data.length);
  if (!sheets.length) throw new Unreadable("This workbook has no cells filled in.");
  return sheets.map(({ sheet, data }) => ({
    title: sheet,
    path: `${fileName(sheets.length > 1 ? sheet : name.replace(/\.\w+$/, ""))}.csv`,
    text: data.map((row) => `${row.map(cellText).join(",")}\n`).join(""),
  }));
}

export async function sheetsOf(path: string, bytes: Uint8Array): Promise<Sheet[]> {
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (/\.xlsx$/i.test(name)) {
    return sheetsOfWorkbook(name, bytes).catch((error: unknown) => {
      const why = error instanceof Unreadable ? error.message : "This workbook cannot be read.";
      throw new Unreadable(`${why} ${saveAsCsv}`);
    });
  }
  try {
    return [{ title: name, path: fileName(name), text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) }];
  } catch {
    throw new Unreadable("This file is not UTF-8 text. Save it from the spreadsheet as “CSV UTF-8”, or as .xlsx.");
  }
}
