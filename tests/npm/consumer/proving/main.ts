import { load } from "adjutant";
import { check, sheet } from "adjutant/authoring";

// The gap lies among more situations than could be tried, so only the solver finds it.
const text = `ruleset "Fire"
fact men: whole
fact guns: whole
table effect: whole by 7 * men - 3 * guns {
  | 123456 or less | 0 |
  | 123458+        | 1 |
}`;
const rules = await load("fire.rules", { "fire.rules": text });
document.querySelector("button")?.addEventListener("click", async () => {
  const { findings } = await check(rules);
  document.querySelector("#findings")?.append(findings.map(({ code }) => code).join());
});
document.querySelector("#sheet")?.append(new DOMParser().parseFromString(await sheet(rules), "text/html").title);
