#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/matchers.hpp"

namespace adjutant::test {
namespace {

/// The keys from 0 to 12, in halves, that a key cell matches.
std::string matched_by(const std::string& cell, const std::string& type = "whole") {
  const GamePtr game =
      game_of("table t(k: " + type + "): yes/no by k {\n| " + cell + " | yes |\n| else | no |\n}");
  return ask(game, type == "whole" ? "k in -2..12 where t(k)" : "k / 2 for k in 0..8 where t(k / 2)");
}

std::string cell_errors(const std::string& type, const std::string& key, const std::string& result) {
  return errors_of("fact k: number\ntable t: " + type + " by k {\n| " + key + " | " + result + " |\n}");
}

TEST_CASE("Key cells read as they are printed") {
  CHECK(matched_by("1,3,5") == "[1, 3, 5]");
  CHECK(matched_by("4-5-6") == "[4, 5, 6]");
  CHECK(matched_by("1–3") == "[1, 2, 3]");
  CHECK(matched_by("-2 to 0") == "[-2, -1, 0]");
  CHECK(matched_by("11+") == "[11, 12]");
  CHECK(matched_by("-1 or less") == "[-2, -1]");
  CHECK(matched_by("over 9 to 11") == "[10, 11]");
  CHECK(matched_by("3:1") == "[3]");
  CHECK(matched_by("1-1/2", "number") == "[3/2]");
  CHECK(matched_by("under 1", "number") == "[0, 1/2]");
  CHECK(matched_by("over 2 and under 3", "number") == "[5/2]");
}

TEST_CASE("A cell that could be read in two ways is an error at its line") {
  const std::string error = "type at game.rules:3";
  CHECK(cell_errors("whole", "1,000", "1") == error);
  CHECK(cell_errors("whole", "1,5", "1") == error);
  CHECK(cell_errors("whole", "3-Jan", "1") == error);
  CHECK(cell_errors("whole", "1", "4-6") == error);
  CHECK(cell_errors("whole", "1", "-") == error);
  CHECK(cell_errors("list of whole", "1", "4-6").empty());
}

TEST_CASE("A member's name beats every other reading of a cell") {
  const GamePtr game =
      game_of("kind Loss = none | \"1/2\"\ntable t(k: 1..2): Loss by k {\n| 1 | 1/2 |\n| 2 | none |\n}");
  CHECK(ask(game, "[t(1), t(2)]") == "[\"1/2\", none]");
}

TEST_CASE("Measures never mix, and fractions are rounded only by the author") {
  const GamePtr game = game_of("fact range: inches = 9\"");
  CHECK(ask(game, "range / 2") == "9/2\"");
  CHECK(ask(game, "range / 3\"") == "3");
  CHECK(ask(game, "50% of range") == "9/2\"");
  CHECK(ask(game, "max(range - 12\", 0)") == "0\"");
  for (const char* query : {"range + 1", "range < 3 cm", "range * range", "1 / range"})
    CHECK(ask(game, query) == "refused: type");
  CHECK(errors_of("value half: whole = 4 / 2") == "type at game.rules:1");
}

TEST_CASE("A name is a parameter, then an expected member, then a declaration") {
  const GamePtr game = game_of(
      "kind Formation = line | column\nkind Order = line | hold\n"
      "fact formation: Formation = line\nvalue line = 7\nvalue count = 2\n"
      "value twice(line: whole) = 2 * line");
  CHECK(ask(game, "twice(3) + LINE") == "13");
  CHECK(ask(game, "formation is line") == "yes");
  CHECK(ask(game, "Order.line") == "line");
  CHECK(ask(game, "count([count])") == "1");
}

TEST_CASE("Every faulty declaration is reported once, and those that read it are not") {
  CHECK(errors_of("value a = nothing\nvalue b = a + 1\nvalue c = 1 + yes\nvalue d = e\nvalue e = d") ==
        "name at game.rules:1; type at game.rules:3; cycle at game.rules:5");
  CHECK(errors_of("value v {\n a: 1 overrides b\n b: 2 overrides a\n}").starts_with("cycle"));
}

TEST_CASE("Wherever a record lacks a field, the error lists those that it has") {
  const std::string rules = "record Unit { men: whole = 1, led: yes/no = no }\nfact unit: Unit\nvalue v = ";
  const std::string use = GENERATE("unit.mne", "Unit(mne = 2).men", "(unit.men with unit.mne = 2)");
  CHECK_THROWS_WITH(game_of(rules + use), Contains("`Unit` has no field `mne`. It has men and led."));
}

TEST_CASE("What was surely not meant is refused") {
  CHECK(errors_of("value n = count(k > 1 for k in 1..3)") == "type at game.rules:1");
  CHECK(errors_of("roll r = d6\nvalue p = dice(3, r)") == "type at game.rules:2");
  CHECK(errors_of("roll r = d6\nprocedure p {\n start n = 0\n until n > 9\n next n = n + r\n}") ==
        "type at game.rules:5");
}

}  // namespace
}  // namespace adjutant::test
