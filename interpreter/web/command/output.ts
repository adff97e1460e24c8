// Every file that a command writes goes through here, so that none is ever left half written.

import fs from "node:fs";
import path from "node:path";
import { FileError } from "../engine/host";
import { causeOf, statOf } from "../engine/node/disk";

function writing(name: string, work: () => void) {
  try {
    work();
  } catch (error) {
    if (error instanceof FileError) throw error;
    const hint = (error as NodeJS.ErrnoException).code === "ENOENT" ? "Make its folder first." : "";
    throw new FileError(`I cannot write \`${name}\`: ${causeOf(error)}.`, hint);
  }
}

const targetOf = (name: string) => (statOf(name) ? fs.realpathSync(name) : name);

export function requireWritable(name: string) {
  const old = statOf(name);
  if (old && !old.isFile()) throw new FileError(`I cannot write \`${name}\`, since it is not an ordinary file.`);
  writing(name, () => {
    if (old) fs.accessSync(name, fs.constants.W_OK);
    fs.accessSync(path.dirname(targetOf(name)), fs.constants.W_OK);
  });
}

/** Writes a draft beside the target, and calls `place` once it is safely on the disk. */
function draftFor(target: string, bytes: Uint8Array, place: (draft: string) => void) {
  const draft = path.join(path.dirname(target), `.adjutant-${crypto.randomUUID()}`);
  try {
    fs.writeFileSync(draft, bytes, { flag: "wx", flush: true });
    place(draft);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** It keeps the permissions of a file that is there, and any link that leads to it. */
export function write(name: string, bytes: Uint8Array) {
  requireWritable(name);
  const [old, target] = [statOf(name), targetOf(name)];
  writing(name, () =>
    draftFor(target, bytes, (draft) => {
      if (old && old.mode !== fs.statSync(draft).mode) fs.chmodSync(draft, old.mode & 0o777);
      fs.renameSync(draft, target);
    }),
  );
}

export function writeNew(name: string, bytes: Uint8Array) {
  writing(name, () =>
    draftFor(name, bytes, (draft) => {
      if (fs.lstatSync(name, { throwIfNoEntry: false }))
        throw new FileError(`\`${name}\` is there already, and I will not write over it.`, "Choose another name.");
      // Claiming the name first leaves no moment in which another's file could be replaced.
      fs.closeSync(fs.openSync(name, "wx"));
      fs.renameSync(draft, name);
    }),
  );
}

export function writeInFolder(name: string, bytes: Uint8Array) {
  writing(name, () => fs.mkdirSync(path.dirname(name), { recursive: true }));
  write(name, bytes);
}
