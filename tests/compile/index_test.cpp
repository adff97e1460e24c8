#include "analysis/game/index.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/source/text.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

using namespace adjutant;
using namespace adjutant::test;

namespace {

Index index_of(const Texts& files) {
  return Index(
      Game::load({files.back().first}, MemoryFiles({files.begin(), files.end()}), {OnError::carry_on}));
}

std::string lines_of(const std::vector<Span>& places) {
  std::vector<std::string> lines;
  lines.reserve(places.size());
  for (const Span place : places)
    lines.push_back(fmt::format("{}{}", place.file->path()[0], place.position().line));
  std::sort(lines.begin(), lines.end());
  return fmt::format("{}", fmt::join(lines, " "));
}

/// What the name is that starts `words`: its id, and the lines of its declaration, uses and amendments.
std::string about(const Index& index, const std::string& path, const std::string& words) {
  const SourceFile& file = *index.file(path);
  REQUIRE(file.text().find(words) != std::string::npos);
  const IndexedSymbol* symbol = index.at(file, file.text().find(words));
  if (symbol == nullptr) return "nothing";
  return fmt::format("{} {} / {} / {}", symbol->id, lines_of({symbol->declared}), lines_of(symbol->uses),
                     lines_of(symbol->amendments));
}

const Texts indexed_files{{"base.rules", R"(kind Formation = line | column
kind Order = hold | line
record Unit { men: 1..40, formation: Formation = line }
fact unit: Unit
modifiers melee { deep: +1 when unit.formation is column
  wide: +2 when unit.formation is line overrides deep }
value half(men: whole) = sum(k for k in 1..men)
value score = half(unit.men) + melee
table rate: whole by unit.formation { | line, column | 4 | }
example e { given unit.men = 4, unit.formation = line
  expect score = 12 }
)"},
                          {"club.rules", R"(variant "Club" amends "base.rules"
change melee.wide to unit.men was +2
change score to 3
add Formation.square after line
)"}};

}  // namespace

TEST_CASE("A place leads to its symbol, and a symbol to its declaration, uses and amendments") {
  const Index index = index_of(indexed_files);
  CHECK(about(index, "base.rules", "melee {") == "melee b5 / b8 / c2");
  CHECK(about(index, "./club.rules", "wide") == "melee.wide b6 /  / c2");
  CHECK(about(index, "base.rules", "deep }") == "melee.deep b5 / b6 / ");
  CHECK(about(index, "club.rules", "men") == "nothing");
  CHECK(about(index, "club.rules", "men was") == "Unit.men b3 / b10 b8 c2 / ");
  CHECK(about(index, "base.rules", "men)") == "half.men b7 / b7 / ");
  CHECK(about(index, "base.rules", "k for") == "k b7 / b7 / ");
  CHECK(about(index, "base.rules", "line overrides") == "Formation.line b1 / b10 b3 b6 b9 c4 / ");
  CHECK(about(index, "base.rules", "line\nrecord") == "Order.line b2 /  / ");
  CHECK(about(index, "base.rules", "half(unit") == "half b7 / b8 / ");
  CHECK(about(index, "club.rules", "square") == "Formation.square c4 /  / ");
  CHECK(about(index, "base.rules", "Formation = line }") == "Formation b1 / b3 / c4");
}

TEST_CASE("Names are found in and around broken rules") {
  const Index index = index_of({{"a.rules", R"(record Unit { men: whole }
fact stack: list of Unit up to 2
value torn = )
value odd = oops + torn + sum(u.men + nope for u in stack)
)"}});
  CHECK(about(index, "a.rules", "torn +") == "torn a3 / a4 / ");
  CHECK(about(index, "a.rules", "men +") == "Unit.men a1 / a4 / ");
  CHECK(about(index, "a.rules", "oops") == "nothing");
}

TEST_CASE("A location is in the file's own offsets") {
  const std::string bytes =
      "\xEF\xBB\xBFruleset “A”\r\nkind K = “e\u0301lite” | b\r\nvalue e\u0301tat = “e\u0301lite” value z = "
      "e\u0301tat\r\n";
  const Index index = index_of({{"a.rules", bytes}});
  const SourceFile& file = *index.file("a.rules");
  const IndexedSymbol* symbol = index.at(file, file.offset_of({2, 7}));
  REQUIRE(symbol != nullptr);
  const Location use(symbol->uses.at(0));
  CHECK(use.begin == bytes.rfind("e\u0301tat"));
  CHECK(bytes.substr(use.end) == "\r\n");
  CHECK(use.from == EditorPosition{2, 33});
  CHECK(use.to == EditorPosition{2, 38});
  const IndexedSymbol* member = index.at(file, file.offset_of_saved(bytes.rfind("lite")));
  REQUIRE(member != nullptr);
  CHECK(Location(member->declared).begin == bytes.find("e\u0301lite"));
}
