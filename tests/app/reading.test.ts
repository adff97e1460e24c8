// Finding things in the rules, and reading the answers.

import axe from "axe-core";
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { finish } from "../support/web/browser";
import { makePage, write } from "../support/web/command";
import { Player } from "./player";

after(finish);

const regiments = Array.from({ length: 400 }, (_, i) => `"${i + 1}th Chasseurs à Pied"`);
write({
  "game.rules": `kind Regiment = ${regiments.join(" | ")}
kind State = steady | shaken | routed
record Unit { men: 0..40  state: State = steady  elite: yes/no = no  mounted: yes/no = no }
fact regiment: Regiment
fact unit: Unit
fact bridges: 1..400 = 400
value mêlée = 3
value is_guard = regiment is "237th Chasseurs à Pied"
value after_fire = Unit(unit, men = max(0, unit.men - d2), state = shaken)
## Nobody may shoot through a haystack.
note fodder about mêlée
`,
});
const game = makePage("game.rules");

test("search finds modifiers, inputs and notes, whatever their accents", async () => {
  const hill = await Player.open(makePage("hill-fight/base.rules"));
  await hill.search("flank");
  assert.match(await hill.read("#questions"), /Modifiers and exceptions.*Flank.*Inputs.*In flank/);
  await hill.page.getByRole("button", { name: /^In flank/ }).click();
  await hill.settled();
  assert.ok((await hill.keys()).includes("in_flank"));
  await hill.leave();

  const player = await Player.open(game);
  await player.pick("haystack");
  assert.equal(await player.read("#question-name"), "Mêlée");
  await player.pick("is guard");
  await player.pick("melee");
  assert.equal(await player.read("#answer"), "3");
  await player.leave();
});

test("one of hundreds is found by a few letters", async () => {
  const player = await Player.open(game, "#-ask=is_guard");
  await player.tap("button", "Regiment: Choose…");
  await player.page.getByRole("searchbox").fill("a pied 237");
  assert.equal(await player.read("dialog .entry"), "237th Chasseurs à Pied");
  await player.page.keyboard.press("Enter");
  await player.settled();
  assert.equal(await player.read("#answer"), "Yes");
  await player.leave();
});

test("a record is told by what changes", async () => {
  const player = await Player.open(game, "#-ask=after_fire&unit.men=10");
  assert.deepEqual(await player.odds(), ["Men 8 50.0%", "Men 9 50.0%"]);
  await player.tap("button", "After fire: d2: add a die showing 2");
  assert.equal(await player.read("#answer"), "Men: 8, state: shaken");
  assert.match(await player.read(".record"), /Men8was 10/);
  await player.leave();
});

test("no hint tells a phone to type a command", async () => {
  const player = await Player.open(game, `#-ask=${encodeURIComponent("largest_set(dice(9000, d100))")}`);
  assert.notEqual(await player.read("#odds .finding"), "");
  assert.doesNotMatch(await player.read("#results"), /--|adjutant /);
  await player.leave();
});

test("text at twice the size overflows nothing, and axe finds no fault in light or dark", async () => {
  const page = makePage("bound-for-glory/club.rules");
  for (const colorScheme of ["light", "dark"] as const) {
    const player = await Player.open(page, "", { colorScheme, viewport: { width: 320, height: 640 } });
    await player.search("");
    await player.page.getByText("Worked examples").click();
    await player.page.locator(".examples .entry").first().click();
    await player.settled();
    await player.page.evaluate(axe.source);
    const faults = await player.page.evaluate<axe.AxeResults>("axe.run()");
    assert.deepEqual(
      faults.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
    await player.page.addStyleTag({ content: "html { font-size: 200% }" });
    for (const question of ["melee outcome", "attacker wins"]) {
      await player.pick(question);
      assert.deepEqual(await player.overflowing(), []);
    }
    await player.tap("button", "Share");
    assert.deepEqual(await player.overflowing(), []);
    await player.leave();
  }
});
