// The npm package beside other engines on melee.rules, in this one process; and its odds beside the native command's.
//
//   tsx tests/benchmarks/npm_rates.ts WORKLOADS [rulings | odds]
//
// It writes the situations into the current folder. Every timed answer is checked.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Odds } from "../../interpreter/web/engine/results";
import type { Given, Rules } from "../../interpreter/web/library/types";
import { program, wasmBuild } from "../support/web/command";

type Case = [Given, { score: number; band: number }];

const workloads = resolve(process.argv[2]);
const imported = (path: string, query = "") => import(pathToFileURL(path) + query);
const { load }: { load(path: string, files?: object): Promise<Rules> } = await imported(
  join(wasmBuild, "package/node/index.js"),
);

/** Of every thread. */
function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** The median of three, after one to warm up. `work` says how many rulings it made. */
async function rateOf(work: () => number | Promise<number>) {
  const rates = [];
  for (let run = 0; run < 4; ++run) {
    const start = cpuSeconds();
    let count = 0;
    while (cpuSeconds() < start + 1) count += await work();
    rates.push(count / (cpuSeconds() - start));
  }
  return rates.slice(1).sort((a, b) => a - b)[1];
}

/** Its driver takes its name as an argument, and prints its rate. */
async function peerRate(name: string) {
  const { log } = console;
  let rate = NaN;
  console.log = (_name, _word, median) => (rate = median);
  process.argv[2] = name;
  await imported(join(workloads, "peers/js.mjs"), `?${name}`).finally(() => (console.log = log));
  return rate;
}

async function measureRulings() {
  execFileSync(process.execPath, [join(workloads, "peers/gen.mjs")]);
  const cases = JSON.parse(readFileSync("inputs.json", "utf8")) as Case[];
  const rules = await load("melee.rules", { "melee.rules": readFileSync(join(workloads, "melee.rules"), "utf8") });
  const prepared = await rules.prepare({ queries: ["score", "band"], inputs: Object.keys(cases[0][0]) });
  let next = 0;
  const rates: Record<string, number> = {
    // It starts from an object, as the peers do.
    prepared: await rateOf(() => {
      for (const [given, { score, band }] of cases) {
        const answers = prepared.ask(Object.values(given));
        if (answers?.[0] !== score || answers[1] !== band) assert.fail(JSON.stringify(given));
      }
      return cases.length;
    }),
    "ask, with its reasons": await rateOf(async () => {
      const [given, { band }] = cases[next++ % cases.length];
      assert.equal((await rules.ask("band", given)).value, band);
      return 1;
    }),
  };
  if (existsSync(join(workloads, "peers/node_modules"))) {
    for (const [name, word] of Object.entries({ ZEN: "zen", Publicodes: "publicodes", "json-rules-engine": "jre" }))
      rates[name] = await peerRate(word);
  } else console.log(`The peers are absent: run \`npm install\` in ${workloads}/peers.`);
  const row = (rate: number) => ({
    "a second": Math.round(rate),
    "times ZEN": Number((rate / rates.ZEN).toPrecision(3)),
  });
  console.table(Object.fromEntries(Object.entries(rates).map(([name, rate]) => [name, row(rate)])));
}

/** Both sides answer a request of `serve` several times, so neither pays for starting. */
function nativeOdds(file: string, name: string, runs: number): { odds: Odds; seconds: number } {
  const serve = (count: number) => {
    const input = `${JSON.stringify({ args: ["odds", file, name] })}\n`.repeat(count);
    const script = 'TIMEFORMAT="%3U %3S"; { time "$0" serve; } 2>&1';
    const lines = execFileSync("bash", ["-c", script, program], { input, encoding: "utf8", maxBuffer: 1e9 })
      .trim()
      .split("\n");
    const [user, system] = lines[count].split(" ").map(Number);
    return { odds: JSON.parse(lines[0]).result, seconds: user + system };
  };
  const [once, often] = [serve(1), serve(1 + runs)];
  return { odds: once.odds, seconds: (often.seconds - once.seconds) / runs };
}

async function measureOdds() {
  const file = join(workloads, "dice.rules");
  const rules = await load(file);
  const rows: Record<string, object> = {};
  for (const name of [
    "sum_1000d6",
    "keep_10_of_50d10",
    "attacks_200",
    "risk_100",
    "melee_48",
    "melee_48_v_40",
    "exploding_10",
    "largest_set_20d10",
  ]) {
    const answer = await rules.odds(name);
    let runs = 0;
    // The first calls pay for compiling the WebAssembly, which goes on in the background.
    for (const start = cpuSeconds(); cpuSeconds() < start + 1;) await rules.odds(name);
    const start = cpuSeconds();
    for (; cpuSeconds() < start + 1; ++runs) await rules.odds(name);
    const ours = (cpuSeconds() - start) / runs;
    // With fewer, the time that the command takes to start would blur the difference.
    const { odds, seconds } = nativeOdds(file, name, Math.max(runs, 10));
    assert.deepEqual(answer, odds);
    const shown = (figure: number) => Number(figure.toPrecision(3));
    rows[name] = { ms: shown(1000 * ours), "native ms": shown(1000 * seconds), "times as long": shown(ours / seconds) };
  }
  console.table(rows);
}

const parts = process.argv.slice(3);
if (!parts.includes("odds")) await measureRulings();
if (!parts.includes("rulings")) await measureOdds();
