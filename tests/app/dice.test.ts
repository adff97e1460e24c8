// Dice stay as they fell, and none counts that nobody threw.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { finish } from "../support/web/browser";
import { makePage } from "../support/web/command";
import { Player } from "./player";

after(finish);

const plastic = makePage("simple-plastic-wargame/base.rules");
const fight = "#-ask=hand_to_hand_kills&third_attacker_joins=yes&target.figures=2&attacker.figures=5";
const [attackers, defenders] = ["first", "second"].map((side) => `Hand to hand kills: ${side} d6 in defender falls`);
const faces = async (player: Player, name: string) => (await player.field(name).inputValue()).split(" ");

test("correcting five attackers to four keeps the throws", async () => {
  const player = await Player.open(plastic, fight);
  await player.tap("button", "Throw the dice");
  const before = [await faces(player, attackers), await faces(player, defenders)];
  assert.deepEqual(
    before.map(({ length }) => length),
    [5, 2],
  );
  await player.type("Attacker figures", "4");
  const now = [await faces(player, attackers), await faces(player, defenders)];
  assert.deepEqual(
    now.map((dice) => dice.toSorted()),
    before.map((dice) => dice.toSorted()),
  );
  assert.match(await player.read("#inputs"), /The last die is not used/);
  assert.match(await player.read("#dock"), /With the dice that fell earlier/);

  await player.type("Attacker figures", "6");
  assert.equal(await player.read("#answer"), "Up to the dice");
  await player.tap("button", "Throw the dice");
  assert.equal((await faces(player, attackers)).length, 6);
  assert.deepEqual((await faces(player, defenders)).toSorted(), before[1].toSorted());
  await player.leave();
});

test("a throw settles no other question", async () => {
  const player = await Player.open(plastic, fight);
  await player.tap("button", "Throw the dice");
  const kills = await player.read("#answer");
  await player.pick("d6 + 1");
  assert.equal(await player.read("#answer"), "Up to the dice");
  await player.pick("hand to hand kills");
  assert.equal(await player.read("#answer"), kills);
  await player.leave();
});

test("dice without a name are entered by hand", async () => {
  const player = await Player.open(plastic, fight);
  await player.type(attackers, "1 2 6 1 1");
  await player.tap("button", `${defenders}: add a die showing 5`);
  assert.equal(await player.read("#answer"), "Up to the dice");
  await player.tap("button", `${defenders}: add a die showing 2`);
  assert.equal(await player.read("#answer"), "1");
  await player.type(attackers, "1 2 7 1 1");
  assert.match(await player.read("#inputs .error"), /7 cannot come up/);
  assert.equal(await player.read("#answer"), "Up to the dice");
  await player.leave();
});
