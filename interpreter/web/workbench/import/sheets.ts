// From a file as it was dropped to sheets of text, which the service reads.

import { strFromU8, unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";

export interface Sheet {
  /** In its workbook. */
  title: string;
  /** What it would be kept as. */
  path: string;
  text: string;
}

/** Its message is for the user. */
export class Unreadable extends Error {}

const mostUnpackedBytes = 32_000_000;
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

function requireModest(bytes: Uint8Array) {
  const tooLarge = new Unreadable(`This workbook is too large to open here. ${saveAsCsv}`);
  let unpacked = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      unpacked += /\.(xml|rels)$/.test(name) ? originalSize : 0;
      if (unpacked > mostUnpackedBytes) throw tooLarge;
      return name.endsWith(".xml");
    },
  });
  let cells = 0;
  for (const part of Object.values(parts)) {
    let rows = 0;
    let columns = 1;
    for (const [, letters, row] of strFromU8(part).matchAll(/\sr=["']([A-Z]*)(\d+)["']/g)) {
      rows = Math.max(rows, Number(row));
      columns = Math.max(columns, columnNumber(letters));
    }
    cells += rows * columns;
  }
  if (cells > mostCells) throw tooLarge;
}

function cellText(value: unknown): string {
  if (value instanceof Date) return value.toISOString().slice(0, 10);
  // A spreadsheet shows fifteen digits, which hides what binary fractions leave over.
  const text = typeof value === "number" ? String(Number(value.toPrecision(15))) : String(value ?? "");
  return /[",;|\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

async function sheetsOfWorkbook(name: string, bytes: Uint8Array): Promise<Sheet[]> {
  requireModest(bytes);
  const sheets = (await readWorkbook(bytes.slice().buffer)).filter(({ data }) => data.length);
  if (!sheets.length) throw new Unreadable("This workbook has nothing in it.");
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
      if (error instanceof Unreadable) throw error;
      throw new Unreadable(`This workbook cannot be read. It may be damaged, or locked by a password. ${saveAsCsv}`);
    });
  }
  try {
    return [{ title: name, path: fileName(name), text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) }];
  } catch {
    throw new Unreadable("This file is not UTF-8 text. Save it from the spreadsheet as “CSV UTF-8”, or as .xlsx.");
  }
}
