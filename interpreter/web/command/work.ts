// The command's own thread: it hands the engine Node's files and terminal.

import start from "#whole-engine";
import fs from "node:fs";
import { createRequire } from "node:module";
import { workerData } from "node:worker_threads";
import { Engine } from "../engine/engine";
import type { Host, Terminal } from "../engine/host";
import { disk } from "../engine/node/disk";
import { solverOf } from "../engine/solver";
import { Input } from "./input";
import { requireWritable, write, writeInFolder, writeNew } from "./output";
import { Screen, type Looks } from "./screen";
import { Watched } from "./watch";

const { args, looks } = workerData as { args: string[]; looks: Looks };
const beside = (name: string) => fs.readFileSync(new URL(name, import.meta.url));
const screen = new Screen();
let input: Input | undefined;
let watching: { files: Watched; asJson: boolean } | undefined;

const host: Host = {
  ...disk,
  requireWritable,
  readPart: beside,
  read(path, most) {
    watching?.files.note(path);
    return disk.read(path, most);
  },
  progress: (activity, done, total) => screen.progress(activity, done, total),
  openSolver: solverOf(() => ({
    start: createRequire(import.meta.url)("./z3.cjs"),
    module: new WebAssembly.Module(beside("z3.wasm")),
  })),
};

const terminal: Terminal = {
  ...looks,
  write,
  writeNew,
  writeInFolder,
  print: (channel, text) => screen.print(channel, text),
  widthOf: (channel) => looks.widths[channel],
  readLine: (prompt) => screen.readLine(prompt),
  waitForInput: (milliseconds) => (input ??= new Input()).wait(milliseconds),
  readInput: () => (input ??= new Input()).read(),
  watch(asJson) {
    watching ??= { files: new Watched(), asJson };
    if (!asJson && looks.widths.out) screen.print("out", "\x1b[H\x1b[2J");
  },
};

const engine = await Engine.start(start, beside("whole.wasm"), host);
let exit = engine.run(args, terminal);
// Bad words read no file, and will be no better next time.
while (watching && !watching.files.isEmpty) {
  const time = new Date().toTimeString().slice(0, 8);
  const remark = watching.asJson ? "" : `\nChecked at ${time}. Waiting for you to save; Ctrl-C stops.\n\n`;
  if (!screen.print("out", remark)) break;
  watching.files.waitForASave();
  screen.startClock();
  exit = engine.run(args, terminal);
}
if (screen.isFull) screen.print("error", "error[file]: I could not write all of the answer. Is the disk full?\n");
process.exit(screen.isFull ? 2 : exit);
