#include "support/catch.hpp"
#include "support/games.hpp"

namespace adjutant::test {
namespace {

const std::string facts = "fact a: yes/no\nfact b: yes/no\nfact c: yes/no\nfact n: whole\n";

TEST_CASE("Built-in functions") {
  const GamePtr game = game_of("kind Morale = green < steady < elite");
  CHECK(ask(game, "[round(-7/2), round_up(-7/2), round_down(-7/2), remainder(-7, 2)]") == "[-3, -3, -4, 1]");
  CHECK(ask(game, "[step(green, 5), step(elite, -1), max(green, steady)]") == "[elite, steady, steady]");
  CHECK(ask(game, "average(k * k for k in 1..4 where k != 2)") == "26/3");
  CHECK(ask(game, "[sum(highest([1, 5, 3], 2)), sum(drop_lowest([1, 5, 3], 9)), largest_set([2, 1, 2])]") ==
        "[8, 0, 2]");
  CHECK(ask(game, "99999999999999999999 * 10 + 10") == "1000000000000000000000");
  for (const char* query :
       {"min(k in 1..3 where k > 3)", "item([1], 2)", "nth_highest([1], 2)", "clamp(1, 3, 2)"})
    CHECK(ask(game, query).starts_with("range"));
}

TEST_CASE("Standing clauses must agree, and overrides does not chain") {
  const GamePtr game =
      game_of(facts + "value v {\n x: 1 when a\n y: 2 when b overrides x\n z: 3 when c overrides y\n}");
  CHECK(ask(game, "v", "a=yes; b=yes; c=no") == "2");
  CHECK(ask(game, "v", "a=yes; b=yes; c=yes") == "3");
  CHECK(ask(game, "v", "a=yes; b=no; c=yes") == "conflict in v");
  CHECK(ask(game, "v", "a=no; b=no; c=no") == "gap in v");
}

TEST_CASE("A group counts once, or not at all") {
  const GamePtr game = game_of(facts +
                               "modifiers m {\n cover: lowest of {\n x: -1 when a\n y: -2 when b\n }\n"
                               " high: +5 when c overrides cover\n}");
  CHECK(ask(game, "m", "a=yes; b=yes; c=no") == "-2");
  CHECK(ask(game, "m", "a=no; b=no; c=no") == "0");
  CHECK(ask(game, "m", "c=yes") == "5");
  CHECK(ask(game, "m", "b=yes; c=no") == "-2");
  CHECK(ask(game, "m", "a=yes; c=no") == "needs b");
}

TEST_CASE("Only the stated forms look past an unknown or a fault") {
  const GamePtr game = game_of(facts + "value bad = 1 / 0 > 1\nvalue blank: whole = ?");
  CHECK(ask(game, "a and no") == "no");
  CHECK(ask(game, "bad or yes") == "yes");
  CHECK(ask(game, "bad or a") == "needs a");
  CHECK(ask(game, "a or not a") == "needs a");
  CHECK(ask(game, "0 * n") == "needs n");
  CHECK(ask(game, "n + (if bad then 1 else 2)") == "division in bad");
  CHECK(ask(game, "if a then bad else b") == "needs a");
  CHECK(ask(game, "n + blank") == "needs n; not given blank");
  CHECK(ask(game, "any([a, yes])") == "yes");
}

TEST_CASE("An action answers when its unknown clauses could not change it") {
  const GamePtr game =
      game_of(facts + "action go {\n x: forbid when a\n y: forbid when b\n z: allow when c overrides x\n}");
  CHECK(ask(game, "go", "b=yes; c=no") == "no");
  CHECK(ask(game, "go", "b=no; c=yes") == "yes");
  CHECK(ask(game, "go", "b=yes") == "needs c");
}

TEST_CASE("In a table the first match never wins") {
  const GamePtr game = game_of(
      facts + "table t: whole by n {\n| 1-3 | 1 |\n| 3-4 | 2 |\n| 4-5 | 2 |\n| 6 | n/a |\n}\nvalue v = t");
  CHECK(ask(game, "t", "n=3") == "overlap in t");
  CHECK(ask(game, "t", "n=4") == "2");
  CHECK(ask(game, "t", "n=7") == "gap in t");
  CHECK(ask(game, "v", "n=6") == "gap in v");
}

TEST_CASE("The row with the fewest else cells wins, and a key under any is not looked at") {
  const GamePtr game = game_of(facts +
                               "table t: whole by a, n {\n| yes | any | 1 |\n| no | 2 | 2 |\n| no | else | 3 "
                               "|\n| else | else | 4 |\n}");
  CHECK(ask(game, "t", "a=yes") == "1");
  CHECK(ask(game, "t", "a=no; n=2") == "2");
  CHECK(ask(game, "t", "a=no; n=5") == "3");
}

TEST_CASE("Odds round down, and a shift stops at the edge") {
  const GamePtr game = game_of(
      "table t(ratio: number, by: whole): whole by ratio as odds shifted by by {\n"
      "| else | 0 |\n| 1-1 | 1 |\n| 3-2 | 2 |\n| 2 to 1 | 3 |\n}");
  CHECK(ask(game, "[t(0.9, 0), t(1.49, 0), t(1.5, 0), t(9, 0)]") == "[0, 1, 2, 3]");
  CHECK(ask(game, "[t(1, -5), t(0, 1), t(1.5, 5)]") == "[0, 1, 3]");
}

TEST_CASE("A round takes every next at once") {
  const GamePtr game = game_of(
      "procedure p(n: whole) {\n start x = 0\n start y = 1\n start k = 0\n until k >= n\n"
      " next x = y\n next y = x + y\n next k = k + 1\n}");
  CHECK(ask(game, "[p(0).x, p(10).x]") == "[0, 55]");
}

}  // namespace
}  // namespace adjutant::test
