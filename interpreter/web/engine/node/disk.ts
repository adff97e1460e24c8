// Node's files, for the engine to read.

import fs from "node:fs";
import path from "node:path";
import { FileError, type Host, type Stream } from "../host";
import { whenReady } from "./waiting";

const block = 65_536;

/** The system's words for an error, as in "ENOENT: no such file or directory, open 'x'". */
export function causeOf(error: unknown): string {
  const words = /^\w+: ([^,]+)/.exec((error as Error).message)?.[1] ?? String(error);
  return words[0].toUpperCase() + words.slice(1);
}

export function statOf(name: string): fs.Stats | undefined {
  try {
    return fs.statSync(name);
  } catch {
    return undefined;
  }
}

/** A name on disk may have its accents apart from their letters, while the rules' text has them joined. */
export function asSpeltOnDisk(wanted: string): string {
  const name = path.basename(wanted).normalize();
  if (statOf(wanted) || path.dirname(wanted) === wanted) return wanted;
  const folder = asSpeltOnDisk(path.dirname(wanted));
  try {
    const found = fs.readdirSync(folder).find((other) => other.normalize() === name);
    return found === undefined ? wanted : path.join(folder, found);
  } catch {
    return wanted;
  }
}

/** The engine's paths have `/` between their parts on every system. */
const generic = (name: string) => name.split(path.sep).join("/");

function wholePath(folder: string): string {
  const whole = path.resolve(folder);
  if (statOf(whole)) return generic(fs.realpathSync(whole));
  const above = path.dirname(whole);
  return generic(above === whole ? whole : path.join(wholePath(above), path.basename(whole)));
}

function read(wanted: string, most: number) {
  const longestPath = 4096;
  const name = wanted.length > longestPath ? "" : asSpeltOnDisk(wanted);
  const stat = statOf(name);
  if (!stat) return undefined;
  if (!stat.isFile()) throw new FileError(`\`${wanted}\` is not an ordinary file.`);
  const real = fs.realpathSync(name);
  if (path.extname(real).toLowerCase() !== path.extname(wanted).toLowerCase())
    throw new FileError(`\`${wanted}\` is a link to a file of another sort, so I will not read it.`);
  try {
    return { identity: generic(real), bytes: stat.size < most ? fs.readFileSync(real) : new Uint8Array(most) };
  } catch {
    throw new FileError(`I cannot read \`${wanted}\`.`, "Check that you are allowed to open it.");
  }
}

function whatIs(name: string) {
  const stat = statOf(name);
  return !stat ? "nothing" : stat.isFile() ? "file" : stat.isDirectory() ? "folder" : "other";
}

function namesIn(folder: string): string[] {
  const isKept = (entry: fs.Dirent) => !entry.isSymbolicLink() || whatIs(path.join(folder, entry.name)) !== "folder";
  try {
    return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (isKept(entry) ? entry.name : []));
  } catch (error) {
    throw new FileError(`I cannot read all of the folder \`${folder}\`: ${causeOf(error)}.`);
  }
}

export function readSome(descriptor: number): Uint8Array {
  const bytes = new Uint8Array(block);
  try {
    const count = whenReady(() => fs.readSync(descriptor, bytes));
    return bytes.subarray(0, count);
  } catch (error) {
    // Windows says so at the end of a pipe.
    if ((error as NodeJS.ErrnoException).code === "EOF") return new Uint8Array();
    throw new FileError(`I cannot read on: ${causeOf(error)}.`);
  }
}

function open(name: string): Stream | undefined {
  if (name === "-") return { readMore: () => readSome(0), close() {} };
  if (whatIs(name) === "folder") return undefined;
  try {
    const descriptor = fs.openSync(name, "r");
    return { readMore: () => readSome(descriptor), close: () => fs.closeSync(descriptor) };
  } catch {
    return undefined;
  }
}

export const disk = { read, whatIs, namesIn, open, wholePath } satisfies Host;
