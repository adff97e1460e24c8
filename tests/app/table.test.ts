// The page as a player uses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { finish } from "../support/web/browser";
import { makePage, scratch, write } from "../support/web/command";
import { Player } from "./player";

after(finish);

const attack = `</script><img src=x onerror="document.body.remove()"> <!-- {{engine}} &amp;`;
write({
  "book/base.rules": `ruleset "Volley </script><b>bold</b> {{pack}}"
kind Cover = open | hedge | wall
record Unit { men: 1..400  Größe: 1..3 = 1  routed: yes/no = no }
fact firer: Unit
fact stack: list of Unit up to 3
fact cover: Cover = open
fact range: inches 0..24 in steps of 1/2 = 6"
## ${attack}
fact moved: yes/no = no
fact at_night: yes/no = yes
option harsh: yes/no = no
assume no_walls_at_night: not (cover is wall and at_night)
table to_hit: whole by range from "charts/to hit.csv"
modifiers fire_modifiers {
  ## ${attack}
  hasty: -1 when moved
  harshness: -1 when harsh
  hedge: -1 when cover is hedge
}
roll volley = dice(firer.men, d6)
## ${attack}
value hits = count(d in volley where d + fire_modifiers >= to_hit)
value bulk(u: Unit, extra: inches) = u.GRÖSSE * extra
value steady_men = sum(u.men for u in stack where not u.routed)
value reach: inches = ?
value in_reach = range <= reach
procedure slog(n: 1..400) {
  start a = n
  start b = n
  until a = 0 or b = 0
  next a = max(0, a - count(d in dice(b, d6) where d = 6))
  next b = max(0, b - count(d in dice(a, d6) where d = 6))
}
value survivors = slog(firer.men).a
`,
  "book/charts/to hit.csv": 'To hit\r\nRange;Score\r\nup to 6,5;4\r\n"over 6,5";5\r\n',
  "club/errata.rules": `errata "Errata" amends "../book/base.rules"\nchange fire_modifiers.hasty to -2 was -1\n`,
  "club/club.rules": `variant "Club" amends "errata.rules"\nremove fire_modifiers.hasty\n`,
});
const volley = makePage(join(scratch, "club/club.rules"));
const bookAlone = "&-off=errata.rules";

test("the Bound For Glory melee comes to 55 and Retreat, and a house rule moves its odds", async () => {
  const player = await Player.open(makePage("bound-for-glory/club.rules"));
  await player.pick("melee chance");
  await player.tap("switch", "Club rules");
  await player.choose("Attacker morale", "Elite");
  await player.type("Attacker figures", "19");
  await player.tap("button", "Attacker figures: more");
  await player.choose("Attacker leader", "Average");
  await player.choose("Defender morale", "Veteran");
  await player.type("Defender figures", "10");
  await player.choose("Defender leader", "Superior");
  await player.tap("switch", "Defender inspired");
  await player.tap("switch", "Behind wall");
  assert.equal(await player.read("#answer"), "55");
  assert.match(await player.read("#reasons"), /Wall.*−15/);

  await player.pick("attacker wins");
  assert.deepEqual(await player.odds(), ["No 45.0%", "Yes 55.0%"]);
  await player.tap("switch", "Club rules");
  assert.deepEqual(await player.odds(), ["No 50.0% 45.0%", "Yes 50.0% 55.0%"]);
  assert.match(await player.read("#reasons"), /Club rules, was −15/);
  await player.tap("switch", "Club rules");

  await player.pick("melee outcome");
  await player.type("Melee roll", "93");
  await player.type("Result roll", "00");
  assert.equal(await player.read("[data-key=result_roll] .error"), "");
  await player.type("Result roll", "75");
  assert.equal(await player.read("#answer"), "Retreat");
  assert.match(await player.read("#dock"), /Retreat/);
  await player.leave();
});

test("it shows only the inputs that bear on the question, down to fields", async () => {
  const player = await Player.open(volley, `#-ask=hits${bookAlone}`);
  assert.deepEqual(await player.keys(), ["firer.men", "cover", "range", "moved", "volley", "harsh"]);
  await player.pick("bulk");
  assert.deepEqual(await player.keys(), ["bulk.u.Größe", "bulk.extra"]);
  await player.choose("U Größe", "3");
  await player.type("Extra", "1.5");
  assert.equal(await player.read("#answer"), '4 1/2"');

  await player.pick("steady men");
  await player.choose("Stack how many", "2");
  await player.type("Stack 1 men", "7");
  assert.equal(await player.read("#answer"), "1 more to set");
  await player.type("Stack 2 men", "5");
  assert.equal(await player.read("#answer"), "12");
  await player.tap("switch", "Stack 1 routed");
  assert.equal(await player.read("#answer"), "5");
  await player.leave();
});

