// Where the book is silent, the players agree on that one blank and play on.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { finish } from "../support/web/browser";
import { makePage } from "../support/web/command";
import { Player } from "./player";

after(finish);

const melee = "attacker.figures=20&defender.figures=10&attacker.leader=average&defender.leader=superior";

test("an agreed number belongs to its cell, and the bar says that the ruling rests on it", async () => {
  const fragment = `#-ask=melee_base&attacker.morale=elite&defender.morale=green&${melee}`;
  const player = await Player.open(makePage("bound-for-glory/base.rules"), fragment);
  assert.equal(await player.read("#answer"), "The rules do not say");
  await player.type("Melee base (elite, green)", "35");
  assert.equal(await player.read("#answer"), "35");
  assert.match(await player.read("#dock"), /Rests on your own melee base \(elite, green\)/);
  assert.match(await player.read("#reasons"), /Agreed at the table/);
  assert.equal(await player.read("#reasons .cite"), "");

  await player.choose("Defender morale", "Veteran");
  assert.equal(await player.read("#answer"), "60");
  assert.doesNotMatch(await player.read("#dock, #results"), /your own|Agreed/);

  await player.tap("button", "Clear");
  await player.choose("Attacker morale", "Elite");
  await player.choose("Defender morale", "Green");
  assert.equal(await player.read("#answer"), "35");
  await player.leave();
});

test("one blank modifier leaves the rest of its list, and the book is not credited with it", async () => {
  const fragment = `#-ask=attacker_wins&attacker.morale=elite&defender.morale=veteran&other_terrain=yes&${melee}`;
  const player = await Player.open(makePage("bound-for-glory/club.rules"), `${fragment}&behind_wall=yes`);
  await player.type("Melee modifiers (terrain)", "-10");
  const [ours, book] = (await player.odds())[1].split(" ").slice(1).map(parseFloat);
  assert.equal(book - ours, 5);
  assert.match(await player.read("#odds thead"), /The book, as you filled it in/);
  assert.match(await player.read("#reasons"), /Wall/);
  await player.leave();
});

/** Gives each thing that the page asks for some value, until it has a ruling. */
async function playThrough(player: Player) {
  for (let turn = 0; !(await player.page.locator(".verdict:first-child.known").count()); ++turn) {
    assert.ok(turn < 40, await player.read("#ruling"));
    const row = player.page.locator(".row:has(.flag)").first();
    assert.ok(await row.count(), `A dead end: ${await player.read("#ruling")}`);
    const key = (await row.getAttribute("data-key")) ?? "";
    if (await player.page.locator(`[aria-label=Dice] [data-key="${key}"]`).count()) {
      await player.page.getByRole("button", { name: "Throw the dice" }).click();
    } else if (await row.getByRole("radio").count()) {
      await row.getByRole("radio").first().click();
    } else if (await row.locator(".long-choice").count()) {
      await row.locator(".long-choice").click();
      await player.page.locator("dialog .entry").first().click();
    } else {
      await row.getByRole("textbox").fill((await row.locator(".steps").count()) ? "4" : "4d6");
    }
    await player.settled();
  }
}

for (const [file, question] of [
  ["they-died-for-glory/errata-2016.rules", "fire_hits"],
  ["they-died-for-glory/errata-2016.rules", "melee_hits"],
  ["bound-for-glory/base.rules", "melee_outcome"],
]) {
  test(`${question} of ${file} can be played to its end`, async () => {
    const player = await Player.open(makePage(file), `#-ask=${question}`);
    await playThrough(player);
    assert.match(await player.read("#dock"), /Rests on your own/);
    await player.leave();
  });
}
