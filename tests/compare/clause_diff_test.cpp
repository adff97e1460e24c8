#include "engines/compare/clause_diff.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/catch.hpp"
#include "support/games.hpp"

namespace adjutant::test {
namespace {

std::string changes(const std::string& before, const std::string& after) {
  const GamePtr old_game = game_of(before);
  const GamePtr new_game = game_of(after);
  std::vector<std::string> lines;
  for (const ClauseChange& change : diff_clauses(*old_game, *new_game)) {
    lines.push_back(fmt::format("{} {}", to_text(change.sort), change.id));
    for (const CellChange& cell : change.cells)
      lines.push_back(fmt::format("[{}] {} to {}", fmt::join(cell.keys, ", "), cell.before, cell.after));
  }
  return fmt::format("{}", fmt::join(lines, "; "));
}

TEST_CASE("Layout, comments, letter case and the order of lines are no change") {
  CHECK(changes("fact a: yes/no\nmodifiers m {\n x: 1 when a\n y: 2\n}",
                "# note\nmodifiers M { y: 2\n x: 1   when (A) }\nfact a: yes/no")
            .empty());
}

TEST_CASE("A description or a cite is a rewording, except of a note") {
  CHECK(changes("value v = 1 cite \"1\"", "value v = 1 cite \"2\"") == "reworded v");
  CHECK(changes("## Old.\nnote n", "## New.\nnote n") == "changed n");
}

TEST_CASE("A whole declaration is listed without its parts") {
  CHECK(changes("kind K = a | b", "kind K = a | b | c\nmodifiers m {\n x: 1\n}") == "added K.c; added m");
  CHECK(changes("modifiers m {\n x: 1\n y: 2\n}", "modifiers m {\n x: 3\n}") == "changed m.x; removed m.y");
}

TEST_CASE("What is renamed is paired, from either side, and what only mentions it is no change") {
  const std::string first = R"(kind K = a | b
roster R { pts: whole
  | name | pts |
  | foot | 1 | }
fact k: K
table t: whole by k { | a | foot.pts |
  | b | 2 | }
modifiers m { x: t when k is a  y: 1 overrides x })";
  const std::string second = R"(kind K = first | b
roster R { cost: whole
  | name | cost |
  | line | 1 | }
fact side: K
table t: whole by side { | first | line.cost |
  | b | 2 | }
modifiers m { z: t + 1 when side is first  y: 1 overrides z }
rename K.a to first  rename R.pts to cost  rename R.foot to line  rename k to side  rename m.x to z)";
  CHECK(changes(first, second) ==
        "renamed K.first; renamed R.cost; renamed R.line; renamed side; changed m.z");
  CHECK(changes(second, first) == "renamed K.a; renamed R.pts; renamed R.foot; renamed k; changed m.x");
  CHECK(changes("value a = 1", "value a = 1\nrename old to a").empty());
}

TEST_CASE("A rule that asks another is changed only if one of its own words means something else") {
  const std::string asks = "\nvalue usual = mean(r) + fresh(r)\nvalue other = (r + n) with r = n";
  CHECK(changes("fact n: 1..2\nroll r = d6" + asks, "fact n: 1..2\nvalue r = 3" + asks) == "changed r");
  const std::string least = "fact n: 1..2\nvalue v = min(n, 1) with n = 2";
  CHECK(changes(least, least + "\nvalue min(a: whole, b: whole) = a + b") == "changed v; added min");
}

TEST_CASE("A row that only a shift can reach is a change") {
  const std::string head = "table t(k: yes/no): whole by k shifted by 1 {\n| no | 0 |\n| yes | 1 |\n";
  CHECK(changes(head + "}", head + "| else | 2 |\n}") == "changed t");
}

TEST_CASE("A table is listed with just the keys whose result differs") {
  const std::string head = "table t(k: 1..6): whole by k {\n";
  CHECK(changes(head + "| 1-3 | 0 |\n| 4-6 | 1 |\n}", head + "| 1-2 | 0 |\n| 3-6 | 1 |\n}") ==
        "changed t; [3] 0 to 1");
  CHECK(changes(head + "| 1-3 | 0 |\n| 4-6 | 1 |\n}", head + "| 4-6 | 1 |\n| 1-3 | 0 |\n}").empty());
}

TEST_CASE("Where rows overlap, only the cells that differ are listed") {
  const auto table = [](const std::string& rows) { return "table t(k: 1..6): whole by k {\n" + rows + "}"; };
  const std::string first = table("| 1-4 | 0 |\n| 4-6 | 1 |\n");
  CHECK(changes(first, table("| 4-6 | 1 |\n| 1-4 | 0 |\n")).empty());
  CHECK(changes(first, table("| 1 | 5 |\n| 2-4 | 0 |\n| 4-6 | 1 |\n")) == "changed t; [1] 0 to 5");
  CHECK(changes(first, table("| 1-3 | 0 |\n| 4 | 5 |\n| 4-6 | 1 |\n")) == "changed t; [4] 0 to 5");
  const std::string mended = table("| 1-3 | 0 |\n| 4-6 | 1 |\n");
  CHECK(changes(first, mended) == "changed t; [4] 0 to 1");
  CHECK(changes(mended, first) == "changed t; [4] 1 to 0");
}

TEST_CASE("Where rows and columns both overlap, their order is no change") {
  const std::string head = "table t(a: 1..3, b: 1..3): whole by a across b {\n";
  CHECK(changes(head + "| a | 1-2 | 2-3 |\n| 1-2 | 1 | 2 |\n| 2-3 | 3 | 4 |\n}",
                head + "| a | 2-3 | 1-2 |\n| 2-3 | 4 | 3 |\n| 1-2 | 2 | 1 |\n}")
            .empty());
}

}  // namespace
}  // namespace adjutant::test
