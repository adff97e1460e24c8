// Uses the installed package under Node.

import { AdjutantError, load } from "adjutant";
import { check, diff, movers, sheet } from "adjutant/authoring";
import assert from "node:assert/strict";
import { getEventListeners } from "node:events";

const refusedFor = (code: string) => (error: unknown) =>
  error instanceof AdjutantError && error.findings[0].code === code;
const rules = await load("club.rules");

// What cannot run throws, and what the rules cannot decide is an answer.
await assert.rejects(load("broken.rules", { "broken.rules": "value x = 1 +" }), refusedFor("syntax"));
await assert.rejects(load("mine.rules", { "mine.rules": 'variant "Mine" amends "fire.rules"' }), refusedFor("file"));
await assert.rejects(rules.ask("to_hit", { range: 30 }), refusedFor("situation"));
assert.deepEqual((await rules.ask("to_hit")).needs, ["range"]);
assert.equal((await rules.ask("-reach", { range: 3, wet: true })).text, '-3/2"');
assert.equal((await rules.ask("hits", { range: 3, men: 9 }, { seed: 1 })).status, "ok");
assert.equal((await (await load(["fire.rules", "club.rules"])).ask("to_hit", { range: 7 })).value, 5);

// A form's entries lead to a question.
assert.equal((await rules.questions())[0].name, "hits");
const form = await rules.form("reach", { range: "4,5", men: 3 });
assert.deepEqual(
  form.inputs.map(({ key, sort }) => `${key} ${sort}`),
  ["range stepper", "wet switch"],
);
assert.equal((await rules.ask(form.query, form.given)).text, '9/2"');
assert.match((await rules.form("reach", { range: 99 })).inputs[0].error ?? "", /24/);

// A prepared question is exact, and refuses what `ask` does.
const queries = ["reach", "steady", "promoted", "reach * 10000000000000000000"];
const quick = await rules.prepare({ queries: queries.slice(0, 3), inputs: ["range", "wet", "troops"] });
assert.deepEqual(quick.ask([3, true, "regulars"]), ["3/2", true, "Old Guard"]);
assert.deepEqual(quick.ask([0.5, false, "militia"]), ["1/2", false, "regulars"]);
for (const values of [
  [25, true, "militia"],
  [3, true, 1],
  [NaN, true, "militia"],
  [true, true, "militia"],
])
  assert.throws(() => quick.ask(values), refusedFor("situation"), String(values));
assert.throws(() => quick.ask([3]), TypeError);
const vast = await rules.prepare({ queries, inputs: ["range"], given: { troops: "militia" } });
assert.deepEqual(vast.ask([3]), [3, false, "regulars", "30000000000000000000"]);
assert.equal((await rules.prepare({ queries: ["hits"], inputs: ["men"] })).ask([3]), undefined);

// Long work ends when it is told to, and so does what waits behind it.
const stopper = new AbortController();
const stopping = { signal: stopper.signal, onProgress: () => stopper.abort() };
const long = [1, 2].map(() => rules.odds("siege(200, 200).attackers", {}, stopping));
await Promise.all(long.map((work) => assert.rejects(work, { name: "AbortError" })));
const { signal } = new AbortController();
assert.equal((await rules.odds("hits", { men: 3, range: 7 }, { signal })).mean, "1");
await new Promise(setImmediate);
assert.deepEqual(getEventListeners(signal, "abort"), []);

assert.deepEqual((await check(rules)).findings, []);
const { clauses, rulings } = await diff(rules, { against: "fire.rules" });
assert.equal(clauses[0].id, "to_hit");
const toHit = rulings.find(({ name }) => name === "to_hit");
assert.deepEqual([toHit?.new?.text, toHit?.only_when?.range satisfies string | undefined], ["5", 'over 6" to 24"']);
assert.ok((await diff(rules, { given: { range: 3 } })).rulings.every(({ verdict }) => verdict === "same"));
await assert.rejects(check(rules, { budget: 0 }), refusedFor("usage"));
assert.deepEqual((await diff(rules, { budget: 2, against: "fire.rules" })).clauses, clauses);

// Past 6 inches a die now hits on a 5 as well, which is a sixth of a hit for each man.
const moved = await movers(rules, "hits", { vary: ["men=3,12", "range=3,7"], top: 1, byChange: true });
assert.deepEqual([moved.cases_compared, moved.cases_moved, moved.comparisons.length], [4, 2, 1]);
const [{ given, shift, old, changes }] = moved.comparisons;
assert.deepEqual([given.men, shift, old.mean, changes?.[0].shift], ["12", "2", "2", "2"]);
const narrowed = await movers(rules, "hits", { against: "fire.rules", given: { men: 6, range: 7 } });
assert.equal(narrowed.comparisons[0].shift, "1");

assert.match(await sheet(rules), /^<!DOCTYPE html>/i);
assert.notEqual(await sheet(rules, { clean: true }), await sheet(rules));

console.log("All is as it should be.");
