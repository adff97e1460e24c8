// What is read from a roster's sheet, and what is refused at its cell.

#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/games.hpp"

namespace adjutant::test {
namespace {

Texts with_sheet(const std::string& fields, const std::string& sheet) {
  return {{"units.csv", sheet},
          {"game.rules",
           "kind Keyword = infantry | \"Fast Attack\"\nroster Unit from \"units.csv\" {\n" + fields + "\n}"}};
}

/// What one cell of a field of this type comes to, or the error.
std::string cell_as(const std::string& type, const std::string& cell) {
  const Texts files = with_sheet("x: " + type, "Unit\tX\nScouts\t" + cell + "\n");
  const std::string errors = stack_errors_of(files);
  return errors.empty() ? ask(stack_of(files), "Unit.scouts.x") : errors;
}

const std::string refused = "type at units.csv:2";

}  // namespace

TEST_CASE("A roster's cells read as profiles print them") {
  CHECK(cell_as("2..7", "4+") == "4");
  CHECK(cell_as("2..7 = 7", "-") == "7");
  CHECK(cell_as("inches", "4 1/2") == "9/2\"");
  CHECK(cell_as("inches", "3/4\"") == "3/4\"");
  CHECK(cell_as("number", "5/36") == "5/36");
  CHECK(cell_as("inches \"Melee\" means 0\"", "melee") == "0\"");
  CHECK(cell_as("list of Keyword", "Infantry; fast-attack") == "[infantry, \"Fast Attack\"]");
  CHECK(cell_as("whole", "n/a") == "gap in Unit.x");
}

TEST_CASE("Two values in a cell are never taken for a fraction") {
  for (const std::string cell : {"12/24", "12\"/24\"", "6 / 12", "6/12/24", "10/25", "7/25"}) {
    INFO(cell);
    CHECK(cell_as("inches", cell) == refused);
  }
  CHECK(cell_as("whole", "180/90") == refused);
  CHECK(cell_as("list of inches", "6/12") == refused);
  CHECK(cell_as("inches \"12/24\" means 24\"", "12/24") == "24\"");
}

TEST_CASE("What a spreadsheet has spoilt is refused at its cell") {
  for (const std::string cell : {"-", "#REF!", "03-Jan", "=A1", "4*", "1-3", "2.5", "240 pts"}) {
    INFO(cell);
    CHECK(cell_as("whole", cell) == refused);
  }
}

TEST_CASE("A sheet means the same however it was saved") {
  for (const std::string sheet :
       {"Unit,Move,Pts\nScouts,4.5,115\n", "\uFEFFsep=;\r\nUnit;Move;Pts\r\nScouts;4,5;115\r\n",
        "Army list,,,\n,,,\nUnit,pts,Notes,MOVE\nScouts,115,\"fast; cheap\",\"4 1/2\"\"\"\n,,,\n",
        "Unit | Move | Pts\nScouts | 4.5 | 115\n"}) {
    INFO(sheet);
    const GamePtr game = stack_of(with_sheet("move: inches\npoints: whole column \"Pts\"", sheet));
    CHECK(ask(game, "[Unit.scouts.move / 1\", sum(u.points for u in Unit)]") == "[9/2, 115]");
  }
}

TEST_CASE("To read a field costs one step, however long the roster") {
  std::string sheet = "Unit,Points\n";
  for (int unit = 1; unit <= 5'000; ++unit) sheet += fmt::format("u{},1\n", unit);
  CHECK(ask(stack_of(with_sheet("points: whole", sheet)), "sum(u.points for u in Unit)") == "5000");
}

}  // namespace adjutant::test