test("dice are entered or thrown, and an impossible throw gives no ruling", async () => {
  const player = await Player.open(volley, `#-ask=hits&firer.men=2${bookAlone}`);
  assert.deepEqual(await player.odds(), ["0 25.0%", "1 50.0%", "2 25.0%"]);
  await player.tap("button", "Volley: add a die showing 6");
  assert.match(await player.read("[data-key=volley] .error"), /cannot come up/);
  assert.equal(await player.read("#answer"), "Up to the dice");
  await player.tap("button", "Volley: add a die showing 3");
  assert.equal(await player.read("#answer"), "1");
  await player.type("Volley", "4 5");
  assert.equal(await player.read("#answer"), "2");
  assert.equal(await player.read("#odds .result th"), "2");

  await player.tap("button", "Throw the dice");
  const thrown = (await player.field("Volley").getAttribute("placeholder")) ?? "";
  assert.match(thrown, /^\[\d, \d\]$/);
  await player.reload();
  assert.equal(await player.read("#answer"), String(thrown.match(/[456]/g)?.length ?? 0));
  await player.leave();
});

test("each layer and option switches, with the book's answer beside it", async () => {
  const player = await Player.open(volley, "#-ask=fire_modifiers&moved=yes");
  const answers = () => player.page.locator(".verdict :is(h2, .answer)").allTextContents();
  assert.deepEqual(await answers(), ["Your rules", "0", "The book", "−2"]);
  await player.tap("switch", "Club");
  assert.deepEqual(await answers(), ["With errata", "−2", "As first printed", "−1"]);
  await player.tap("switch", "Errata");
  assert.deepEqual(await answers(), ["Ruling", "−1"]);
  await player.tap("switch", "Harsh");
  assert.deepEqual(await answers(), ["Your rules", "−2", "The book", "−1"]);
  await player.tap("switch", "Club");
  assert.ok(await player.page.getByRole("switch", { name: "Errata" }).isChecked());
  await player.leave();
});

test("what cannot be is refused, and a blank can be filled in", async () => {
  const player = await Player.open(volley, `#-ask=to_hit${bookAlone}`);
  await player.tap("button", "Range: more");
  assert.equal(await player.read("#answer"), "4");
  await player.tap("button", "Range: more");
  assert.equal(await player.read("#answer"), "5");
  await player.type("Range", "25");
  assert.match(await player.read("[data-key=range] .error"), /from 0" to 24"/);
  assert.equal(await player.read("#answer"), "1 more to set");
  await player.type("Range", "6,5");
  assert.equal(await player.read("#answer"), "4");
  await player.type("Range", "");

  await player.pick("fire modifiers");
  await player.choose("Cover", "Wall");
  assert.equal(await player.read("#answer"), "That cannot happen");
  await player.tap("switch", "At night");
  assert.equal(await player.read("#answer"), "0");

  await player.pick("in reach");
  assert.equal(await player.read("#answer"), "The rules do not say");
  await player.type("Reach", "8");
  assert.match(await player.read("#ruling"), /Yes.*With your own reach/);
  await player.leave();
});

test("heavy odds hold up neither the ruling nor the next odds", async () => {
  const player = await Player.open(volley, `#-ask=survivors&firer.men=1${bookAlone}`);
  await player.page.getByRole("textbox", { name: "Firer men" }).fill("400");
  await player.page.getByText("Working out the odds").waitFor();
  await player.page.getByRole("button", { name: "Throw the dice" }).click();
  await player.page.locator(".verdict.known").waitFor();
  assert.equal(await player.page.locator("#results").getAttribute("aria-busy"), "true");
  await player.type("Firer men", "1");
  assert.deepEqual(await player.odds(), ["0 54.5%", "1 45.5%"]);
  await player.leave();
});

test("it works by keyboard and in the dark, with every control labelled and big enough", async () => {
  const player = await Player.open(volley, `#-ask=hits&firer.men=1${bookAlone}`, { colorScheme: "dark" });
  const { page } = player;
  await page.locator("#question").focus();
  for (const key of ["Tab", "ArrowUp", "ArrowUp", "Tab", "ArrowRight", "Tab", "Tab", "Space"])
    await page.keyboard.press(key);
  await page.waitForURL(/firer.men=3/);
  await player.settled();
  assert.match(page.url(), /cover=hedge/);
  assert.equal((await player.odds())[3], "3 0.5%");

  assert.doesNotMatch(
    await page.locator("main").ariaSnapshot(),
    /- (button|switch|radio|radiogroup|textbox|checkbox)(:| \[|$)/m,
  );
  const sizes = await page.$$eval("#inputs :is(button, label, input[type=text])", (all) =>
    all.map((control) => Math.min(control.getBoundingClientRect().width, control.getBoundingClientRect().height)),
  );
  assert.ok(sizes.length > 10 && Math.min(...sizes) >= 40);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(18, 22, 20)");
  await player.leave();
});

test("markup in the rules or in a link stays text, and the page names no folder of its author's", async () => {
  const player = await Player.open(volley, `#-ask=hits&moved=yes&firer.men=<img src=x>${bookAlone}`);
  assert.equal(await player.page.title(), "Volley </script><b>bold</b> {{pack}}");
  assert.equal(await player.read("h1"), await player.page.title());
  assert.equal(await player.read("#question-about"), attack);
  assert.ok((await player.read("[data-key=moved]")).includes(attack));
  await player.pick("<img src=x>");
  assert.equal(await player.read("#answer"), "Not in these rules");
  assert.equal(await player.page.locator("img").count(), 0);
  assert.ok(!readFileSync(volley, "utf8").includes(scratch));
  await player.leave();
});
