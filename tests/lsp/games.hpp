#pragma once

#include "lsp/client/client.hpp"

namespace adjutant::test {

inline const std::string club_header = "variant \"Thursday club\" amends \"base.rules\"\n";

/// A ruleset with a part, a chart and a roster, and two layers over it.
inline FileTexts hill_game() {
  return {{"base.rules", R"(ruleset "Hill Fight"
use "parts/the melee.rules"

kind Morale = green < veteran < elite
record Unit {
  ## How well they *stand*.
  morale: Morale
  figures: 1..40
}
roster Gun from "guns.csv" {
  reach: whole
}
fact attacker: Unit
fact gun: Gun
fact behind_wall: yes/no = no
value shot = gun.reach + attacker.figures
table move: whole by attacker.morale from "move.csv"
)"},
          {"parts/the melee.rules", R"(modifiers melee cite "7.2" {
  ## The defenders stand behind a wall.
  wall: -2 when behind_wall
  brave: +1 when attacker.morale is elite
}
)"},
          {"move.csv", "morale,result\r\ngreen,4\r\nveteran,5\r\nelite,6\r\n"},
          {"guns.csv", "name,reach\nLight Gun,24\nmortar,18\n"},
          {"club.rules", club_header + "## Walls were too strong.\nchange melee.wall to -1 was -2\n"},
          {"night/night.rules", R"(variant "Night" amends "../club.rules"
change condition of melee.wall to behind_wall and gun is light_gun
change move[elite] to 7
change Gun[mortar].reach to 12
)"}};
}

}  // namespace adjutant::test
