// Makes each call of release 1.1.0, in its `files`, and prints its `library.txt`. This never changes.

import { AdjutantError, load } from "adjutant";
import { check, diff, movers, sheet } from "adjutant/authoring";

const print = (...values: unknown[]) => console.log(JSON.stringify(values));

const rules = await load(["club.rules", "spring.rules"]);
const { status, text, value, assumed } = await rules.ask("aim", { attacker: "militia", in_cover: true });
print(status, text, value, assumed);
print((await rules.ask("attacker.points")).needs);
print((await rules.ask("3d6 + 1", {}, { seed: 1815 })).value);
const { outcomes, mean } = await rules.odds("hits", { weapon: "sabre" }, { signal: new AbortController().signal });
print(mean, ...outcomes.map(({ text, chance }) => [text, chance]));
print((await rules.odds("2d6", {}, { approximate: true })).approximate);
await rules.ask("aim", { attacker: 3 }).catch((error) => print(error instanceof AdjutantError, error.findings[0].code));

const leading = (await rules.questions()).filter(({ rank }) => rank === "leading");
print(...leading.map(({ name }) => name).sort());
const drill = await load("drill.rules");
const form = await drill.form("fire", { phase: "melee" });
for (const { key, sort, choices, low, high, usual, needed } of form.inputs)
  print(key, sort, needed, sort === "choice" ? [choices, usual] : [low, high]);
print((await drill.ask(form.query, { ...form.given, range: 9 })).value);

const prepared = await rules.prepare({
  queries: ["attacker.points / 2", "aim > 0", "attacker"],
  inputs: ["attacker", "in_cover"],
  given: { drilled: true },
});
print(prepared.ask(["scouts", true]), prepared.ask(["Militia", true]));

const typed = await load("new.rules", {
  "old.rules": "fact men: 1..9  table pips: whole by men { | 1-4 | 1 | }",
  "new.rules": 'variant "New" amends "old.rules"  change pips[1-4] to 2',
});
print(...(await check(typed, { budget: 2 })).findings.map(({ code, name }) => [code, name]));
for (const men of [3, 7]) print((await diff(typed, { against: "old.rules", given: { men } })).rulings[0].verdict);

const moved = await movers(await load("spring.rules"), "attacker.points", {
  vary: ["attacker"],
  top: 1,
  byChange: true,
});
print(moved.cases_moved, ...moved.comparisons.map(({ given, shift, changes }) => [given, shift, changes?.[0].id]));
print((await sheet(rules, { clean: true, brief: true })).includes("Heavy Tank"));
