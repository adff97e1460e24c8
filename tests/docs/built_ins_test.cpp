#include "analysis/graph/built_ins.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "support/catch.hpp"

namespace adjutant::test {

TEST_CASE("The manual lists the built-in functions as their table has them") {
  std::string table = "| Function | Gives |\n|---|---|\n";
  for (const BuiltIn& function : built_ins())
    table += fmt::format("| `{}` | {} |\n", function.usage, function.help);
  std::stringstream manual;
  manual << std::ifstream("docs/language.md").rdbuf();
  INFO(table);
  CHECK(manual.str().find(table + "\n") != std::string::npos);
}

}  // namespace adjutant::test
