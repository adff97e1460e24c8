// Each command, on one small game with rosters and its points update.

#include "support/catch.hpp"
#include "support/matchers.hpp"
#include "support/shell.hpp"

namespace adjutant::test {
namespace {

struct Muster : Scratch {
  Muster() {
    write("units.csv", "Unit,Save,Pts,Weapons\nScouts,4+,115,rifle\nHeavy Tank,2+,240,\"rifle, Lance\"\n");
    write("points.csv", "Unit,Pts\nScouts,130\n");
    write("base.rules", R"(ruleset "Muster"

roster Weapon {
  damage: whole = 1
  | name  | damage |
  | rifle | -      |
  | Lance | D3     |
}

roster Unit from "units.csv" {
  save: 2..7
  points: whole column "Pts"
  weapons: list of Weapon
}

fact attacker: Unit
fact target: Unit
fact weapon: Weapon

roll saving = d6
value damage = if saving < target.save then weapon.damage else 0
value all_guns = sum(fresh(damage with weapon = w) for w in attacker.weapons)
value margin = attacker.points - target.points
)");
    write("spring.rules", "errata \"Spring\" amends \"base.rules\"\nchange Unit from \"points.csv\"\n");
  }

  std::string printed(const std::string& words) const {
    const Output output = run("adjutant " + words);
    INFO(words);
    CHECK(output.exit == 0);
    return output.text;
  }
};

}  // namespace

TEST_CASE_METHOD(Muster, "An explanation names a field as the rule does, and says whose it is") {
  CHECK_THAT(printed("eval spring.rules margin attacker=heavy_tank target=scouts"),
             Contains("attacker.points = 240  of Heavy Tank\n") &&
                 Contains("target.points = 130  of Scouts  (Spring, was 115)\n"));
}

TEST_CASE_METHOD(Muster, "Odds and rows of situations read rosters") {
  CHECK_THAT(printed("odds base.rules all_guns attacker=heavy_tank target=scouts --json"),
             Contains(R"("mean": "3/2")"));
  write("rows.csv", "# Saved on Monday\nattacker,target\nScouts,Heavy Tank\nheavy_tank,scouts\n");
  CHECK(printed("eval spring.rules margin --each rows.csv") ==
        "attacker,target,margin\nScouts,Heavy Tank,-110\nheavy_tank,scouts,110\n");
}

TEST_CASE_METHOD(Muster, "show has the rows, a member's history, and what is needed beyond a `with`") {
  CHECK_THAT(printed("show spring.rules"), Contains("130 *1") && Contains("all_guns  attacker, target\n"));
  CHECK_THAT(printed("show spring.rules Unit.scouts"), Contains("Spring changed") && !Contains("Heavy Tank"));
}

TEST_CASE_METHOD(Muster, "The flat rules hold the rows, and differ in nothing") {
  printed("show spring.rules --flat >flat.rules");
  CHECK_THAT(read_file(path() / "flat.rules"), Contains("# points (Spring, was 115)"));
  CHECK_THAT(printed("diff spring.rules flat.rules --json"), Contains(R"("clauses": [])"));
  printed("fmt --check base.rules flat.rules");
}

TEST_CASE_METHOD(Muster, "The diagram draws a roster as one thing") {
  CHECK_THAT(printed("graph spring.rules margin"),
             Contains(R"("roster Unit" -> "margin")") && !Contains("Unit.points"));
}

TEST_CASE_METHOD(Muster, "A new layer offers a change to a profile that works") {
  printed("new club.rules --amends spring.rules");
  CHECK(run("sed -i 's/^#   //' club.rules").exit == 0);
  CHECK_THAT(printed("eval club.rules Weapon.rifle.damage"), Contains("= 2\n"));
}

}  // namespace adjutant::test
