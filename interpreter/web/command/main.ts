#!/usr/bin/env node
// The `adjutant` command under Node. The work is done on a second thread, since only such a thread can be given a
// stack as deep as legal rules need on every system.

import { isatty } from "node:tty";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import { refusal } from "../engine/results";
import { feedInput } from "./input";
import type { Looks } from "./screen";

const args = process.argv.slice(2);
const isTerminal = (descriptor: number) => isatty(descriptor) && process.env.TERM !== "dumb";
const widthOf = ({ columns }: NodeJS.WriteStream) => Math.min(Math.max(columns || 100, 40), 130);
const looks: Looks = {
  widths: {
    out: isTerminal(1) ? widthOf(process.stdout) : undefined,
    error: isTerminal(2) ? widthOf(process.stderr) : undefined,
  },
  hasColour: !process.env.NO_COLOR,
  canConverse: isTerminal(0) && isTerminal(1),
};

// One command calls few of the engine's functions, and fewer of the solver's.
setFlagsFromString("--wasm-lazy-compilation");
setFlagsFromString("--wasm-lazy-validation");

new Worker(new URL("work.js", import.meta.url), { workerData: { args, looks }, resourceLimits: { stackSizeMb: 64 } })
  .on("message", feedInput)
  .on("error", (error) => {
    const message = `Something went wrong in Adjutant itself: ${error.message}.`;
    if (args.includes("--json")) console.log(JSON.stringify(refusal("limit", message)));
    else console.error(`error[limit]: ${message}`);
    process.exitCode = 2;
  })
  .on("exit", (status) => (process.exitCode ??= status));
